// The digits between the lowest and the highest of a row or column add up to a number.
#pragma once

#include "variants/outside_clues.hpp"

namespace dlx::sudoku::rules {

inline constexpr Rule sandwich{
    .name = "Sandwich",
    .takes = Takes::number_and_line,
    .caption = "A number outside is the sum between its line's lowest and highest digits.",
    .model =
        [](const Constraint& it, Primitives& primitives) {
          const int size = primitives.rules.size();
          const DigitSet ends = only(1) | only(size);
          std::vector<Stretch> stretches;
          for (int last = 1; last < size; ++last) {
            for (int first = 0; first < last; ++first) {
              Primitives::Case digits(size, all_digits(size) & ~ends);
              digits[first] = digits[last] = ends;
              stretches.push_back({first + 1, last, std::move(digits)});
            }
          }
          add_up_stretch(it, stretches, primitives);
        },
    .holds =
        [](const Constraint& it, const Rules& rules, GridView grid) {
          int sum = 0;
          int ends_passed = 0;
          for (const Cell cell : it.cells) {
            const bool is_end = grid[cell] == 1 || grid[cell] == rules.size();
            sum += !is_end && ends_passed == 1 ? grid[cell] : 0;
            ends_passed += is_end ? 1 : 0;
          }
          return sum == it.number;
        },
    .draw = [](const Constraint& it, Canvas& canvas) { draw_outside_clue(it, canvas); },
    .error = needs_row_or_column,
    .has_clue = true};

}  // namespace dlx::sudoku::rules
