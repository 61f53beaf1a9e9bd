// Estimates the size of a search from random paths through its tree.
#pragma once

#include <dlx/solver.hpp>
#include <functional>
#include <random>

#include "engines/sparse/counters.hpp"

namespace dlx {

/// Estimates the size of the search that `search` runs on `context`. The search first runs normally for a
/// short while, so that the probes see the failure weights and engines that a whole search would. If it
/// finishes in that time, the figures are exact.
Estimate estimate_search(const std::function<void()>& search, SearchContext& context, std::size_t probes);

/// One path's estimate of the nodes below the state of `counters`, to which they return. It needs no engine,
/// so it can run while one is searching. The path ends once the estimate is beyond any search.
double probe_nodes(Counters& counters, std::minstd_rand& random, SearchContext& context);

}  // namespace dlx
