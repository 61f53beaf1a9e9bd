// The pipeline's last stage: writes each chunk's text, gives its messages and adds up its counts.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "pipeline/io/output.hpp"
#include "pipeline/output/results.hpp"

namespace dlx::batch {

/// What comes before the first record that is read.
struct Lead {
  std::string_view preface{};  ///< The titles and header.

  // For a shard, of the parts before it.
  bool has_records = false;
  std::function<std::uint64_t()> count_lines{};  ///< Slow, so it is called only once a message needs it.
};

class Sink {
 public:
  /// Opens the output. The options and the observer must outlive the sink.
  Sink(const Options& options, int threads, std::function<void()> before_terminal_write);

  [[nodiscard]] bool shows_colour() const;
  [[nodiscard]] const Summary& summary() const { return summary_; }

  /// How many more messages will be given. Safe on any thread.
  [[nodiscard]] std::size_t message_room() const { return message_room_; }

  /// "FILE:LINE: " for a line of the next chunk, counted from 0.
  [[nodiscard]] std::string place(std::uint64_t line_in_chunk);

  /// Writes the header, if one is due. `setting` must last until `end_input`.
  void begin_input(const Setting& setting, Lead lead);

  /// Takes the next chunk, which has this many line ends, and runs its step if it has one.
  /// Its text must last until the piece is delivered.
  [[nodiscard]] Piece take(Results& results, std::size_t lines, const text::Notes& notes);

  /// The bulk of the writing. Safe on any thread.
  void deliver(const Piece& piece) { output_.deliver(piece); }

  void end_input();
  void commit() { output_.commit(); }

 private:
  [[nodiscard]] Piece post(std::string_view bytes);
  void write(std::string_view bytes) { deliver(post(bytes)); }
  void refuse_loss(const text::Notes& notes);
  void write_head(std::string_view preface);
  void write_aside(std::string_view bytes);
  void report(const Results& results, const text::Notes& notes);
  void warn(const text::Notes::Warning& warning);

  const Options& options_;
  std::function<void()> before_terminal_write_;
  Output output_;
  bool to_terminal_;

  const Setting* setting_ = nullptr;
  std::uint64_t line_ = 1;                          ///< On which the next chunk begins.
  std::function<std::uint64_t()> uncounted_lines_;  ///< Those that `line_` still lacks.
  bool at_line_start_ = true;
  bool drops_empty_line_ = false;
  std::atomic<std::size_t> message_room_ = Results::max_messages;
  Summary summary_;
};

}  // namespace dlx::batch
