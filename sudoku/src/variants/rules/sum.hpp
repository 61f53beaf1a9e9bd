// Cells whose digits add up to a number, and may repeat.
#pragma once

#include "variants/rule.hpp"

namespace dlx::sudoku::rules {

inline constexpr Rule sum{
    .name = "Sum",
    .takes = Takes::number_and_cells,
    .caption = "Digits in a blue cage add up to its number, and may repeat.",
    .model = [](const Constraint& it, Primitives& primitives) { primitives.add_up(it.cells, {}, it.number); },
    .holds = [](const Constraint& it, const Rules&,
                GridView grid) { return sum_of(it.cells, grid) == it.number; },
    .draw =
        [](const Constraint& it, Canvas& canvas) {
          canvas.outline(it.cells, 0.14, {"#1c5fc4", 0.018, Canvas::lines, true});
          canvas.corner_clue(it.cells, std::to_string(it.number), "#1c5fc4");
        },
    .has_clue = true};

}  // namespace dlx::sudoku::rules
