// Random full grids, from which the generator removes clues.
#pragma once

#include <dlx/sudoku/solver.hpp>
#include <functional>
#include <span>

#include "core/random.hpp"

namespace dlx::sudoku {

/// Overwrites a grid with a random one that obeys the rules. Returns false if time ran out or a stop was
/// requested. Throws std::runtime_error if the rules allow no grid, or a fixed amount of work finds none.
using GridFiller = std::function<bool(Random&, std::span<Digit>)>;

/// A grid depends only on the rules and the random numbers, whichever engine the options name.
/// `options` must outlive the filler.
GridFiller make_grid_filler(const Rules& rules, const SolverOptions& options);

}  // namespace dlx::sudoku
