// Cells whose digits are odd, or even.
#pragma once

#include "variants/rule.hpp"

namespace dlx::sudoku::rules {

template <int remainder>
constexpr Rule with_parity(std::string_view name, std::string_view caption) {
  return {.name = name,
          .takes = Takes::cells,
          .caption = caption,
          .model =
              [](const Constraint& it, Primitives& primitives) {
                for (const Cell cell : it.cells) {
                  primitives.limit(cell, [](int digit) { return digit % 2 == remainder; });
                }
              },
          .holds =
              [](const Constraint& it, const Rules&, GridView grid) {
                return std::ranges::all_of(it.cells, [&](Cell cell) { return grid[cell] % 2 == remainder; });
              },
          .draw =
              [](const Constraint& it, Canvas& canvas) {
                constexpr Canvas::Pen pen{"none", 0, Canvas::shading};
                for (const Point middle : canvas.centres(it.cells)) {
                  remainder == 1 ? canvas.disc(middle, 0.38, "#0003", pen)
                                 : canvas.square(middle, 0.36, "#0003", pen);
                }
              }};
}

inline constexpr Rule odd = with_parity<1>("Odd", "A grey disc holds an odd digit.");
inline constexpr Rule even = with_parity<0>("Even", "A grey square holds an even digit.");

}  // namespace dlx::sudoku::rules
