// The public functions for reading and writing one grid, which call the text layer.
#include <dlx/sudoku/text.hpp>
#include <stdexcept>

#include "core/validate.hpp"
#include "text/records.hpp"
#include "text/write.hpp"

namespace dlx::sudoku {
namespace {

text::Layout layout_of(std::string_view source, const Rules& rules) {
  try {
    const std::optional<text::Layout> layout =
        text::detect_layout(source, text::SampleEnd::end_of_input, {"", rules.size()});
    if (layout) return *layout;
  } catch (const std::runtime_error& error) {
    throw std::invalid_argument(error.what());
  }
  return {text::FileFormat::lines, text::Symbols(rules.size())};
}

}  // namespace

Grid parse_grid(std::string_view source, const Rules& rules) {
  require(source.size() <= text::max_record_bytes,
          "the text is longer than 1 MiB, which is too long for one puzzle");
  const text::Layout layout = layout_of(source, rules);
  require(!layout.symbols.are_candidates(),
          "the text lists candidates, but parse_grid reads only digits and blanks");
  source.remove_prefix(layout.start);
  text::Records found;
  text::ScanState state{layout.brackets};
  text::read_records(layout, source, text::scan_records(layout, source, true, state), found);
  if (!found.errors.empty()) throw std::invalid_argument(found.errors[0]);
  require(found.variants.empty(), "the puzzle has its own rules: read it with read_variant");
  require(found.records.size() == 1, "the text holds ", found.records.size(), " puzzles, not 1");
  const GridView grid = found.puzzles.givens[0];
  return {grid.begin(), grid.end()};
}

std::optional<Grid> find_answer(std::string_view source, GridView puzzle, const Rules& rules) {
  validate(puzzle, rules.size());
  Grid answer(puzzle.size());
  const text::Layout layout{text::FileFormat::lines, text::Symbols(rules.size())};
  if (!text::read_answer(layout, source, puzzle, answer)) return std::nullopt;
  return answer;
}

std::string to_line(GridView grid, const Rules& rules) {
  validate(grid, rules.size());
  text::Buffer out;
  text::Symbols(rules.size()).write(grid, out);
  return std::string(out.view());
}

std::string to_drawing(GridView grid, const Rules& rules) {
  validate(grid, rules.size());
  text::Buffer out;
  text::draw_grid(grid, rules, text::Symbols(rules.size()), out);
  return std::string(out.view());
}

}  // namespace dlx::sudoku
