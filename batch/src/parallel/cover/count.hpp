// Counts solutions on a pool of solvers, with a state that can be saved and resumed.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "parallel/cover/solver_pool.hpp"

namespace dlx::batch {

/// A subproblem that is yet to be counted. It is estimated to be 1/`denominator` of the whole work.
struct PendingCount {
  Subproblem subproblem;
  std::uint64_t denominator = 1;
};

/// The whole count is `counted` plus the counts of `pending`.
struct CountState {
  Count counted;
  std::vector<PendingCount> pending;
};

using SaveCount = std::function<void(const CountState&)>;

Count count_in_parallel(SolverPool& pool);

/// Resumes from `saved`, if there is one. Saves at the start, at intervals, when interrupted, and at the end.
Count resume_count(SolverPool& pool, std::optional<CountState> saved, const SaveCount& save,
                   std::chrono::duration<double> save_every);

}  // namespace dlx::batch
