// Any three cells in a row on a line hold a low, a middle and a high digit.
#pragma once

#include "variants/lines.hpp"

namespace dlx::sudoku::rules {

/// Gives the third that a digit is in. There are as many low digits as high ones.
inline auto thirds(int size) {
  return [size, low = (size + 1) / 3](int digit) { return (digit > low) + (digit > size - low); };
}

inline constexpr Rule entropic{
    .name = "Entropic",
    .takes = Takes::cells,
    .caption = "Any three cells in a row on an orange line hold a low, a middle and a high digit.",
    .model =
        [](const Constraint& it, Primitives& primitives) {
          cycle_classes(it.cells, 3, thirds(primitives.rules.size()), primitives);
        },
    .holds = [](const Constraint& it, const Rules& rules,
                GridView grid) { return classes_differ(it.cells, 3, thirds(rules.size()), grid); },
    .draw =
        [](const Constraint& it, Canvas& canvas) {
          canvas.line(canvas.centres(it.cells), {"#ffbe7a", 0.17});
        }};

}  // namespace dlx::sudoku::rules
