// The guard on grids whose symmetry is asked for.
#pragma once

#include <algorithm>
#include <dlx/sudoku/grid.hpp>
#include <stdexcept>

namespace dlx::sudoku {

inline void require_classic(GridView grid) {
  Digit highest = blank;
  for (const Digit digit : grid) highest = std::max(highest, digit);
  if (grid.size() != 81 || highest > 9) throw std::invalid_argument("symmetry needs a classic 9x9 grid");
}

}  // namespace dlx::sudoku
