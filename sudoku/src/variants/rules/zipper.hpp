// Any two cells that are equally far from the middle of a line have the same sum. A middle cell holds it.
#pragma once

#include "variants/lines.hpp"

namespace dlx::sudoku::rules {

inline std::vector<CellList> mirrored_pairs(const Constraint& it, const Rules& /*rules*/) {
  const CellList& cells = it.cells;
  std::vector<CellList> pairs;
  for (std::size_t front = 0; front < cells.size() / 2; ++front) {
    pairs.push_back({cells[front], cells[cells.size() - 1 - front]});
  }
  if (cells.size() % 2 == 1) pairs.push_back({cells[cells.size() / 2]});
  return pairs;
}

inline void draw_zipper(const Constraint& it, Canvas& canvas) {
  constexpr Canvas::Pen pen{"#ffb0c8", 0.17};
  canvas.line(canvas.centres(it.cells), pen);
  canvas.disc(canvas.between(it.cells[(it.cells.size() - 1) / 2], it.cells[it.cells.size() / 2]), 0.12,
              pen.colour, pen);
}

inline constexpr Rule zipper = equal_sums<mirrored_pairs>(
    "Zipper", "Digits equally far from the dot on a pink line have one sum, as has a digit on it.",
    draw_zipper);

}  // namespace dlx::sudoku::rules
