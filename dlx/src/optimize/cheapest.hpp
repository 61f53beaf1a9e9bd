// Branch and bound for the cheapest solutions.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "search/context.hpp"

namespace dlx {

/// The arguments of `Solver::cheapest`, and the solver's own search, which runs on the same context.
struct CheapestTask {
  const Subproblem& part;
  std::size_t how_many;  ///< At least 1.
  const std::optional<Count>& below;
  const Solver::Watcher& watch;  ///< It may be empty.
  bool has_sums;                 ///< The LP tree does not know them, so it cannot be used.

  /// Makes the next search pass each solution to `visit`, which must outlive it. If asked to, it also sets
  /// the context's hook to the portfolio, where the engine has one.
  std::function<void(const Solver::Visitor& visit, bool with_portfolio)> prepare;
  std::function<void()> search;
};

std::vector<PricedSolution> find_cheapest(const Model& model, SearchContext& context,
                                          const CheapestTask& task);

}  // namespace dlx
