// The first two or three cells, in reading order, spell the sum of the others in decimal.
#pragma once

#include "variants/rules/arrow.hpp"

namespace dlx::sudoku::rules {

inline CellList pill_of(const Constraint& it) {
  return without_repeats({it.cells.begin(), it.cells.begin() + it.number});
}

inline constexpr Rule pill_arrow{
    .name = "PillArrow",
    .takes = Takes::number_and_cells,
    .caption = "Digits on an arrow from a pill add up to the number that the pill spells.",
    .model =
        [](const Constraint& it, Primitives& primitives) {
          const CellList pill = pill_of(it);
          CellList terms;
          std::size_t weight = it.number == 2 ? 10 : 100;
          for (const Cell cell : pill) {
            terms.insert(terms.end(), weight, cell);
            weight /= 10;
            if (cell != pill[0] && primitives.rules.size() > 9) {
              primitives.limit(cell, [](int digit) { return digit <= 9; });
            }
          }
          primitives.add_up({it.cells.begin() + it.number, it.cells.end()}, terms, 0);
        },
    .holds =
        [](const Constraint& it, const Rules&, GridView grid) {
          int spelled = 0;
          for (const Cell cell : pill_of(it)) {
            if (spelled > 0 && grid[cell] > 9) return false;
            spelled = 10 * spelled + grid[cell];
          }
          return spelled == sum_of(std::span(it.cells).subspan(it.number), grid);
        },
    .draw =
        [](const Constraint& it, Canvas& canvas) {
          const std::vector<Point> pill = canvas.centres(pill_of(it));
          canvas.line(pill, {arrow_pen.colour, 2 * circle_radius + arrow_pen.width, Canvas::shading});
          canvas.line(pill, {"#fff", 2 * circle_radius - arrow_pen.width, Canvas::shading});
          std::vector<Point> shaft = canvas.centres({it.cells.begin() + it.number, it.cells.end()});
          const auto distance = [&](Point point) {
            return std::abs(point.x - shaft[0].x) + std::abs(point.y - shaft[0].y);
          };
          shaft.insert(shaft.begin(), std::ranges::min(pill, {}, distance));
          draw_shaft(shaft, canvas);
        },
    .error = [](const Constraint& it, const Rules&) -> std::string_view {
      const bool is_valid = (it.number == 2 || it.number == 3) && std::ssize(it.cells) > it.number &&
                            std::ssize(pill_of(it)) == it.number;
      return is_valid ? "" : "needs a pill of 2 or 3 cells, and at least one more cell";
    }};

}  // namespace dlx::sudoku::rules
