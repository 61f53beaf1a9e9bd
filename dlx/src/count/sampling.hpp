// Random sampling: of solutions, and of paths through the search tree.
#pragma once

#include <cstdint>
#include <dlx/solver.hpp>
#include <functional>
#include <vector>

#include "search/context.hpp"

namespace dlx {

/// Draws solutions of `whole` uniformly. The calls of `solver` count as work of `context`, and share its
/// limits.
std::vector<Solution> draw_samples(Solver& solver, const Subproblem& whole, std::size_t how_many,
                                   std::uint64_t seed, SearchContext& context);

/// Estimates the size of the search that `search` runs on `context`. The search first runs normally for a
/// short while, so that the probes see the failure weights and engines that a whole search would. If it
/// finishes in that time, the figures are exact.
Estimate estimate_search(const std::function<void()>& search, SearchContext& context, std::size_t probes);

}  // namespace dlx
