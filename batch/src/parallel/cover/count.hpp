// Counts solutions on a pool of solvers, with a state that can be saved and resumed.
#pragma once

#include <chrono>
#include <cstdint>
#include <dlx/detail/counting.hpp>
#include <functional>
#include <optional>
#include <vector>

#include "parallel/cover/solver_pool.hpp"

namespace dlx::batch {

/// A term that is yet to be counted. It is estimated to be 1/`denominator` of the whole work.
struct PendingCount {
  detail::Term term;
  std::uint64_t denominator = 1;
};

/// The whole count is `counted` plus the counts of `pending`.
struct CountState {
  Count counted;
  std::vector<PendingCount> pending;
};

/// How a count is saved and resumed. It is saved at the start, at intervals, when interrupted, and at the
/// end.
struct CountStorage {
  std::optional<CountState> saved{};
  std::function<void(const CountState&)> save{};
  std::chrono::duration<double> save_every = std::chrono::seconds(1);
};

Count count_in_parallel(SolverPool& pool, CountStorage storage = {});

/// Returns the pool's count of solutions, or of their classes if its options ask for that. Then it also sets
/// `symmetries`.
Count count_solutions_or_classes(SolverPool& pool, CountStorage storage, Count& symmetries);

/// Counts all of a problem that comes from the pool's, on this many of its threads.
Count count_related(SolverPool& pool, const Problem& problem, std::size_t threads);

}  // namespace dlx::batch
