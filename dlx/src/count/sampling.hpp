// Draws solutions uniformly, by numbering them all and finding those with random numbers.
#pragma once

#include <cstdint>
#include <dlx/solver.hpp>
#include <vector>

#include "search/context.hpp"

namespace dlx {

/// The calls of `solver` count as the work of `run`, and share its limits.
std::vector<Solution> draw_samples(Solver& solver, const Subproblem& whole, std::size_t how_many,
                                   std::uint64_t seed, Run& run);

}  // namespace dlx
