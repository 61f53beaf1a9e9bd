// The first digit of a row or column says how many of its digits, from that one on, add up to a number.
#pragma once

#include "variants/outside_clues.hpp"

namespace dlx::sudoku::rules {

inline constexpr Rule x_sum{
    .name = "XSum",
    .takes = Takes::line_and_two_numbers,
    .caption = "A circled number outside is the sum of the first X digits; X is the first of them.",
    .model =
        [](const Constraint& it, Primitives& primitives) {
          const int size = primitives.rules.size();
          std::vector<Stretch> stretches;
          for (int first = 1; first <= size; ++first) {
            Primitives::Case digits(size, all_digits(size) & ~only(first));
            digits[0] = only(first);
            stretches.push_back({0, first, std::move(digits)});
          }
          add_up_stretch(it, stretches, primitives);
        },
    .holds =
        [](const Constraint& it, const Rules&, GridView grid) {
          return sum_of(std::span(it.cells).first(grid[it.cells[0]]), grid) == it.number;
        },
    .draw =
        [](const Constraint& it, Canvas& canvas) {
          canvas.disc(draw_outside_clue(it, canvas), 0.36, "none", {"#000", 0.02});
        },
    .error = needs_row_or_column,
    .has_clue = true};

}  // namespace dlx::sudoku::rules
