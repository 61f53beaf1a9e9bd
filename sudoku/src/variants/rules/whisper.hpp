// Digits that follow each other on a line differ by at least a number.
#pragma once

#include "variants/rule.hpp"

namespace dlx::sudoku::rules {

inline constexpr Rule whisper{
    .name = "Whisper",
    .takes = Takes::number_and_cells,
    .caption = "Neighbours on a green line differ by at least 5, or by its number.",
    .model =
        [](const Constraint& it, Primitives& primitives) {
          const auto are_far = [&](int one, int other) { return std::abs(one - other) >= it.number; };
          for (std::size_t next = 1; next < it.cells.size(); ++next) {
            primitives.relate(it.cells[next - 1], it.cells[next], are_far);
          }
        },
    .holds =
        [](const Constraint& it, const Rules&, GridView grid) {
          const auto are_near = [&](Cell cell, Cell next) {
            return std::abs(grid[cell] - grid[next]) < it.number;
          };
          return std::ranges::adjacent_find(it.cells, are_near) == it.cells.end();
        },
    .draw =
        [](const Constraint& it, Canvas& canvas) {
          canvas.line(canvas.centres(it.cells), {"#7fdc8a", 0.17});
          if (it.number != 5) {
            canvas.corner_clue(it.cells, std::to_string(it.number), "#167a25");
          }
        },
    .usual_number = 5,
};

}  // namespace dlx::sudoku::rules
