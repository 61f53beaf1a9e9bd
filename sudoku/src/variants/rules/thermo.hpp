// Digits rise along a line, from the bulb in its first cell.
#pragma once

#include "variants/rule.hpp"

namespace dlx::sudoku::rules {

inline constexpr Rule thermo{
    .name = "Thermo",
    .takes = Takes::cells,
    .caption = "Digits rise along a thermometer, from its bulb.",
    .model =
        [](const Constraint& it, Primitives& primitives) {
          for (std::size_t next = 1; next < it.cells.size(); ++next) {
            primitives.relate(it.cells[next - 1], it.cells[next], std::less());
          }
          primitives.all_differ(it.cells);
        },
    .holds =
        [](const Constraint& it, const Rules&, GridView grid) {
          const auto fails_to_rise = [&](Cell cell, Cell next) { return grid[cell] >= grid[next]; };
          return std::ranges::adjacent_find(it.cells, fails_to_rise) == it.cells.end();
        },
    .draw =
        [](const Constraint& it, Canvas& canvas) {
          constexpr Canvas::Pen pen{"#ccc", 0.28, Canvas::shading};
          canvas.line(canvas.centres(it.cells), pen);
          canvas.disc(canvas.centre(it.cells.front()), 0.23, pen.colour, pen);
        }};

}  // namespace dlx::sudoku::rules
