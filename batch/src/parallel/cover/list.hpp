// Lists solutions on a pool of solvers.
#pragma once

#include "parallel/cover/solver_pool.hpp"

namespace dlx::batch {

/// Says whether a solution is to be listed. Any number of threads may call it at once.
using SolutionFilter = std::function<bool(SolutionView)>;

/// Returns the number of calls of `visit`.
std::uint64_t list_in_parallel(SolverPool& pool, const Solver::Visitor& visit,
                               const SolutionFilter& is_wanted);

}  // namespace dlx::batch
