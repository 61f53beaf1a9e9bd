#include "output/copier.hpp"

#include <stdexcept>

#include "text/rewrite.hpp"

namespace dlx::batch {

void Copier::finish() {
  if (chunk().setting().edits_in_place()) write_up_to(chunk().bytes().size());
}

void Copier::write_up_to(std::size_t offset) {
  text::write_with_line_feeds(chunk().bytes().substr(copied_, offset - copied_), formatter_.out());
  copied_ = offset;
}

void Copier::write(const text::Record& record, std::optional<std::size_t> index, const Copy& copy) {
  const Setting& setting = chunk().setting();
  if (!setting.verbatim) return convert(record, index, copy);
  const bool edits = setting.edits_in_place();
  const std::string_view bytes = chunk().bytes();
  const bool is_unchanged = copy.puzzle.empty() && copy.solution.empty();
  // It can go out with the text around it, unless that would change a line end within a field.
  if (edits && is_unchanged && !text::contains(record.whole.in(bytes), '\r')) return;
  if (edits) write_up_to(record.whole.begin);
  if (!edits && setting.style.format == Format::grid) formatter_.out() << '\n';
  const std::string_view solution = index && !copy.solution.empty() ? chunk().solution(*index) : "";
  text::rewrite_record(setting.layout, record.whole.in(bytes), {record.puzzle.in(bytes), copy.puzzle},
                       {solution, copy.solution}, formatter_.out());
  copied_ = record.whole.begin + record.whole.size;
  if (!edits) formatter_.out() << '\n';
}

void Copier::convert(const text::Record& record, std::optional<std::size_t> index, const Copy& copy) {
  const Setting& setting = chunk().setting();
  const std::string_view whole = record.whole.in(chunk().bytes());
  const std::string_view written = record.puzzle.in(chunk().bytes());
  const sudoku::GridView givens = !index                ? sudoku::GridView()
                                  : copy.puzzle.empty() ? chunk().givens(*index)
                                                        : copy.puzzle;
  if (index && setting.style.format == Format::grid && text::has_own_rules(written)) {
    throw std::runtime_error(setting.name + ": --format grid would lose the rules that a puzzle carries");
  }
  const bool keeps_fields = setting.keeps_fields();
  const std::string_view solution = keeps_fields && index ? chunk().solution(*index) : "";
  scratch_.clear();
  text::rewrite_record(setting.layout, keeps_fields || !index ? whole : written, {written, copy.puzzle},
                       {solution, copy.solution}, scratch_);
  const Value puzzle = formatter_.puzzle_value(scratch_.view(), givens);
  switch (setting.style.format) {
    case Format::line: return formatter_.write_line({.status = {}, .grid = puzzle.grid, .text = puzzle.text});
    case Format::grid:
      return formatter_.write_drawing({.status = {}, .grid = givens, .text = index ? "" : whole});
    default: return formatter_.write_fields({scratch_.view(), puzzle});
  }
}

}  // namespace dlx::batch
