// Full grids that a quarter turn only relabels. They have a quarter of the unknowns, which brings the
// largest windoku within reach of a search.
#pragma once

#include <dlx/solver.hpp>
#include <optional>

#include "core/random.hpp"

namespace dlx::sudoku {

/// A random one, as a solution of `model`, which is that of an empty grid of this size. Nothing if there is
/// none, though there may be other grids. Throws dlx::Interrupted.
std::optional<Solution> find_turned_grid(const Problem& model, Option size, const Limits& limits,
                                         Random& random);

}  // namespace dlx::sudoku
