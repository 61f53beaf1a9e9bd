#include "pipeline/output/copier.hpp"

#include <algorithm>

#include "text/fields.hpp"

namespace dlx::batch {

void RecordCopier::finish() {
  if (chunk().config().keeps_text_between()) write_up_to(chunk().bytes().size());
}

void RecordCopier::write_up_to(std::size_t offset) {
  const std::string_view text = chunk().bytes().substr(copied_, offset - copied_);
  chunk().config().in_place ? void(formatter_.out() << text)
                            : text::write_with_line_feeds(text, formatter_.out());
  copied_ = offset;
}

void RecordCopier::write(const text::Record& record, std::optional<std::size_t> index,
                         const CopyRequest& copy) {
  const InputConfig& config = chunk().config();
  if (!config.verbatim) return convert(record, index, copy);
  text::Buffer& out = formatter_.out();
  const std::string_view whole = record.whole.in(chunk().bytes());
  const bool has_carriage_returns = !config.in_place && text::contains(whole, '\r');
  const bool edits = config.keeps_text_between();
  // It is copied with the text around it.
  if (edits && copy.puzzle.empty() && !has_carriage_returns) return;
  if (edits) write_up_to(record.whole.begin);
  if (!edits && config.style.format == Format::grid) {
    out << '\n';
    if (const std::string_view heading = chunk().heading(record); !heading.empty()) out << heading << '\n';
  }
  // A line end within a table's row is in quotes, and so is part of a value.
  const bool changes_line_ends = has_carriage_returns && config.layout.format != text::FileFormat::table;
  scratch_.clear();
  text::rewrite_record(config.layout, whole, {record.puzzle.in(chunk().bytes()), copy.puzzle}, copy.others,
                       changes_line_ends ? scratch_ : out);
  text::write_with_line_feeds(scratch_.view(), out);
  copied_ = record.whole.begin + record.whole.size;
  if (!edits) out << '\n';
}

void RecordCopier::convert(const text::Record& record, std::optional<std::size_t> index,
                           const CopyRequest& copy) {
  const InputConfig& config = chunk().config();
  const std::string_view whole = record.whole.in(chunk().bytes());
  const std::string_view written = record.puzzle.in(chunk().bytes());
  sudoku::PuzzleView puzzle = index ? chunk().puzzle(*index) : sudoku::PuzzleView();
  if (!copy.puzzle.empty()) puzzle.givens = copy.puzzle;
  if (index) refuse_data_loss(record, puzzle);

  const bool keeps_fields = config.keeps_fields();
  scratch_.clear();
  text::rewrite_record(config.layout, keeps_fields || !index ? whole : written, {written, copy.puzzle},
                       copy.others.first(keeps_fields ? copy.others.size() : 0), scratch_);
  if (keeps_fields) {
    return formatter_.write_fields({.record = scratch_.view(), .puzzle = {}, .is_damaged = !index});
  }
  if (config.style.format == Format::grid) {
    return formatter_.write_drawing(
        {.verdict = copy.verdict, .grid = puzzle.givens, .text = index ? "" : whole});
  }
  const Value value = index ? formatter_.puzzle_value(scratch_.view(), puzzle) : Value::string(whole);
  config.style.format == Format::line ? formatter_.write_line({.verdict = copy.verdict, .text = value.text})
                                      : formatter_.write_fields({scratch_.view(), value});
}

void RecordCopier::refuse_data_loss(const text::Record& record, sudoku::PuzzleView puzzle) const {
  const InputConfig& config = chunk().config();
  const std::string_view written = record.puzzle.in(chunk().bytes());
  if (config.style.format == Format::grid && (text::has_own_rules(written) || !puzzle.exclusions.empty())) {
    throw RecordError(
        record,
        "--format grid would lose the rules or candidates that the puzzle carries: choose another format");
  }
  if (config.style.is_chosen || config.keeps_fields()) return;
  std::vector<text::Field> fields;
  text::list_fields(config.layout, record.whole.in(chunk().bytes()), written, {}, fields);
  const auto is_other = [&](const text::Field& field) { return field.content != written; };
  if (std::ranges::none_of(fields, is_other)) return;
  throw RecordError(record,
                    "the record would lose its columns, since the output has the first input's format: give "
                    "the files one at a time, or choose a --format");
}

}  // namespace dlx::batch
