// Exports one puzzle as a self-contained exact-cover problem.
#pragma once

#include <dlx/problem.hpp>
#include <dlx/sudoku/grid.hpp>
#include <dlx/sudoku/rules.hpp>

namespace dlx::sudoku {

/// The problem whose solutions are those of puzzle `index`. It has an item for each cell (`r1c2`), then one
/// for each digit of each row (`r1d7`), column (`c2d7`), box or region (`b1d7`) and house of the variant
/// (`v1d7`). A given has one option; a blank has one for each digit that no given or exclusion rules out.
/// Constraints add items (`x1`), some with colours, and options after those of the cells. Names and colours
/// are short enough for Knuth's programs.
/// Throws std::invalid_argument if there is no such puzzle, it does not fit the rules, or sums would take
/// more than 2,000,000 options.
Problem to_exact_cover(const Puzzles& puzzles, std::size_t index, const Rules& rules = Rules());

}  // namespace dlx::sudoku
