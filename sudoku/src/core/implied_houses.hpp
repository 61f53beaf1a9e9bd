// Sets of cells that hold every digit once, though no rule says so.
#pragma once

#include <dlx/sudoku/rules.hpp>
#include <vector>

namespace dlx::sudoku {

/// Houses that follow from those of the rules, but are not among them. A search that knows them finds the
/// same solutions with fewer guesses. If the rules turn out to allow no grid, the result is one empty house.
std::vector<std::vector<Cell>> implied_houses(const Rules& rules);

}  // namespace dlx::sudoku
