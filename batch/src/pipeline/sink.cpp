#include "pipeline/sink.hpp"

#include <cstdlib>
#include <utility>

#include "text/rewrite.hpp"

namespace dlx::batch {

Sink::Sink(const Options& options, Observer* observer)
    : options_(options), observer_(observer), output_(options.output), to_terminal_(output_.is_terminal()) {}

bool Sink::shows_colour() const {
  const char* no_colour = std::getenv("NO_COLOR");
  return to_terminal_ && (no_colour == nullptr || *no_colour == '\0');
}

std::string Sink::place(std::uint64_t line_in_chunk) const {
  return setting_->name + ':' + std::to_string(line_ + line_in_chunk) + ": ";
}

void Sink::begin_input(const Setting& setting, std::string_view preface) {
  setting_ = &setting;
  line_ = 1 + text::count_line_ends(preface);
  const Format format = setting.style.format;
  const bool is_first = setting.number == 0;
  text::Buffer head;
  if (setting.edits_in_place() && (is_first || format != Format::csv)) {
    if (!is_first && preface.starts_with(text::byte_order_mark)) {
      preface.remove_prefix(text::byte_order_mark.size());
    }
    text::write_with_line_feeds(preface, head);
  } else if (is_first && format == Format::csv) {
    FieldWriter().write_header(setting, head);
  }
  drops_empty_line_ = is_first && format == Format::grid && !setting.edits_in_place();
  write(head.view());
}

void Sink::take(Results& results, std::size_t lines) {
  if (results.has_step()) results.run_step([this](std::string_view bytes) { write(bytes); });
  write(results.text());
  report(results);
  line_ += lines;
}

void Sink::end_input() {
  if (!at_line_start_) write("\n");
}

void Sink::write(std::string_view bytes) {
  if (bytes.empty()) return;
  at_line_start_ = bytes.ends_with('\n');
  if (std::exchange(drops_empty_line_, false) && bytes.starts_with('\n')) bytes.remove_prefix(1);
  if (to_terminal_ && observer_ != nullptr) observer_->make_way();
  output_.write(bytes);
}

void Sink::report(const Results& results) {
  for (const Results::Count& count : results.counts()) {
    summary_.records += count.records;
    summary_.faults += count.status.fine ? 0 : count.records;
    summary_.statuses[std::string(count.status.name)] += count.records;
  }
  for (const Results::Message& message : results.messages()) {
    if (message_room_ == 0) return;
    --message_room_;
    if (options_.on_message) options_.on_message((message.line ? place(*message.line) : "") + message.cause);
  }
}

}  // namespace dlx::batch
