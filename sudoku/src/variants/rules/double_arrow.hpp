// The digits at the two ends of a line have the same sum as those between them.
#pragma once

#include "variants/lines.hpp"

namespace dlx::sudoku::rules {

inline constexpr Rule double_arrow{
    .name = "DoubleArrow",
    .takes = Takes::cells,
    .caption = "Digits on a double arrow have the same sum as the two in its circles.",
    .model =
        [](const Constraint& it, Primitives& primitives) {
          primitives.add_up(inner_cells(it), {it.cells.front(), it.cells.back()}, 0);
        },
    .holds =
        [](const Constraint& it, const Rules&, GridView grid) {
          return sum_of(it.cells, grid) == 2 * (grid[it.cells.front()] + grid[it.cells.back()]);
        },
    .draw =
        [](const Constraint& it, Canvas& canvas) {
          const std::vector<Point> shaft = draw_between_circles(it, arrow_pen, canvas);
          canvas.chevron(shaft.front(), direction(shaft[1], shaft.front()), 0.18, arrow_pen);
          canvas.chevron(shaft.back(), direction(shaft.end()[-2], shaft.back()), 0.18, arrow_pen);
        },
    .error = [](const Constraint& it, const Rules&) -> std::string_view {
      return it.cells.size() < 3 ? "needs two circles and at least one cell between them" : "";
    }};

}  // namespace dlx::sudoku::rules
