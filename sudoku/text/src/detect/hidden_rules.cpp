// Stops where the opening shows rules that its records would be read without.
#include <stdexcept>

#include "detect/detect.hpp"

namespace dlx::sudoku::text {
namespace {

/// Whether each cell has a neighbour of its own kind, which no Sudoku has, and the rows are not all cut
/// alike.
bool is_irregular_map(std::string_view map, std::size_t size) {
  const auto joins_next = [&](std::size_t cell) {
    return (cell + 1) % size != 0 && map[cell] == map[cell + 1];
  };
  const auto joins_below = [&](std::size_t cell) {
    return cell + size < map.size() && map[cell] == map[cell + size];
  };
  bool is_irregular = false;
  for (std::size_t cell = 0; cell < map.size(); ++cell) {
    const bool joins_earlier =
        (cell > 0 && joins_next(cell - 1)) || (cell >= size && joins_below(cell - size));
    if (!joins_earlier && !joins_next(cell) && !joins_below(cell)) return false;
    is_irregular |= joins_next(cell) != joins_next(cell % size);
  }
  return is_irregular;
}

}  // namespace

void refuse_region_map(std::string_view text, const Symbols& symbols) {
  // With the separators gone, a map in any form is a stretch that has `size` characters `size` times each.
  std::string cells(text);
  std::erase_if(cells, [](unsigned char byte) { return byte != '.' && std::isalnum(byte) == 0; });
  std::array<int, 256> counts{};
  int regions = 0;
  const auto count = [&](unsigned char character, int step) {
    regions -= counts[character] == symbols.size();
    regions += (counts[character] += step) == symbols.size();
  };
  for (std::size_t end = 1; end <= cells.size(); ++end) {
    count(cells[end - 1], 1);
    if (end > symbols.cells()) count(cells[end - 1 - symbols.cells()], -1);
    if (regions < symbols.size() || counts['.'] > 0) continue;
    if (is_irregular_map(std::string_view(cells).substr(end - symbols.cells(), symbols.cells()),
                         symbols.size())) {
      throw std::runtime_error(
          "it holds a map of jigsaw regions, which is not read from there: take the map out, "
          "and give it with --regions or as .NoBoxes.Jigsaw~MAP in the notation");
    }
  }
}

void refuse_other_boxes(const Layout& layout, const Reading& reading) {
  const int size = layout.symbols.size();
  std::vector<BoxShape> shapes;  // The usual one is first.
  for (int rows = 2; rows < size; ++rows) {
    if (size % rows == 0) {
      shapes.insert(rows * rows <= size ? shapes.begin() : shapes.end(), {rows, size / rows});
    }
  }
  std::vector<Grid> solutions;
  Grid grid(layout.symbols.cells());
  for (const Record& record : reading.found.records) {
    if (shapes.size() < 2 || solutions.size() == rows_surveyed) break;
    const bool is_read = read_grid(layout, stored_solution(layout, record, reading.text), grid);
    if (is_read && std::ranges::count(grid, blank) == 0) solutions.push_back(grid);
  }
  if (solutions.empty()) return;
  for (const BoxShape box : shapes) {
    const auto fits = [rules = Rules(box)](const Grid& solution) { return !rules.find_clash(solution); };
    if (2 * static_cast<std::size_t>(std::ranges::count_if(solutions, fits)) <= solutions.size()) continue;
    if (box == shapes[0]) return;
    throw std::runtime_error("its stored solutions do not fit the usual boxes: give --box " +
                             std::to_string(box.rows) + 'x' + std::to_string(box.columns) +
                             ", which they fit");
  }
}

void refuse_rule_on_each_line(const Reading& reading) {
  const std::vector<Record>& lines = reading.found.variants;
  const auto is_one_rule = [&](const Record& line) {
    const std::string_view notation = line.puzzle.in(reading.text);
    return notation.rfind('.') == 0 && !notation.starts_with(".~") && !notation.starts_with(".Given");
  };
  if (lines.size() < 2 || !reading.found.records.empty()) return;
  if (!is_one_rule(lines[0]) && 2 * std::ranges::count_if(lines, is_one_rule) < std::ssize(lines)) return;
  throw std::runtime_error(
      "its lines look like the rules of one puzzle: join them into one line, "
      "or give --from lines if each is a puzzle");
}

}  // namespace dlx::sudoku::text
