// The digits of one long diagonal differ: with 1, the one that rises to the right, and with -1, the other.
#pragma once

#include "variants/rule.hpp"

namespace dlx::sudoku::rules {

inline CellList long_diagonal(int slope, int size) {
  return ray(slope > 0 ? size - 1 : 0, 0, {-slope, 1}, size);
}

inline constexpr Rule diagonal{
    .name = "Diagonal",
    .takes = Takes::number,
    .caption = "Digits on a marked diagonal differ.",
    .model =
        [](const Constraint& it, Primitives& primitives) {
          primitives.all_differ(long_diagonal(it.number, primitives.rules.size()));
        },
    .holds = [](const Constraint& it, const Rules& rules,
                GridView grid) { return digits_differ(long_diagonal(it.number, rules.size()), grid); },
    .draw =
        [](const Constraint& it, Canvas& canvas) {
          const double size = canvas.rules().size();
          const double left = it.number > 0 ? size : 0;
          canvas.line({0, left}, {size, size - left}, {"#3aa5dc", 0.03});
        },
    .error = [](const Constraint& it, const Rules&) -> std::string_view {
      return it.number == 1 || it.number == -1 ? "" : "needs 1 or -1";
    }};

}  // namespace dlx::sudoku::rules
