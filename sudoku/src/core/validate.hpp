// Checks the grids and puzzles that callers of the library pass in.
#pragma once

#include <cstdint>
#include <dlx/sudoku/grid.hpp>
#include <dlx/sudoku/puzzle_view.hpp>
#include <dlx/sudoku/rules.hpp>

namespace dlx::sudoku {

/// Throws std::invalid_argument, with a message for users, unless a grid may have that size.
int checked_size(std::int64_t size);

/// Throws std::invalid_argument unless the grid has `size` rows and no higher digit.
void validate(GridView grid, int size);

/// Throws std::invalid_argument unless every cell, digit and exclusion fits `rules`.
void validate(const Puzzles& puzzles, const Rules& rules);

/// One puzzle of a batch. Throws std::invalid_argument unless it exists and fits the rules.
PuzzleView checked_puzzle(const Puzzles& puzzles, std::size_t index, const Rules& rules);

}  // namespace dlx::sudoku
