// Branch and bound for the cheapest solutions.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "search/context.hpp"

namespace dlx {

/// The arguments of `Solver::cheapest`.
struct CheapestGoal {
  const Subproblem& part;
  std::size_t how_many;  ///< At least 1.
  const std::optional<Count>& below;
  const Solver::Watcher& watch;  ///< It may be empty.
  bool has_sums;                 ///< Only the engine knows them, so the LP tree cannot be used.
};

/// `search(visit)` must run the engine on `context`, and pass each solution to `visit`.
std::vector<PricedSolution> find_cheapest(const Model& model, const CheapestGoal& goal,
                                          SearchContext& context,
                                          const std::function<void(const Solver::Visitor&)>& search);

}  // namespace dlx
