// The borders of the boxes or regions cut a line into parts, which all have the same sum.
#pragma once

#include "variants/lines.hpp"

namespace dlx::sudoku::rules {

inline std::vector<CellList> parts_by_region(const Constraint& it, const Rules& rules) {
  std::vector<CellList> parts;
  for (const Cell cell : it.cells) {
    if (parts.empty() || region_of(cell, rules) != region_of(parts.back()[0], rules)) parts.emplace_back();
    parts.back().push_back(cell);
  }
  return parts;
}

inline constexpr Rule region_sum_line{
    .name = "RegionSumLine",
    .takes = Takes::cells,
    .caption = "Thick borders cut a turquoise line into parts with the same sum.",
    .model = [](const Constraint& it,
                Primitives& primitives) { equal_sums(parts_by_region(it, primitives.rules), primitives); },
    .holds = [](const Constraint& it, const Rules& rules,
                GridView grid) { return have_equal_sums(parts_by_region(it, rules), grid); },
    .draw =
        [](const Constraint& it, Canvas& canvas) {
          canvas.line(canvas.centres(it.cells), {"#5fdede", 0.17});
        },
    .error = [](const Constraint& it, const Rules& rules) -> std::string_view {
      return region_of(it.cells[0], rules) == nullptr ? "needs boxes, or regions that cover the grid" : "";
    }};

}  // namespace dlx::sudoku::rules
