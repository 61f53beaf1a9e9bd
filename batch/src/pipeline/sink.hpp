// The pipeline's last stage: writes each chunk's text, gives its messages and adds up its counts.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "io/output.hpp"
#include "pipeline/job.hpp"

namespace dlx::batch {

class Sink {
 public:
  /// Opens the output. Both arguments must outlive the sink.
  Sink(const Options& options, Observer* observer);

  [[nodiscard]] bool shows_colour() const;
  [[nodiscard]] const Summary& summary() const { return summary_; }

  /// How many more messages will be given. Safe on any thread.
  [[nodiscard]] std::size_t message_room() const { return message_room_; }

  /// "FILE:LINE: " for a line of the next chunk, counted from 0.
  [[nodiscard]] std::string place(std::uint64_t line_in_chunk) const;

  /// Writes the header, if one is due. `setting` must last until `end_input`.
  void begin_input(const Setting& setting, std::string_view preface);

  /// Takes the next chunk, which has this many line ends, and runs its step if it has one.
  void take(Results& results, std::size_t lines);

  void end_input();
  void commit() { output_.commit(); }

 private:
  void write(std::string_view bytes);
  void report(const Results& results);

  const Options& options_;
  Observer* observer_;
  Output output_;
  bool to_terminal_;

  const Setting* setting_ = nullptr;
  std::uint64_t line_ = 1;  ///< On which the next chunk begins.
  bool at_line_start_ = true;
  bool drops_empty_line_ = false;
  std::atomic<std::size_t> message_room_ = Results::max_messages;
  Summary summary_;
};

}  // namespace dlx::batch
