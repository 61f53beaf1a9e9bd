// Counts a problem's factors one by one, and multiplies.
#pragma once

#include <functional>

#include "count/components.hpp"

namespace dlx {

/// `factors` are those of `part`. Each gets a solver of its own, with these `options` and the limits of
/// `run`. But one that is most of the whole goes to `count_whole`, with the others pinned to one solution,
/// since that search has a memo which outlasts this call.
Count count_by_factors(Factors& factors, const Subproblem& part, const SolverOptions& options, Run& run,
                       const std::function<Count(const Subproblem&)>& count_whole);

}  // namespace dlx
