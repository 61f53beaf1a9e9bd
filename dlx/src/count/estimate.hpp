// Knuth's estimate of a search tree (1975): along a random path, each node stands for as many nodes as
// the product of the branch counts above it.
#pragma once

#include <functional>

#include "search/context.hpp"

namespace dlx {

/// `search` runs the search once, on `run`. It is first allowed a short stretch of real work, so that the
/// probes meet the weights and structures that a whole search would. If that ends it, the figures are exact.
Estimate estimate_search(const std::function<void()>& search, Run& run, std::size_t probes);

}  // namespace dlx
