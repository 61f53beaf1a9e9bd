// Branch and bound for the cheapest solutions.
#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <vector>

#include "optimize/dual_ascent.hpp"
#include "optimize/lp_tree.hpp"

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

inline Position root_position(const Model& model, const Subproblem& part) {
  std::vector<bool> decided(model.uses.size());
  for (const Option option : part.excluded) decided[option] = true;
  for (const Option option : part.forced) decided[option] = true;
  Position root{part.forced, model.usable};
  std::erase_if(root.live, [&](Option option) { return decided[option]; });
  return root;
}

/// Estimates how much of a depth-first search is done, by assuming that a node's children are of equal size.
/// It must be told of the first few nodes below the root. Missing any other node only makes the estimate low.
class ProgressEstimate {
 public:
  /// The search has reached this node, and will try `children` of its children.
  void note(std::span<const Option> chosen, std::uint32_t children) {
    const auto shared = static_cast<std::size_t>(std::ranges::mismatch(chosen, latest_).in1 - chosen.begin());
    for (; !path_.empty() && path_.back().depth > shared; path_.pop_back()) {
      done_ = std::max(done_, path_.back().end);
    }
    latest_.assign(chosen.begin(), chosen.end());
    const double size = path_.empty() ? 1 : path_.back().child_size;
    if (!path_.empty()) done_ = std::min(done_, path_.back().end - size);
    path_.push_back({chosen.size(), done_ + size, size / std::max(children, 1U)});
  }

  /// From 0 to 1.
  [[nodiscard]] double fraction_done() const { return done_; }

 private:
  struct Level {
    std::size_t depth;  ///< In chosen options.
    double end;         ///< The fraction that is done once its subtree is complete.
    double child_size;
  };

  std::vector<Level> path_;
  std::vector<Option> latest_;
  double done_ = 0;
};

/// Two searches take turns and fill one solution pool. The engine's search is quick at each node, and this
/// hook prunes it by dual ascent. The LP tree is slow at each node, but may need very few. Each is complete,
/// so the first to finish ends both. The one that seems nearer to finishing gets most of the time.
class CheapestSearch final : public SearchHook {
 public:
  CheapestSearch(const Model& model, const CheapestTask& task, SearchContext& context)
      : model_(model),
        task_(task),
        context_(context),
        pool_(model, task.how_many, task.below),
        dual_ascent_(model),
        tree_budget_(-static_cast<Ticks>(100'000 + 20 * model.uses.value_count())) {}

  /// Cheapest first.
  std::vector<PricedSolution> run() try {
    if (task_.below || find_first()) prove();
    return pool_.solutions();
  } catch (const Interrupted& interrupted) {
    throw Interrupted(interrupted.cause(), pool_.solutions(), bound());
  }

  Selection select(SearchContext& /*context*/, std::uint32_t children) override {
    if (!is_proving_) return portfolio_->select(context_, children);
    const Position& position = context_.position;
    if (pool_.has_cutoff()) {
      context_.spend(static_cast<Ticks>(200 + 30 * position.live.size() + 10 * model_.items.size()));
      if (!dual_ascent_.may_meet_cutoff(position, pool_.cutoff())) children = 0;
      // Excluding only a few options would not repay expanding the node again.
      if (children != 0 && dual_ascent_.useless().size() * 8 >= position.live.size()) {
        return {0, children, dual_ascent_.useless()};
      }
    } else {
      context_.hook_enabled = --first_nodes_left_ > 0;
    }
    progress_.note(position.chosen, children);
    return {0, children};
  }

  [[nodiscard]] bool allows_restarts() const override { return !is_proving_; }

  /// Throws SearchFinished once the current search of the engine has nothing left to find.
  void poll(SearchContext& /*context*/, Ticks elapsed) override {
    if (task_.watch) report_progress();
    if (std::exchange(in_turn_, true)) return;  // A turn's own work causes polls too.
    if (portfolio_ != nullptr) elapsed += context_.measure([&] { portfolio_->poll(context_, elapsed); });
    const Share share = tree_share();
    tree_budget_.grant(elapsed * share / (all - share));
    tree_budget_.take_turn([&] { return tree_share() != none; },
                           [&] { return context_.measure([&] { grow_tree(); }); });
    in_turn_ = false;
  }

 private:
  /// The LP tree's share of the work, in sixteenths.
  enum Share : Ticks { none = 0, little = 1, some = 4, half = 8, most = 15, all = 16 };

  /// Runs the plain search, with its portfolio, until it or the LP tree has a solution. Returns false if the
  /// pool is then final.
  bool find_first() {
    const Solver::Visitor take_first = [&](SolutionView solution) {
      pool_.offer(solution);
      return false;
    };
    task_.prepare(take_first, true);
    portfolio_ = context_.hook;
    context_.set_hook(*this, false);
    task_.search();
    return pool_.least() && pool_.cutoff() >= 0 && !(tree_ && tree_->is_finished());
  }

  void prove() {
    const Solver::Visitor take = [&](SolutionView solution) {
      pool_.offer(solution);
      context_.hook_enabled |= pool_.has_cutoff();
      return pool_.cutoff() >= 0;
    };
    task_.prepare(take, false);
    portfolio_ = nullptr;
    in_turn_ = false;
    is_proving_ = true;
    if (pool_.least()) ++context_.solutions;  // So no time goes into proving that there is none.
    context_.limit = SearchContext::no_limit;
    context_.set_hook(*this, true);
    task_.search();
  }

  /// No other solution costs less.
  [[nodiscard]] Count bound() const {
    return tree_ ? to_count(pool_.round_up(std::min(tree_->bound(), pool_.cutoff() + 1))) : 0;
  }

  [[nodiscard]] Share tree_share() const {
    constexpr Ticks time_for_a_dive = 200'000;  // For each use of an item.
    if (task_.has_sums || !pool_.has_costs() || (tree_ && !tree_->can_step())) return none;
    if (!pool_.has_cutoff()) {
      return context_.spent() < time_for_a_dive * static_cast<Ticks>(model_.uses.value_count()) ? half : some;
    }
    const bool converging = tree_ && tree_->is_converging();
    if (progress_.fraction_done() > 1.0 / 30) return converging ? half : little;
    return progress_.fraction_done() > 1.0 / 3000 && !converging ? half : most;
  }

  void grow_tree() {
    if (tree_) {
      tree_->step();
    } else {
      tree_.emplace(model_, root_position(model_, task_.part), pool_, context_);
    }
    if (tree_->is_finished()) throw SearchFinished();
    if (!has_duals_ && !tree_->item_duals().empty()) {
      dual_ascent_.set_duals(tree_->item_duals());
      has_duals_ = true;
    }
    if (pool_.least() && !is_proving_) throw SearchFinished();
    context_.hook_enabled |= is_proving_ && pool_.has_cutoff();
  }

  void report_progress() {
    constexpr Ticks interval = 5'000'000;
    constexpr Ticks work_before_judging = 1'000'000'000;
    if (context_.spent() - reported_at_ < interval) return;
    reported_at_ = context_.spent();
    const Share share = tree_share();
    Standing standing{
        .bound = bound(),
        .bound_is_weak = share < half && context_.spent() > work_before_judging * share + 50 * interval};
    if (const std::optional<Int128> least = pool_.least()) {
      standing.best = to_count(*least);
      standing.bound = std::min(standing.bound, *standing.best);
    }
    if (!task_.watch(standing)) throw Interrupted(Interrupted::Cause::stop);
  }

  const Model& model_;
  const CheapestTask& task_;
  SearchContext& context_;
  SolutionPool pool_;
  DualAscent dual_ascent_;
  bool has_duals_ = false;
  ProgressEstimate progress_;
  int first_nodes_left_ = 12;  ///< The progress estimate needs to see these, even if none can be pruned.
  std::optional<LpTree> tree_;
  EffortBudget tree_budget_;
  Ticks reported_at_ = 0;
  SearchHook* portfolio_ = nullptr;  ///< While the plain search runs, if it has one.
  bool is_proving_ = false;
  bool in_turn_ = false;
};

}  // namespace dlx
