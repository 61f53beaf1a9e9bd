// Branch and bound for the cheapest solutions.
#pragma once

#include <optional>
#include <vector>

#include "optimize/solution_pool.hpp"
#include "optimize/dual_ascent.hpp"
#include "optimize/lp_tree.hpp"
#include "search/progress_estimate.hpp"
#include "search/context.hpp"

namespace dlx {

/// Two searches take turns, and fill one shortlist. The engine's is quick at each node, and this guide cuts
/// it off by taxes. A BoundTree is slow at each node, but may need very few. Each is complete, so the first
/// to finish ends both, and the one that looks set to do so gets most of the time.
class Cheapest final : public Guide {
 public:
  /// Becomes the guide of `run`, which searches `part`. `how_many` is at least 1, and `watch` may be empty.
  Cheapest(const Model& model, const Subproblem& part, std::size_t how_many,
           const std::optional<Count>& below, const Solver::Watcher& watch, Run& run);

  /// For a search that asks more of a solution than the model does. The tree finds solutions by itself.
  void do_without_tree() { tree_is_sound_ = false; }

  /// Considers a solution. Returns false once no better one can exist.
  bool offer(Run& run, SolutionView solution);

  /// Cheapest first.
  [[nodiscard]] std::vector<PricedSolution> best() const { return shortlist_.solutions(); }

  /// No other solution costs less.
  [[nodiscard]] Count bound() const;

  Selection select(Run& run, std::uint32_t children) override;

  /// Throws Concluded if the tree finishes.
  void tick(Run& run) override;

 private:
  /// Of each 16 cycles.
  enum Share : Cycles { none = 0, little = 1, some = 4, half = 8, most = 15, all = 16 };

  [[nodiscard]] Share tree_share(const Run& run) const;
  void give_tree_its_turn(Run& run);
  void grow_tree(Run& run);
  void show_standing(const Run& run);

  const Model& model_;
  const Subproblem& part_;
  const Solver::Watcher& watch_;
  Shortlist shortlist_;
  Taxes taxes_;
  bool prepaid_ = false;
  Odometer odometer_;
  int first_nodes_left_ = 12;  ///< The odometer sees these, even if nothing can be cut off yet.

  std::optional<BoundTree> tree_;
  bool tree_is_sound_ = true;
  bool in_tree_ = false;  ///< The tree's own work brings ticks too.
  Cycles credit_;         ///< The tree's. It starts in debt, so that short searches pay nothing.
  Cycles turn_ended_ = 0;
  Cycles shown_at_ = 0;
};

}  // namespace dlx
