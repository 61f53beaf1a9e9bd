// The digits along a diagonal add up to a number, and may repeat. Only its first cell is named.
#pragma once

#include "variants/rule.hpp"

namespace dlx::sudoku::rules {

/// A diagonal runs down and right from the left edge, down and left from the top, up and left from the right
/// edge, and up and right from the bottom.
inline Offset heading_from(Cell start, int size) {
  if (start % size == 0) return {1, 1};
  if (start / size == 0) return {1, -1};
  return start % size == size - 1 ? Offset{-1, -1} : Offset{-1, 1};
}

/// Empty unless a diagonal begins there.
inline CellList diagonal_from(Cell start, int size) {
  const int row = start / size;
  const int column = start % size;
  const bool is_on_edge = std::min(row, column) == 0 || std::max(row, column) == size - 1;
  const bool is_bottom_corner = row == size - 1 && (column == 0 || column == size - 1);
  return is_on_edge && !is_bottom_corner ? ray(row, column, heading_from(start, size), size) : CellList();
}

inline constexpr Rule little_killer{
    .name = "LittleKiller",
    .takes = Takes::number_and_cells,
    .caption = "A number outside is the sum of the diagonal that it points along.",
    .model =
        [](const Constraint& it, Primitives& primitives) {
          primitives.add_up(diagonal_from(it.cells.front(), primitives.rules.size()), {}, it.number);
        },
    .holds =
        [](const Constraint& it, const Rules& rules, GridView grid) {
          return sum_of(diagonal_from(it.cells.front(), rules.size()), grid) == it.number;
        },
    .draw =
        [](const Constraint& it, Canvas& canvas) {
          constexpr Canvas::Pen pen{"#000", 0.03, Canvas::marks};
          const Offset step = heading_from(it.cells.front(), canvas.rules().size());
          const Point along{static_cast<double>(step.across), static_cast<double>(step.down)};
          const Point start = canvas.centre(it.cells.front());
          canvas.text(canvas.place_outside(start, along * -1) - along * 0.05, std::to_string(it.number),
                      {0.42});
          canvas.line(start - along * 0.8, start - along * 0.58, pen);
          canvas.chevron(start - along * 0.58, direction({0, 0}, along), 0.1, pen);
        },
    .error = [](const Constraint& it, const Rules& rules) -> std::string_view {
      const bool is_valid = it.cells.size() == 1 && !diagonal_from(it.cells.front(), rules.size()).empty();
      return is_valid ? "" : "needs one cell, on the edge, where a diagonal begins";
    },
    .has_clue = true};

}  // namespace dlx::sudoku::rules
