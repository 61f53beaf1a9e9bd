// The guard on grids that are to be taken up to symmetry.
#pragma once

#include <dlx/sudoku/symmetry.hpp>
#include <stdexcept>

#include "core/validate.hpp"

namespace dlx::sudoku {

inline void validate(GridView grid, BoxShape box) {
  if (!has_forms(box)) throw std::invalid_argument("only 4x4, 6x6 and 9x9 grids can be taken up to symmetry");
  validate(grid, box.rows * box.columns);
}

}  // namespace dlx::sudoku
