// Finds the cells of one drawn grid, once it is known where the grid begins and ends.
#include "drawn/drawn.hpp"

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
    const std::optional<RowLabel> label = find_row_label(*text, symbols);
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

std::optional<BoxShape> drawn_box(const Cells& cells, const Symbols& symbols) {
  const int size = symbols.size();
  if (size == 9) return std::nullopt;  // It can have only one.
  const auto before = [&](int cell) { return between(cells[cell - 1], cells[cell]); };
  // How far apart the gaps are that differ from the first, if they are evenly spread.
  const auto period = [&](auto gap) {
    int step = 2;
    while (step < size && gap(step) == gap(1)) ++step;
    for (int index = step; index < size; ++index) {
      if ((gap(index) != gap(1)) != (index % step == 0)) return 0;
    }
    return step < size && size % step == 0 ? step : 0;
  };
  const int rows = period([&](int row) { return count_line_ends(before(row * size)); });
  const int columns =
      period([&](int cell) { return symbols.are_numbers() ? trim(before(cell)) : before(cell); });
  // Square boxes are so usual that only both ways together overrule them.
  if ((size == 16 && rows * columns != size) || rows + columns == 0) return std::nullopt;
  return BoxShape{rows > 0 ? rows : size / columns, columns > 0 ? columns : size / rows};
}

}  // namespace dlx::sudoku::text
