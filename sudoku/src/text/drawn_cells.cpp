// Finds the cells of one drawn grid, once it is known where the grid begins and ends.
#include <algorithm>

#include "text/drawn_line.hpp"
#include "text/forms.hpp"

namespace dlx::sudoku::text {

bool locate_labelled_cells(std::string_view grid, const Symbols& symbols, Cells& cells) {
  const auto size = static_cast<std::size_t>(symbols.size());
  std::vector<int> places;
  Cells row;
  cells.clear();
  bool is_full_as_it_stands = true;  // Then the labels are a first column, and each row ends in a separator.
  Lines lines(grid);
  while (const std::optional<std::string_view> text = lines.next()) {
    const DrawnLine line = classify(*text, symbols, row);
    if (!line.solid()) continue;
    const std::optional<RowLabel> label = find_row_label(*text);
    if (!label || !split_row(label->rest, symbols, row)) return false;
    is_full_as_it_stands &= line.kind == DrawnLine::row && line.blank == 0;
    places.push_back(label->place);
    cells.insert(cells.end(), row.begin(), row.end());
  }
  // Many leave out I, which looks like 1.
  const auto breaks_order = [](int one, int next) { return next != one + 1 && (one != 'H' || next != 'J'); };
  if (places.size() != size || is_full_as_it_stands) return false;
  if (places[0] > places[1]) std::reverse(places.begin(), places.end());
  return std::adjacent_find(places.begin(), places.end(), breaks_order) == places.end();
}

bool locate_drawn_cells(std::string_view grid, const Symbols& symbols, Cells& cells) {
  if (!contains(grid, '\n') && !contains(grid, '\r')) {
    return split_cells(find_puzzle(grid, symbols).text, symbols.cells(), symbols, cells);
  }
  if (locate_labelled_cells(grid, symbols, cells)) return true;
  Cells row;
  // Hollow lines are rows just where the grid is short without them.
  for (const bool with_hollow : {false, true}) {
    cells.clear();
    Lines lines(grid);
    while (const std::optional<std::string_view> text = lines.next()) {
      const DrawnLine::Kind kind = classify(*text, symbols, row).kind;
      if (kind == DrawnLine::row || (kind == DrawnLine::hollow && with_hollow)) {
        cells.insert(cells.end(), row.begin(), row.end());
      }
    }
    if (cells.size() == symbols.cells()) return true;
  }
  return false;
}

}  // namespace dlx::sudoku::text
