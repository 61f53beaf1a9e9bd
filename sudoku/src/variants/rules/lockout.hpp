// The ends of a line differ by at least a number, and the digits between them lie outside their range.
#pragma once

#include "variants/lines.hpp"

namespace dlx::sudoku::rules {

inline constexpr Rule lockout{
    .name = "Lockout",
    .takes = Takes::number_and_cells,
    .caption = "Diamonds differ by at least their number; their line avoids them and all between.",
    .model =
        [](const Constraint& it, Primitives& primitives) {
          depend_on_ends(it, primitives, [&](int low, int high) {
            return high - low >= std::max(it.number, 1)
                       ? std::optional(~all_digits(high) | all_digits(low - 1))
                       : std::nullopt;
          });
        },
    .holds =
        [](const Constraint& it, const Rules&, GridView grid) {
          const int first = grid[it.cells.front()];
          const int last = grid[it.cells.back()];
          const auto is_outside = [&](Cell cell) { return (grid[cell] - first) * (grid[cell] - last) > 0; };
          return first != last && std::abs(first - last) >= it.number &&
                 std::ranges::all_of(inner_cells(it), is_outside);
        },
    .draw =
        [](const Constraint& it, Canvas& canvas) {
          constexpr Canvas::Pen pen{"#4060d0", 0.04};
          constexpr double reach = 0.45;
          for (const auto [x, y] : canvas.centres({it.cells.front(), it.cells.back()})) {
            canvas.line(
                std::vector<Point>{
                    {x - reach, y}, {x, y - reach}, {x + reach, y}, {x, y + reach}, {x - reach, y}},
                pen);
          }
          draw_between_ends(it, reach, pen, canvas);
          canvas.corner_clue({it.cells.front()}, std::to_string(it.number), pen.colour);
        },
    .error = needs_two_ends};

}  // namespace dlx::sudoku::rules
