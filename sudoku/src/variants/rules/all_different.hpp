// Cells whose digits differ.
#pragma once

#include "variants/rule.hpp"

namespace dlx::sudoku::rules {

inline constexpr Rule all_different{
    .name = "AllDifferent",
    .takes = Takes::cells,
    .caption = "Digits in cells of one shade differ.",
    .model = [](const Constraint& it, Primitives& primitives) { primitives.all_differ(it.cells); },
    .holds = [](const Constraint& it, const Rules&, GridView grid) { return digits_differ(it.cells, grid); },
    .draw = [](const Constraint& it, Canvas& canvas) { canvas.shade(it.cells); }};

}  // namespace dlx::sudoku::rules
