// The pipeline's last stage: writes each chunk's text, reports its messages and adds up its counts.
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
struct InputStart {
  std::string_view preamble{};  ///< The titles and header.

  // For a shard, these describe the part of the file before it.
  bool has_records = false;
  std::function<std::uint64_t()> count_lines{};  ///< Slow, so it is called only once a message needs it.
};

class Sink {
 public:
  /// Opens the output. The options must outlive the sink.
  Sink(const Options& options, int threads, std::function<void()> before_terminal_write);

  [[nodiscard]] bool shows_colour() const;
  [[nodiscard]] const Summary& summary() const { return summary_; }

  /// How many more messages will be shown. Safe on any thread.
  [[nodiscard]] std::size_t messages_left() const { return messages_left_; }

  /// "FILE:LINE: " for a line of the next chunk, counted from 0.
  [[nodiscard]] std::string location(std::uint64_t line_in_chunk);

  /// Writes the header, if one is due. `config` must last until `end_input`.
  void begin_input(const InputConfig& config, InputStart start);

  /// Takes the next chunk, which has `lines` line ends, and runs its step if it has one.
  /// Its text must last until `finish_write`.
  [[nodiscard]] PendingWrite take(Results& results, std::size_t lines, const text::Notes& notes);

  /// The slow part of writing. Safe on any thread.
  void finish_write(const PendingWrite& pending) { output_.finish_write(pending); }

  void end_input();
  void commit() { output_.commit(); }

 private:
  [[nodiscard]] PendingWrite begin_write(std::string_view bytes);
  void write(std::string_view bytes) { finish_write(begin_write(bytes)); }
  void refuse_data_loss(const text::Notes& notes);
  void write_preamble(std::string_view preamble);
  void write_during_step(std::string_view bytes);
  void report(const Results& results, const text::Notes& notes);
  void warn(const text::Notes::Warning& warning);

  const Options& options_;
  std::function<void()> before_terminal_write_;
  Output output_;
  bool to_terminal_;

  const InputConfig* config_ = nullptr;
  std::uint64_t line_ = 1;                          ///< The line on which the next chunk begins.
  std::function<std::uint64_t()> uncounted_lines_;  ///< Counts the lines that `line_` lacks.
  bool at_line_start_ = true;
  bool drops_empty_line_ = false;
  std::atomic<std::size_t> messages_left_ = Results::max_messages;
  Summary summary_;
};

}  // namespace dlx::batch
