// Cells whose digits differ and add up to a number. With 0 for the number, they only differ.
#pragma once

#include "variants/rule.hpp"

namespace dlx::sudoku::rules {

inline constexpr Rule cage{
    .name = "Cage",
    .takes = Takes::number_and_cells,
    .caption = "Digits in a cage differ, and add up to its number.",
    .model =
        [](const Constraint& it, Primitives& primitives) {
          primitives.all_differ(it.cells);
          if (it.number != 0) primitives.add_up(it.cells, {}, it.number);
        },
    .holds =
        [](const Constraint& it, const Rules&, GridView grid) {
          return digits_differ(it.cells, grid) && (it.number == 0 || sum_of(it.cells, grid) == it.number);
        },
    .draw =
        [](const Constraint& it, Canvas& canvas) {
          canvas.outline(it.cells, 0.09, {"#000", 0.018, Canvas::lines, true});
          if (it.number != 0) {
            canvas.corner_clue(it.cells, std::to_string(it.number), "#000");
          }
        },
    .usual_number = 0,
    .has_clue = true,
};

}  // namespace dlx::sudoku::rules
