// Counts the cells of a grid.
#pragma once

#include <dlx/sudoku/grid.hpp>

namespace dlx::batch::ops {

inline std::size_t count_blanks(sudoku::GridView grid) {
  std::uint16_t blanks = 0;  // A 16-bit sum vectorises better.
  for (const sudoku::Digit digit : grid) blanks += digit == sudoku::blank ? 1 : 0;
  return blanks;
}

inline std::size_t count_clues(sudoku::GridView grid) { return grid.size() - count_blanks(grid); }

}  // namespace dlx::batch::ops
