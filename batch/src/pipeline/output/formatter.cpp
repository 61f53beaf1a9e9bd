#include "pipeline/output/formatter.hpp"

#include "ops/rules.hpp"
#include "text/write.hpp"

namespace dlx::batch {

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
  const Result result{.verdict = Status::malformed, .text = to_string(Status::malformed)};
  if (format_ == Format::line) return write_line(result);
  if (format_ == Format::grid) return write_drawing(result);
  const std::string_view whole = record.whole.in(chunk_->bytes());
  write_fields({.record = whole, .puzzle = Value::string(whole), .status = result.text, .is_damaged = true});
}

void Formatter::write_classic_lines(const sudoku::Grids& grids, std::size_t begin, std::size_t end) {
  char* line = out_.extend((end - begin) * (text::classic::cells + 1));
  const sudoku::Digit* digits = grids[begin].data();
  for (; begin < end; ++begin, digits += text::classic::cells) {
    text::classic::write(digits, line);
    line += text::classic::cells;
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

}  // namespace dlx::batch
