// The first cell, in a circle, is the sum of the others.
#pragma once

#include "variants/lines.hpp"

namespace dlx::sudoku::rules {

/// From the rim of a circle around the first point.
inline void draw_shaft(std::vector<Point> shaft, Canvas& canvas) {
  const Point heading = direction(shaft.end()[-2], shaft.back());
  shaft.front() = shaft.front() + direction(shaft[0], shaft[1]) * circle_radius;
  shaft.back() = shaft.back() + heading * 0.15;
  canvas.line(shaft, arrow_pen);
  canvas.chevron(shaft.back(), heading, 0.18, arrow_pen);
}

inline constexpr Rule arrow{
    .name = "Arrow",
    .takes = Takes::cells,
    .caption = "Digits on an arrow add up to the one in its circle.",
    .model =
        [](const Constraint& it, Primitives& primitives) {
          primitives.add_up({it.cells.begin() + 1, it.cells.end()}, {it.cells.front()}, 0);
        },
    .holds =
        [](const Constraint& it, const Rules&, GridView grid) {
          return grid[it.cells.front()] == sum_of(std::span(it.cells).subspan(1), grid);
        },
    .draw =
        [](const Constraint& it, Canvas& canvas) {
          canvas.disc(canvas.centre(it.cells.front()), circle_radius, "none", arrow_pen);
          draw_shaft(canvas.centres(it.cells), canvas);
        },
    .error = [](const Constraint& it, const Rules&) -> std::string_view {
      return it.cells.size() < 2 ? "needs a circle and at least one more cell" : "";
    }};

}  // namespace dlx::sudoku::rules
