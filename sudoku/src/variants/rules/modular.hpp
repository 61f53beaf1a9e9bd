// Any N cells in a row on a line leave different remainders when they are divided by N.
#pragma once

#include "variants/lines.hpp"

namespace dlx::sudoku::rules {

inline auto remainders(int divisor) {
  return [divisor](int digit) { return digit % divisor; };
}

inline constexpr Rule modular{
    .name = "Modular",
    .takes = Takes::number_and_cells,
    .caption = "Any N cells in a row on a brown line differ modulo N, which is 3 or its number.",
    .model =
        [](const Constraint& it, Primitives& primitives) {
          cycle_classes(it.cells, it.number, remainders(it.number), primitives);
        },
    .holds = [](const Constraint& it, const Rules&,
                GridView grid) { return classes_differ(it.cells, it.number, remainders(it.number), grid); },
    .draw =
        [](const Constraint& it, Canvas& canvas) {
          canvas.line(canvas.centres(it.cells), {"#c8a888", 0.17});
          if (it.number != 3) canvas.corner_clue(it.cells, std::to_string(it.number), "#7a5020");
        },
    .error = [](const Constraint& it, const Rules&) -> std::string_view {
      return it.number < 1 ? "needs a number from 1 up" : "";
    }};

}  // namespace dlx::sudoku::rules
