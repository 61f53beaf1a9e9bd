// The digits on a line lie strictly between those at its ends.
#pragma once

#include "variants/lines.hpp"

namespace dlx::sudoku::rules {

inline constexpr Rule between{
    .name = "Between",
    .takes = Takes::cells,
    .caption = "Digits on a line between two circles lie between the digits in them.",
    .model =
        [](const Constraint& it, Primitives& primitives) {
          if (it.cells.size() == 2) return;
          depend_on_ends(it, primitives, [](int low, int high) {
            return high - low > 1 ? std::optional(all_digits(high - 1) & ~all_digits(low)) : std::nullopt;
          });
        },
    .holds =
        [](const Constraint& it, const Rules&, GridView grid) {
          return std::ranges::all_of(inner_cells(it), [&](Cell cell) {
            return (grid[cell] - grid[it.cells.front()]) * (grid[cell] - grid[it.cells.back()]) < 0;
          });
        },
    .draw =
        [](const Constraint& it, Canvas& canvas) {
          draw_between_circles(it, {"#999", 0.08}, canvas);
        },
    .error = needs_two_ends};

}  // namespace dlx::sudoku::rules
