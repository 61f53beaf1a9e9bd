// Branch and bound on linear programs, in short steps.
#pragma once

#include <algorithm>
#include <cmath>
#include <map>
#include <memory>
#include <utility>

#include "optimize/branching.hpp"
#include "optimize/primal_heuristics.hpp"

namespace dlx {

/// It solves the root's linear program, strengthens it, and then branches. It takes the open node with the
/// least bound, and dives from it while that looks promising. Primal heuristics take turns with the
/// branching.
class LpTree {
 public:
  LpTree(const Model& model, const Position& root, SolutionPool& pool, SearchContext& context)
      : model_(model), pool_(pool), context_(context), evaluator_(model, pool, context) {
    if (evaluator_.enter_root(root)) current_ = OpenNode{};
  }

  /// A lower bound on every solution that the pool would take and has not been offered.
  [[nodiscard]] Int128 bound() const {
    if (!current_) return beyond_any_cost;
    const Int128 least = open_.empty() ? current_->bound : std::min(current_->bound, open_.begin()->first);
    return heuristics_ ? std::max(least, heuristics_->bound()) : least;
  }

  /// Whether the pool is final.
  [[nodiscard]] bool is_finished() const { return bound() > pool_.cutoff(); }

  /// Whether the gap is small, or branching has closed a good part of it.
  [[nodiscard]] bool is_converging() const {
    const Int128 gap = pool_.cutoff() - bound();
    return 25 * gap < pool_.cutoff() || (heuristics_ && 2 * (bound() - root_bound_) > gap);
  }

  /// False once its open nodes would take too much memory.
  [[nodiscard]] bool can_step() const { return open_bytes() < 2 * best_first_bytes; }

  void step() {
    if (!current_) return;
    if (heuristics_) return branch_or_improve();
    is_root_solved_ ? strengthen_root(current_->bound) : solve_root(current_->bound);
  }

  /// The root's dual for each item; empty until they have converged.
  [[nodiscard]] const std::vector<double>& item_duals() const { return item_duals_; }

 private:
  /// Above this, it searches depth first, which closes nodes before it opens more.
  static constexpr std::size_t best_first_bytes = 128 << 20;

  /// A node that has been evaluated and divided.
  struct BranchedNode : EvaluatedNode {
    Brancher::Candidate candidate;
  };

  struct OpenNode {
    std::shared_ptr<const BranchedNode> parent;
    bool up = false;
    Int128 bound = 0;
  };

  void solve_root(Int128& bound) {
    constexpr int most_steps = 10;
    if (!evaluator_.evaluate(bound, NodeEvaluator::fine)) return take_open();
    if (!evaluator_.has_converged(NodeEvaluator::fine) && ++steps_in_stage_ < most_steps) return;
    item_duals_ = evaluator_.start().duals;
    is_root_solved_ = true;
    steps_in_stage_ = 0;
  }

  void strengthen_root(Int128& bound) {
    constexpr int most_steps = 12;
    constexpr double least_gain = 0.0003;
    const double before = evaluator_.estimate();
    if (!evaluator_.has_converged(NodeEvaluator::fine) || evaluator_.strengthen()) {
      if (!evaluator_.evaluate(bound, NodeEvaluator::fine)) return take_open();
    }
    const bool stalled = evaluator_.has_converged(NodeEvaluator::fine) &&
                         std::abs(evaluator_.estimate() - before) <= least_gain * before;
    if (!stalled && ++steps_in_stage_ < most_steps) return;
    root_bound_ = bound;
    heuristics_.emplace(model_, evaluator_, pool_, evaluator_.snapshot(bound), context_);
    divide(bound);
  }

  /// While branching leaves the estimate level, it only picks among ties, and the heuristics do that far
  /// faster. Their share fades as long as no better solution comes, since only branching can finish the
  /// proof.
  void branch_or_improve() {
    if (std::exchange(last_cutoff_, pool_.cutoff()) > pool_.cutoff()) improved_at_ = context_.spent();
    if (heuristics_budget_.has_ticks()) {
      return heuristics_budget_.charge(context_.measure([&] { heuristics_->step(); }));
    }
    const auto work = static_cast<double>(context_.measure([&] { explore(*current_); }));
    const double recency = static_cast<double>(improved_at_) / static_cast<double>(context_.spent());
    const double streak = level_rate_ * level_rate_ * level_rate_;
    const double share = 1.0 / 32 + (0.5 + 24 * recency) * streak * streak;
    heuristics_budget_.grant(static_cast<Ticks>(share * work));
  }

  void explore(OpenNode& child) {
    ++context_.statistics.nodes;
    const BranchedNode& parent = *child.parent;
    const double enough = static_cast<double>(pool_.cutoff()) - parent.estimate;
    const bool is_open = enter(child) && evaluator_.evaluate(child.bound, NodeEvaluator::rough);
    level_rate_ += ((is_open && evaluator_.is_level_with(parent) ? 1 : 0) - level_rate_) / 4;
    if (is_open) {
      brancher_.learn(parent.candidate, child.up, std::min(enough, evaluator_.estimate() - parent.estimate));
      return divide(child.bound);
    }
    if (pool_.has_cutoff()) brancher_.learn(parent.candidate, child.up, enough);
    take_open();
  }

  bool enter(const OpenNode& child) {
    NodeState& node = evaluator_.enter(*child.parent);
    const BranchDecision decision = child.parent->candidate.decision;
    const std::size_t live = node.position().live.size();
    node.drop_if([&](Option option) { return decision.drops(child.up, option, node.rows()); });
    context_.spend(static_cast<Ticks>(20 * live));
    if (!child.up || !decision.is_on_option()) return true;
    return node.position().live.size() < live && node.choose(decision.first);
  }

  void divide(Int128 bound) {
    ++context_.statistics.guesses;
    context_.spend(2000);
    const double enough = std::max(static_cast<double>(pool_.cutoff() - bound), 1.0);
    const Brancher::Candidate candidate = brancher_.choose(evaluator_, enough, context_);
    const auto parent =
        std::make_shared<const BranchedNode>(BranchedNode{evaluator_.snapshot(bound), candidate});
    const std::size_t bytes =
        400 + sizeof(Option) * (parent->position.live.size() + parent->position.chosen.size()) +
        sizeof(double) * (parent->start.duals.size() + 2 * parent->start.primals.size());
    node_bytes_ = node_bytes_ == 0 ? bytes : (63 * node_bytes_ + bytes) / 64;

    // The up branch decides more, so a dive ends sooner that way.
    const bool up = candidate.gains[1] <= 2 * candidate.gains[0];
    open_.emplace(bound, OpenNode{parent, !up, bound});
    current_ = {parent, up, bound};
    const Int128 least = open_.begin()->first;
    if (!pool_.has_cutoff() || 2 * (bound - least) <= pool_.cutoff() - least) return;
    open_.emplace(bound, *current_);
    take_open();
  }

  /// A child's bound is never below its parent's, so taking the greatest bound is a depth-first search, which
  /// saves memory.
  void take_open() {
    open_.erase(open_.upper_bound(pool_.cutoff()), open_.end());
    current_.reset();
    if (open_.empty()) return;
    current_ = std::move(
        open_.extract(open_bytes() < best_first_bytes ? open_.begin() : std::prev(open_.end())).mapped());
  }

  [[nodiscard]] std::size_t open_bytes() const { return open_.size() * node_bytes_; }

  const Model& model_;
  SolutionPool& pool_;
  SearchContext& context_;
  NodeEvaluator evaluator_;
  Brancher brancher_;
  std::optional<PrimalHeuristics> heuristics_;  ///< Once the root has been divided.
  EffortBudget heuristics_budget_;
  Int128 last_cutoff_ = beyond_any_cost;
  Ticks improved_at_ = 0;    ///< When the cutoff last fell.
  double level_rate_ = 0.2;  ///< The share of recent children whose estimate was level with their parent's.
  bool is_root_solved_ = false;
  int steps_in_stage_ = 0;
  std::vector<double> item_duals_;
  Int128 root_bound_ = 0;

  std::optional<OpenNode> current_;
  std::multimap<Int128, OpenNode> open_;
  std::size_t node_bytes_ = 0;  ///< A running mean.
};

}  // namespace dlx
