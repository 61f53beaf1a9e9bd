#include "pipeline/output/sink.hpp"

#include <cstdlib>
#include <stdexcept>
#include <utility>

#include "text/rewrite.hpp"

namespace dlx::batch {

Sink::Sink(const Options& options, int threads, std::function<void()> before_terminal_write)
    : options_(options),
      before_terminal_write_(std::move(before_terminal_write)),
      output_(options.output, threads),
      to_terminal_(output_.is_terminal()) {}

bool Sink::shows_colour() const {
  const char* no_colour = std::getenv("NO_COLOR");
  return to_terminal_ && (no_colour == nullptr || *no_colour == '\0');
}

std::string Sink::location(std::uint64_t line_in_chunk) {
  if (uncounted_lines_) line_ += std::exchange(uncounted_lines_, nullptr)();
  return config_->name + ':' + std::to_string(line_ + line_in_chunk) + ": ";
}

void Sink::begin_input(const InputConfig& config, InputStart start) {
  config_ = &config;
  line_ = 1;
  uncounted_lines_ = nullptr;
  refuse_data_loss(config.layout.notes);
  for (const text::Notes::Warning& warning : config.layout.notes.warnings) warn(warning);
  line_ += text::count_line_ends(start.preamble);
  uncounted_lines_ = std::move(start.count_lines);
  const bool is_first = config.number == 0 && !start.has_records;
  drops_empty_line_ = is_first && config.style.format == Format::grid && !config.keeps_text_between();
  if (options_.shard.index > 1) return;
  summary_.skipped_lines += config.layout.notes.skipped;
  write_preamble(start.preamble);
}

void Sink::write_preamble(std::string_view preamble) {
  const InputConfig& config = *config_;
  const Format format = config.style.format;
  const bool is_first = config.number == 0;
  text::Buffer preamble_text;
  if (config.keeps_text_between() && (is_first || format != Format::csv)) {
    if (!is_first && preamble.starts_with(text::byte_order_mark)) {
      preamble.remove_prefix(text::byte_order_mark.size());
    }
    config.in_place ? void(preamble_text << preamble) : text::write_with_line_feeds(preamble, preamble_text);
  } else if (is_first && format == Format::csv) {
    FieldWriter().write_header(config, preamble_text);
  }
  write(preamble_text.view());
}

PendingWrite Sink::take(Results& results, std::size_t lines, const text::Notes& notes) {
  refuse_data_loss(notes);
  if (results.has_step()) {
    results.run_step(summary_.records, [this](std::string_view bytes) { write_during_step(bytes); });
  }
  PendingWrite pending = begin_write(results.text());
  report(results, notes);
  line_ += lines;
  return pending;
}

void Sink::refuse_data_loss(const text::Notes& notes) {
  if (!notes.loss || config_->style.writes != Writes::records || config_->style.is_chosen) return;
  throw std::runtime_error(location(notes.loss->line) + notes.loss->text +
                           ", or choose a --format to write only the records");
}

void Sink::end_input() {
  if (!at_line_start_ && !config_->in_place && options_.shard.index == options_.shard.count) write("\n");
}

/// A step holds up all other chunks, so compression is left for later.
void Sink::write_during_step(std::string_view bytes) {
  const PendingWrite pending = begin_write(bytes);
  if (!pending.bytes.empty()) finish_write(pending);
}

PendingWrite Sink::begin_write(std::string_view bytes) {
  if (bytes.empty()) return {};
  at_line_start_ = bytes.ends_with('\n');
  if (std::exchange(drops_empty_line_, false) && bytes.starts_with('\n')) bytes.remove_prefix(1);
  if (to_terminal_) before_terminal_write_();
  return output_.begin_write(bytes);
}

void Sink::warn(const text::Notes::Warning& warning) {
  if (++summary_.warnings > Results::max_messages || !options_.on_warning) return;
  options_.on_warning(location(warning.line) + "warning: " + warning.text);
}

/// Warnings and messages come in the order of their lines, wherever the chunks end.
void Sink::report(const Results& results, const text::Notes& notes) {
  summary_.skipped_lines += notes.skipped;
  auto warning = notes.warnings.begin();
  for (const Results::Count& count : results.counts()) {
    summary_.records += count.records;
    summary_.faults += count.verdict.succeeded ? 0 : count.records;
    summary_.statuses[std::string(to_string(count.verdict.status))] += count.records;
  }
  for (const Results::Message& message : results.messages()) {
    if (messages_left_ == 0) break;
    while (warning != notes.warnings.end() && warning->line <= message.line) warn(*warning++);
    --messages_left_;
    if (options_.on_message) {
      options_.on_message((message.line ? location(*message.line) : "") + message.cause);
    }
  }
  while (warning != notes.warnings.end()) warn(*warning++);
}

}  // namespace dlx::batch
