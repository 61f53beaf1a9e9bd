// The guard on puzzles that callers of the library hand in.
#pragma once

#include <dlx/sudoku/grid.hpp>
#include <dlx/sudoku/rules.hpp>

namespace dlx::sudoku {

/// Throws std::invalid_argument unless every cell, digit and exclusion fits `rules`.
void validate(const Puzzles& puzzles, const Rules& rules);

}  // namespace dlx::sudoku
