// A line reads the same from both ends.
#pragma once

#include "variants/rule.hpp"

namespace dlx::sudoku::rules {

inline constexpr Rule palindrome{
    .name = "Palindrome",
    .takes = Takes::cells,
    .caption = "A blue line reads the same from both ends.",
    .model =
        [](const Constraint& it, Primitives& primitives) {
          for (std::size_t front = 0, back = it.cells.size() - 1; front < back; ++front, --back) {
            primitives.relate(it.cells[front], it.cells[back], std::equal_to());
          }
        },
    .holds =
        [](const Constraint& it, const Rules&, GridView grid) {
          const auto are_equal = [&](Cell one, Cell other) { return grid[one] == grid[other]; };
          return std::equal(it.cells.begin(), it.cells.end(), it.cells.rbegin(), are_equal);
        },
    .draw =
        [](const Constraint& it, Canvas& canvas) {
          canvas.line(canvas.centres(it.cells), {"#a9c8ee", 0.17});
        }};

}  // namespace dlx::sudoku::rules
