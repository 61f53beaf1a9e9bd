// A count on every thread, and the state from which it can go on.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "parallel/cover/solver_pool.hpp"

namespace dlx::batch {

/// A subproblem that is reckoned to be one part in `parts` of the whole count.
struct Share {
  Subproblem part;
  std::uint64_t parts = 1;
};

/// The whole count is `counted` plus the counts of `pending`.
struct CountState {
  Count counted;
  std::vector<Share> pending;
};

using SaveCount = std::function<void(const CountState&)>;

Count count_in_parallel(Crew& crew);

/// Goes on from `saved`, if there is one. Saves at the start, at intervals, when interrupted, and at the end.
Count resume_count(Crew& crew, std::optional<CountState> saved, const SaveCount& save,
                   std::chrono::duration<double> save_every);

std::vector<PricedSolution> cheapest_in_parallel(Crew& crew, std::size_t how_many);
std::uint64_t list_in_parallel(Crew& crew, const Solver::Visitor& visit);

}  // namespace dlx::batch
