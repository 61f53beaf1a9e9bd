// Branch and bound for the cheapest solutions.
#pragma once

#include <optional>
#include <vector>

#include "optimize/dual_ascent.hpp"
#include "optimize/lp_tree.hpp"
#include "optimize/solution_pool.hpp"
#include "search/context.hpp"
#include "search/progress_estimate.hpp"

namespace dlx {

/// Two searches take turns and fill one solution pool. The engine's search is quick at each node, and this
/// hook prunes it by dual ascent. The LP tree is slow at each node, but may need very few. Each is complete,
/// so the first to finish ends both. The one that seems nearer to finishing gets most of the time.
class CheapestSearch final : public SearchHook {
 public:
  /// Becomes the hook of `context`, which searches `part`. `how_many` is at least 1, and `watch` may be
  /// empty.
  CheapestSearch(const Model& model, const Subproblem& part, std::size_t how_many,
                 const std::optional<Count>& below, const Solver::Watcher& watch, SearchContext& context);

  /// For a search with constraints that the model lacks, such as sums. The LP tree would ignore them.
  void disable_lp_tree() { tree_enabled_ = false; }

  /// Considers a solution. Returns false once no better one can exist.
  bool offer(SearchContext& context, SolutionView solution);

  /// Cheapest first.
  [[nodiscard]] std::vector<PricedSolution> best() const { return pool_.solutions(); }

  /// No other solution costs less.
  [[nodiscard]] Count bound() const;

  Selection select(SearchContext& context, std::uint32_t children) override;

  /// Throws SearchFinished if the LP tree finishes.
  void poll(SearchContext& context, Ticks elapsed) override;

 private:
  /// The LP tree's share of the work, in sixteenths.
  enum Share : Ticks { none = 0, little = 1, some = 4, half = 8, most = 15, all = 16 };

  [[nodiscard]] Share tree_share(const SearchContext& context) const;
  void grow_tree(SearchContext& context);
  void report_progress(const SearchContext& context);

  const Model& model_;
  const Subproblem& part_;
  const Solver::Watcher& watch_;
  SolutionPool pool_;
  DualAscent dual_ascent_;
  bool has_duals_ = false;
  ProgressEstimate progress_;
  int first_nodes_left_ = 12;  ///< The progress estimate needs to see these, even if none can be pruned.

  std::optional<LpTree> tree_;
  bool tree_enabled_ = true;
  EffortBudget tree_budget_;
  Ticks reported_at_ = 0;
};

}  // namespace dlx
