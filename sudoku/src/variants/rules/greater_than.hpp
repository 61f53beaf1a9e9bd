// Each listed cell is greater than any later one that shares a side with it.
#pragma once

#include "variants/borders.hpp"

namespace dlx::sudoku::rules {

inline void draw_sign(Canvas& canvas, Point place, Point onward, int /*number*/) {
  canvas.disc(place, 0.13, "#fff", {"none", 0, Canvas::marks});
  canvas.chevron(place + onward * 0.08, onward, 0.16, {"#000", 0.035, Canvas::marks});
}

inline constexpr Rule greater_than =
    border_mark<falls, draw_sign>("GreaterThan", Takes::cells, "A sign points at the smaller digit.");

}  // namespace dlx::sudoku::rules
