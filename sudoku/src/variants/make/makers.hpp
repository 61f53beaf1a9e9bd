// The rules that are made afresh for each puzzle.
#pragma once

#include <dlx/sudoku/solver.hpp>

#include "core/deadline.hpp"
#include "core/random.hpp"

namespace dlx::sudoku {

// Each returns nothing if time ran out or a stop was requested.

/// `rules` with connected regions in place of any boxes, such that some grid obeys them.
/// Throws std::runtime_error if a fixed amount of work finds none.
std::optional<Rules> make_regions(const Rules& rules, Random& random, const Deadline& deadline);

/// `rules` with cages that cover the grid and make `solution` the only solution, even with no givens.
std::optional<Rules> make_cages(const Rules& rules, GridView solution, Random& random,
                                const Deadline& deadline);

}  // namespace dlx::sudoku
