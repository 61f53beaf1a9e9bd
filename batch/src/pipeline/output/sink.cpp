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

std::string Sink::place(std::uint64_t line_in_chunk) {
  if (uncounted_lines_) line_ += std::exchange(uncounted_lines_, nullptr)();
  return setting_->name + ':' + std::to_string(line_ + line_in_chunk) + ": ";
}

void Sink::begin_input(const Setting& setting, Lead lead) {
  setting_ = &setting;
  line_ = 1;
  uncounted_lines_ = nullptr;
  refuse_loss(setting.layout.notes);
  for (const text::Notes::Warning& warning : setting.layout.notes.warnings) warn(warning);
  line_ += text::count_line_ends(lead.preface);
  uncounted_lines_ = std::move(lead.count_lines);
  const bool is_first = setting.number == 0 && !lead.has_records;
  drops_empty_line_ = is_first && setting.style.format == Format::grid && !setting.keeps_text_between();
  if (options_.shard.index > 1) return;
  summary_.skipped_lines += setting.layout.notes.skipped;
  write_head(lead.preface);
}

void Sink::write_head(std::string_view preface) {
  const Setting& setting = *setting_;
  const Format format = setting.style.format;
  const bool is_first = setting.number == 0;
  text::Buffer head;
  if (setting.keeps_text_between() && (is_first || format != Format::csv)) {
    if (!is_first && preface.starts_with(text::byte_order_mark)) {
      preface.remove_prefix(text::byte_order_mark.size());
    }
    setting.in_place ? void(head << preface) : text::write_with_line_feeds(preface, head);
  } else if (is_first && format == Format::csv) {
    FieldWriter().write_header(setting, head);
  }
  write(head.view());
}

Piece Sink::take(Results& results, std::size_t lines, const text::Notes& notes) {
  refuse_loss(notes);
  if (results.has_step()) {
    results.run_step(summary_.records, [this](std::string_view bytes) { write_aside(bytes); });
  }
  Piece piece = post(results.text());
  report(results, notes);
  line_ += lines;
  return piece;
}

void Sink::refuse_loss(const text::Notes& notes) {
  if (!notes.loss || setting_->style.writes != Writes::records || setting_->style.is_chosen) return;
  throw std::runtime_error(place(notes.loss->line) + notes.loss->text +
                           ", or choose a --format to write the records alone");
}

void Sink::end_input() {
  if (!at_line_start_ && !setting_->in_place && options_.shard.index == options_.shard.count) write("\n");
}

/// Within a step, which holds up all other chunks: so what waits to be compressed is left for later.
void Sink::write_aside(std::string_view bytes) {
  const Piece piece = post(bytes);
  if (!piece.bytes.empty()) deliver(piece);
}

Piece Sink::post(std::string_view bytes) {
  if (bytes.empty()) return {};
  at_line_start_ = bytes.ends_with('\n');
  if (std::exchange(drops_empty_line_, false) && bytes.starts_with('\n')) bytes.remove_prefix(1);
  if (to_terminal_) before_terminal_write_();
  return output_.post(bytes);
}

void Sink::warn(const text::Notes::Warning& warning) {
  if (++summary_.warnings > Results::max_messages || !options_.on_warning) return;
  options_.on_warning(place(warning.line) + "warning: " + warning.text);
}

/// Warnings and messages come in the order of their lines, wherever the chunks end.
void Sink::report(const Results& results, const text::Notes& notes) {
  summary_.skipped_lines += notes.skipped;
  auto warning = notes.warnings.begin();
  for (const Results::Count& count : results.counts()) {
    summary_.records += count.records;
    summary_.faults += count.verdict.fine ? 0 : count.records;
    summary_.statuses[std::string(to_string(count.verdict.status))] += count.records;
  }
  for (const Results::Message& message : results.messages()) {
    if (message_room_ == 0) break;
    while (warning != notes.warnings.end() && warning->line <= message.line) warn(*warning++);
    --message_room_;
    if (options_.on_message) options_.on_message((message.line ? place(*message.line) : "") + message.cause);
  }
  while (warning != notes.warnings.end()) warn(*warning++);
}

}  // namespace dlx::batch
