#include "pipeline/output/formatter.hpp"

#include <algorithm>

#include "ops/rules.hpp"
#include "text/fields.hpp"

namespace dlx::batch {

void Formatter::begin(const Chunk& chunk) {
  out_.clear();
  copied_ = 0;
  set_chunk(chunk);
}

void Formatter::set_chunk(const Chunk& chunk) {
  chunk_ = &chunk;
  symbols_ = &chunk.symbols();
  format_ = chunk.config().style.format;
}

void Formatter::write_other_format(std::size_t index, const Result& result, std::span<const Value> values) {
  if (format_ == Format::grid) return write_drawing(result);
  const std::string_view status =
      result.status_field.empty() ? to_string(result.verdict.status) : result.status_field;
  Row row{
      {}, result.puzzle.empty() ? Value::cells(result.grid) : Value::puzzle(result.puzzle), status, values};
  if (const text::Record* record = chunk_->record(index)) {
    row.record = record->whole.in(chunk_->bytes());
    row.puzzle = puzzle_value(record->puzzle.in(chunk_->bytes()), chunk_->puzzle(index));
  }
  write_fields(row);
}

void Formatter::write_malformed(const text::Record& record) {
  if (chunk_->config().style.writes != Writes::results) return write_copy(record, {}, {Status::malformed});
  const Result result{.verdict = Status::malformed, .text = to_string(Status::malformed)};
  if (format_ == Format::line) return write_line(result);
  if (format_ == Format::grid) return write_drawing(result);
  const std::string_view whole = record.whole.in(chunk_->bytes());
  write_fields({.record = whole, .puzzle = Value::string(whole), .status = result.text, .is_damaged = true});
}

void Formatter::write_usual_lines(const sudoku::Grids& grids, std::size_t begin, std::size_t end) {
  const int size = symbols_->size();
  const std::size_t cells = grids.cells();
  char* line = out_.extend((end - begin) * (cells + 1));
  for (const sudoku::Digit* digits = grids[begin].data(); begin < end; ++begin, digits += cells) {
    text::write_usual(digits, size, line);
    line += cells;
    *line++ = '\n';
  }
}

/// Each drawing begins with an empty line as a separator. The sink drops the very first one.
void Formatter::write_drawing(const Result& result) {
  out_ << '\n';
  text::write_with_line_feeds(result.text, out_);
  if (!result.text.empty()) out_ << '\n';
  const sudoku::GridView grid = result.picture.empty() ? result.grid : result.picture;
  if (!grid.empty()) text::draw_grid(grid, chunk_->rules(), *symbols_, out_, result.highlights);
}

Value Formatter::puzzle_value(std::string_view written, sudoku::PuzzleView puzzle) {
  const text::Layout& layout = chunk_->config().layout;
  puzzle_.clear();
  if (written.size() == layout.symbols.width()) return Value::puzzle(written);
  if (text::has_own_rules(written)) {
    puzzle_ << variant_text(layout, written);
  } else if (layout.box && !ops::has_usual_boxes(chunk_->rules())) {  // A plain line would lose them.
    puzzle_ << to_notation(chunk_->rules(), puzzle.givens);
  } else {
    text::write_puzzle(puzzle, *symbols_, puzzle_);
  }
  return Value::puzzle(puzzle_.view());
}

void Formatter::finish() {
  if (chunk_->config().keeps_text_between()) write_up_to(chunk_->bytes().size());
}

void Formatter::write_up_to(std::size_t offset) {
  chunk_->config().copy_text(chunk_->bytes().substr(copied_, offset - copied_), out_);
  copied_ = offset;
}

void Formatter::write_copy(const text::Record& record, std::optional<std::size_t> index,
                           const CopyRequest& copy) {
  const InputConfig& config = chunk_->config();
  if (!config.verbatim) return convert(record, index, copy);
  const std::string_view whole = record.whole.in(chunk_->bytes());
  const bool has_carriage_returns = !config.in_place && text::contains(whole, '\r');
  const bool edits = config.keeps_text_between();
  // It is copied with the text around it.
  if (edits && copy.puzzle.empty() && !has_carriage_returns) return;
  if (edits) write_up_to(record.whole.begin);
  if (!edits && format_ == Format::grid) {
    out_ << '\n';
    if (const std::string_view heading = chunk_->heading(record); !heading.empty()) out_ << heading << '\n';
  }
  // A line end within a table's row is in quotes, and so is part of a value.
  const bool changes_line_ends = has_carriage_returns && config.layout.format != text::FileFormat::table;
  scratch_.clear();
  text::rewrite_record(config.layout, whole, {record.puzzle.in(chunk_->bytes()), copy.puzzle, copy.variant},
                       copy.others, changes_line_ends ? scratch_ : out_);
  text::write_with_line_feeds(scratch_.view(), out_);
  copied_ = record.whole.begin + record.whole.size;
  if (!edits) out_ << '\n';
}

void Formatter::convert(const text::Record& record, std::optional<std::size_t> index,
                        const CopyRequest& copy) {
  const InputConfig& config = chunk_->config();
  const std::string_view whole = record.whole.in(chunk_->bytes());
  const std::string_view written = record.puzzle.in(chunk_->bytes());
  sudoku::PuzzleView puzzle = index ? chunk_->puzzle(*index) : sudoku::PuzzleView();
  if (!copy.puzzle.empty()) puzzle.givens = copy.puzzle;
  if (index) refuse_data_loss(record, puzzle);

  const bool keeps_fields = config.keeps_fields();
  scratch_.clear();
  text::rewrite_record(config.layout, keeps_fields || !index ? whole : written,
                       {written, copy.puzzle, copy.variant},
                       copy.others.first(keeps_fields ? copy.others.size() : 0), scratch_);
  if (keeps_fields) return write_fields({.record = scratch_.view(), .puzzle = {}, .is_damaged = !index});
  if (format_ == Format::grid) return write_drawing({copy.verdict, puzzle.givens, index ? "" : whole});
  const Value value = index ? puzzle_value(scratch_.view(), puzzle) : Value::string(whole);
  format_ == Format::line ? write_line({.verdict = copy.verdict, .text = value.text})
                          : write_fields({scratch_.view(), value});
}

void Formatter::refuse_data_loss(const text::Record& record, sudoku::PuzzleView puzzle) const {
  const InputConfig& config = chunk_->config();
  const std::string_view written = record.puzzle.in(chunk_->bytes());
  if (format_ == Format::grid && (text::has_own_rules(written) || !puzzle.exclusions.empty())) {
    throw RecordError(
        record,
        "--format grid would lose the rules or candidates that the puzzle carries: choose another format");
  }
  if (config.style.is_chosen || config.keeps_fields()) return;
  std::vector<text::Field> fields;
  text::list_fields(config.layout, record.whole.in(chunk_->bytes()), written, {}, fields);
  const auto is_other = [&](const text::Field& field) { return field.content != written; };
  if (std::ranges::none_of(fields, is_other)) return;
  throw RecordError(record,
                    "the record would lose its columns, since the output has the first input's format: give "
                    "the files one at a time, or choose a --format");
}

}  // namespace dlx::batch
