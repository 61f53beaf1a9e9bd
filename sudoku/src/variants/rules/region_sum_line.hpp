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

inline void draw_region_sum_line(const Constraint& it, Canvas& canvas) {
  canvas.line(canvas.centres(it.cells), {"#5fdede", 0.17});
}

inline std::string_view needs_regions(const Constraint& it, const Rules& rules) {
  return region_of(it.cells[0], rules) == nullptr ? "needs boxes, or regions that cover the grid" : "";
}

inline constexpr Rule region_sum_line = equal_sums<parts_by_region>(
    "RegionSumLine", "Thick borders cut a turquoise line into parts with the same sum.", draw_region_sum_line,
    needs_regions);

}  // namespace dlx::sudoku::rules
