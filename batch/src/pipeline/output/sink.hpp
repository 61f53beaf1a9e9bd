// The pipeline's last stage: writes each chunk's text, reports its messages and adds up its counts.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include "pipeline/input/slicer.hpp"
#include "pipeline/io/output.hpp"
#include "pipeline/job.hpp"
#include "text/write.hpp"

namespace dlx::batch {

class Sink {
 public:
  /// Opens the outputs. The options and the observer, which may be null, must outlive the sink.
  Sink(const Options& options, const std::string& second_output, int threads, ProgressObserver* observer)
      : options_(options),
        observer_(observer),
        output_(options.output, threads),
        to_terminal_(output_.is_terminal()) {
    if (!second_output.empty()) second_.emplace(second_output);
  }

  [[nodiscard]] Output& output() { return output_; }
  [[nodiscard]] const Summary& summary() const { return summary_; }

  /// How many more messages will be shown. Safe on any thread.
  [[nodiscard]] std::size_t messages_left() const { return messages_left_; }

  /// "FILE:LINE: " for a line of the next chunk, counted from 0.
  [[nodiscard]] std::string location(std::uint64_t line_in_chunk) {
    if (uncounted_ != nullptr) line_ += std::exchange(uncounted_, nullptr)->count_skipped_lines();
    return config_->name + ':' + std::to_string(line_ + line_in_chunk) + ": ";
  }

  /// Writes the header, if one is due. The arguments must last until `end_input`.
  /// `slicer` is null for a job without input.
  void begin_input(const InputConfig& config, const InputSlicer* slicer) {
    const std::string_view preamble = slicer != nullptr ? slicer->preamble() : "";
    config_ = &config;
    line_ = 1;
    uncounted_ = nullptr;
    refuse_data_loss(config.layout.notes);
    for (const text::Notes::Warning& warning : config.layout.notes.warnings) warn(warning);
    line_ += text::count_line_ends(preamble);
    uncounted_ = slicer;
    const bool is_first = config.number == 0 && (slicer == nullptr || !slicer->follows_records());
    drops_empty_line_ = is_first && config.style.format == Format::grid && !config.keeps_text_between();
    if (is_first) second_drops_empty_line_ = drops_empty_line_;
    if (options_.shard.index > 1) return;
    summary_.skipped_lines += config.layout.notes.skipped;
    write_preamble(preamble);
  }

  /// Takes the next chunk, which has `lines` line ends, and runs its step if it has one.
  /// Its text must last until the output's `finish_write`.
  [[nodiscard]] PendingWrite take(Results& results, std::size_t lines, const text::Notes& notes) {
    refuse_data_loss(notes);
    if (results.has_step()) {
      results.run_step(summary_.records, [this](std::string_view bytes) { write_during_step(bytes); });
    }
    PendingWrite pending = begin_write(results.text());
    write_second(results.diverted_text());
    report(results, notes);
    line_ += lines;
    return pending;
  }

  void end_input() {
    if (!at_line_start_ && !config_->in_place && options_.shard.index == options_.shard.count) write("\n");
  }

  /// The second output comes first, so that its failure leaves an older main output as it was.
  void commit() {
    if (second_) second_->commit();
    output_.commit();
  }

 private:
  [[nodiscard]] PendingWrite begin_write(std::string_view bytes) {
    if (bytes.empty()) return {};
    at_line_start_ = bytes.ends_with('\n');
    if (std::exchange(drops_empty_line_, false) && bytes.starts_with('\n')) bytes.remove_prefix(1);
    if (to_terminal_ && observer_ != nullptr) observer_->hide();
    return output_.begin_write(bytes);
  }

  void write(std::string_view bytes) { output_.finish_write(begin_write(bytes)); }

  void write_second(std::string_view bytes) {
    if (!second_ || bytes.empty()) return;
    second_->write(bytes.substr(std::exchange(second_drops_empty_line_, false) ? 1 : 0));
  }

  void refuse_data_loss(const text::Notes& notes) {
    if (!notes.loss || config_->style.writes != Writes::records || config_->style.is_chosen) return;
    throw std::runtime_error(location(notes.loss->line) + notes.loss->text +
                             ", or choose a --format to write only the records");
  }

  void write_preamble(std::string_view preamble) {
    const InputConfig& config = *config_;
    const Format format = config.style.format;
    const bool is_first = config.number == 0;
    text::Buffer preamble_text;
    if (config.keeps_text_between() && (is_first || format != Format::csv)) {
      if (!is_first && preamble.starts_with(text::byte_order_mark)) {
        preamble.remove_prefix(text::byte_order_mark.size());
      }
      config.copy_text(preamble, preamble_text);
    } else if (is_first && format == Format::csv) {
      write_csv_header(config, preamble_text);
    }
    write(preamble_text.view());
    write_second(preamble_text.view());
  }

  /// A step holds up all other chunks, so compression is left for later.
  void write_during_step(std::string_view bytes) {
    const PendingWrite pending = begin_write(bytes);
    if (!pending.bytes.empty()) output_.finish_write(pending);
  }

  /// Warnings and messages come in the order of their lines, wherever the chunks end.
  void report(const Results& results, const text::Notes& notes) {
    summary_.skipped_lines += notes.skipped;
    std::vector<text::Notes::Warning> warnings;
    std::ranges::merge(notes.warnings, results.warnings(), std::back_inserter(warnings), {},
                       &text::Notes::Warning::line, &text::Notes::Warning::line);
    auto warning = warnings.begin();
    for (const Results::Count& count : results.counts()) {
      summary_.records += count.records;
      summary_.faults += count.verdict.succeeded ? 0 : count.records;
      summary_.statuses[std::string(to_string(count.verdict.status))] += count.records;
    }
    for (const Results::Message& message : results.messages()) {
      if (messages_left_ == 0) break;
      while (warning != warnings.end() && warning->line <= message.line) warn(*warning++);
      --messages_left_;
      if (options_.on_message) {
        options_.on_message((message.line ? location(*message.line) : "") + message.cause);
      }
    }
    while (warning != warnings.end()) warn(*warning++);
  }

  void warn(const text::Notes::Warning& warning) {
    if (++summary_.warnings > Results::max_messages || !options_.on_warning) return;
    options_.on_warning(location(warning.line) + "warning: " + warning.text);
  }

  const Options& options_;
  ProgressObserver* observer_;
  Output output_;
  std::optional<Output> second_;
  bool to_terminal_;

  const InputConfig* config_ = nullptr;
  std::uint64_t line_ = 1;                  ///< The line on which the next chunk begins.
  const InputSlicer* uncounted_ = nullptr;  ///< Set while `line_` lacks the lines before the shard.
  bool at_line_start_ = true;
  // Each drawn grid starts with an empty line, but a file must not.
  bool drops_empty_line_ = false;
  bool second_drops_empty_line_ = false;
  std::atomic<std::size_t> messages_left_ = Results::max_messages;
  Summary summary_;
};

}  // namespace dlx::batch
