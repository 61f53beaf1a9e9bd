// Bounds one node at a time by its linear program, and fixes the options that the bound decides.
#pragma once

#include <algorithm>
#include <cmath>

#include "optimize/lp_solver.hpp"
#include "optimize/solution_pool.hpp"
#include "optimize/strengthen.hpp"

namespace dlx {

/// A node that its linear program has not pruned, with all that its children start from.
struct EvaluatedNode {
  Position position{};  ///< Without the options that its bound rules out.
  LpSolver::WarmStart start{};
  Int128 bound = 0;
  double estimate = 0;  ///< Of the program's least cost.
};

class NodeEvaluator {
 public:
  /// When to stop improving the duals.
  struct Precision {
    int rounds;       ///< The most rounds of sweeps.
    double residual;  ///< The largest residual of any constraint.
    double error;     ///< Between the bound and the estimate, as a share of the gap to the cutoff.
  };
  static constexpr Precision fine{12, 0.05, 0.01};
  static constexpr Precision rough{8, 0.15, 0.2};

  NodeEvaluator(const Model& model, SolutionPool& pool, SearchContext& context)
      : model_(model),
        pool_(pool),
        context_(context),
        rows_(model),
        lp_solver_(model, LpSolver::Multipliers::updated) {}

  /// Returns false if it plainly has no solution. Each item's first dual is the least cost per item among its
  /// options, so that no reduced cost is negative.
  bool enter_root(const Position& root) {
    if (!node_.enter(root) || !node_.propagate(context_)) return false;
    constexpr double unset = std::numeric_limits<double>::max();
    start_.duals.assign(rows_.size(), unset);
    for (const Option option : node_.position().live) {
      const auto items = model_.required_items[option];
      if (items.empty()) continue;
      const double share = static_cast<double>(model_.costs[option]) / static_cast<double>(items.size());
      for (const Item item : items) start_.duals[item] = std::min(start_.duals[item], share);
    }
    double sum = 1;
    double terms = 1;
    for (double& dual : start_.duals) {
      terms += dual == unset ? 0 : 1;
      dual = dual == unset ? 0 : dual;
      sum += dual;
    }
    start_.penalty = sum / terms / 2;
    return true;
  }

  /// Returns to `parent`, which the caller then changes into one of its children.
  NodeState& enter(const EvaluatedNode& parent) {
    start_ = parent.start;
    start_.penalty *= penalty_increase;
    node_.enter(parent.position);
    return node_;
  }

  /// Raises `bound`, and offers the pool the solutions that it meets. Returns false if the node can be
  /// pruned, because it holds no other solution that the pool would take. Otherwise the node has a live
  /// option.
  bool evaluate(Int128& bound, Precision precision) {
    if (!load() || !update_bound(bound)) return false;
    for (int round = 1;; ++round) {
      lp_solver_.choose_working_set(lagrangian_, context_);
      lp_solver_.sweep(sweeps_in_a_round, context_);
      if (!update_bound(bound)) return false;
      const bool done = round >= precision.rounds || has_converged(precision);
      if (done) {
        offer_rounded();
        if (bound > pool_.cutoff()) return false;
      } else {
        lp_solver_.adapt_penalty();
      }
      // Fixing only a few options would not repay loading the program again.
      if (count_decided() * 4 > program_.options.size()) {
        lp_solver_.save(start_);
        if (!fix_decided() || !load() || !update_bound(bound)) return false;
      }
      if (done) break;
    }
    lp_solver_.save(start_);
    lp_solver_.choose_working_set(lagrangian_, context_);
    return true;
  }

  /// The same for a child of `parent`, which chooses each of `wanted` that is live and fits, and has none of
  /// `unwanted`. Returns nothing if the child can be pruned.
  std::optional<EvaluatedNode> evaluate_child(const EvaluatedNode& parent, std::span<const Option> wanted,
                                              std::span<const Option> unwanted, Precision precision) {
    enter(parent);
    std::vector<bool> is_live(model_.uses.size());
    for (const Option option : parent.position.live) is_live[option] = true;
    for (const Option option : unwanted) is_live[option] = false;
    for (const Option option : wanted) {
      if (is_live[option]) node_.choose(option);
      is_live[option] = false;
    }
    node_.drop_if([&](Option option) { return !is_live[option]; });
    context_.spend(
        static_cast<Ticks>(20 * parent.position.live.size() + 30 * node_.position().chosen.size()));
    Int128 bound = parent.bound;
    if (!evaluate(bound, precision)) return std::nullopt;
    return snapshot(bound);
  }

  // The rest is for a node that `evaluate` has not pruned.

  /// More precision is useful only where it could prune the node, or change its branching.
  [[nodiscard]] bool has_converged(Precision precision) const {
    const double bound = lagrangian_.rough_bound();
    const double estimate = lp_solver_.estimate();
    const double gap = static_cast<double>(pool_.cutoff() - chosen_cost_) - bound;
    if (lp_solver_.max_residual() > precision.residual) return false;
    return std::abs(estimate - bound) <= precision.error * std::min(gap, usual_gap * std::abs(estimate) + 1);
  }

  /// Whether the estimate has hardly risen since `parent`.
  [[nodiscard]] bool is_level_with(const EvaluatedNode& parent) const {
    const auto gap = static_cast<double>(pool_.cutoff() + 1 - parent.bound);
    return estimate() - parent.estimate <= 0.01 * std::min(gap, usual_gap * parent.estimate + 1);
  }

  /// Removes blocking options and adds clique cuts. If it returns true, the node must be evaluated again.
  bool strengthen() {
    const Table<Option> cliques =
        violated_cliques(model_, program_, lp_solver_.primals(), lagrangian_.reduced_costs(), context_);
    const std::vector<bool> blockers = find_blockers(model_, node_, context_);
    node_.drop_if([&](Option option) { return blockers[option]; });
    if (cliques.size() == 0 && node_.position().live.size() == program_.options.size()) return false;
    rows_.add(cliques);
    context_.spend(4 * program_.pass_ticks());
    start_.penalty *= penalty_increase;
    return true;
  }

  [[nodiscard]] EvaluatedNode snapshot(Int128 bound) const {
    const LagrangianBound::Fixed gap = lagrangian_.gap_to(pool_.cutoff() - chosen_cost_);
    Position position{node_.position().chosen, {}};
    for (std::size_t column = 0; column < program_.options.size(); ++column) {
      if (lagrangian_.reduced_costs()[column] <= gap) position.live.push_back(program_.options[column]);
    }
    return {std::move(position), start_, bound, estimate()};
  }

  [[nodiscard]] double estimate() const { return static_cast<double>(chosen_cost_) + lp_solver_.estimate(); }
  [[nodiscard]] const LpSolver::WarmStart& start() const { return start_; }
  [[nodiscard]] const NodeState& node() const { return node_; }
  [[nodiscard]] const LinearProgram& program() const { return program_; }
  LpSolver& lp_solver() { return lp_solver_; }

 private:
  static constexpr int sweeps_in_a_round = 25;

  /// After a change to the program the duals have far to move, so the penalty is raised by this factor.
  static constexpr double penalty_increase = 2.5;

  /// As a share of the estimate. It stands in for the real gap while the known solutions are poor.
  static constexpr double usual_gap = 0.02;

  bool load() {
    if (!node_.propagate(context_)) return false;
    const Position& position = node_.position();
    if (node_.is_solution()) pool_.offer(position.chosen);
    if (position.live.empty()) return false;
    chosen_cost_ = pool_.cost_of(position.chosen);
    program_.load(node_, model_, context_);
    lagrangian_.load(program_);
    lp_solver_.load(program_, start_);
    return true;
  }

  bool update_bound(Int128& bound) {
    lagrangian_.update_bound(lp_solver_.duals(), context_);
    bound = std::max(bound, chosen_cost_ + lagrangian_.bound());
    return bound <= pool_.cutoff();
  }

  [[nodiscard]] std::size_t count_decided() const {
    const LagrangianBound::Fixed gap = lagrangian_.gap_to(pool_.cutoff() - chosen_cost_);
    return static_cast<std::size_t>(std::ranges::count_if(
        lagrangian_.reduced_costs().first(program_.options.size()),
        [&](LagrangianBound::Fixed reduced_cost) { return std::abs(reduced_cost) > gap; }));
  }

  /// Reduced-cost fixing. Returns false if the options that are needed conflict.
  bool fix_decided() {
    const LagrangianBound::Fixed gap = lagrangian_.gap_to(pool_.cutoff() - chosen_cost_);
    const auto reduced_costs = lagrangian_.reduced_costs();
    std::vector<Option> undecided;
    for (std::size_t column = 0; column < program_.options.size(); ++column) {
      const Option option = program_.options[column];
      if (std::abs(reduced_costs[column]) <= gap) undecided.push_back(option);
      if (reduced_costs[column] < -gap && !node_.choose(option)) return false;
    }
    node_.keep_only(std::move(undecided));
    return true;
  }

  /// A rounding heuristic. It adds to the chosen options those in use that fit and meet a need, largest value
  /// first. If that gives a solution, it removes the options that later ones made needless, and offers the
  /// rest.
  void offer_rounded() {
    const std::vector<Option>& chosen = node_.position().chosen;
    const std::span<const double> primals = lp_solver_.primals();
    std::vector<std::pair<double, Option>> in_use;
    for (Column column = 0; column < program_.options.size(); ++column) {
      if (primals[column] > 0) in_use.emplace_back(-primals[column], program_.options[column]);
    }
    std::ranges::sort(in_use);
    context_.spend(static_cast<Ticks>(2 * primals.size() + 30 * chosen.size() + 100 * in_use.size()));

    rounded_.enter({chosen, {}});
    const auto is_unmet = [&](Item item) { return rounded_.need(item) > 0; };
    for (const auto& [rank, option] : in_use) {
      if (std::ranges::any_of(model_.required_items[option], is_unmet)) rounded_.choose(option);
    }
    if (!rounded_.is_solution()) return;
    Solution solution = rounded_.position().chosen;
    drop_needless(solution, chosen.size());
    pool_.offer(solution);
  }

  /// Removes options whose items the others cover often enough, the latest first. The first `kept` stay.
  void drop_needless(Solution& solution, std::size_t kept) const {
    std::vector<std::uint32_t> covers(model_.items.size());
    for (const Option option : solution) {
      for (const Item item : model_.required_items[option]) ++covers[item];
    }
    const auto is_spare = [&](Item item) { return covers[item] > model_.bounds[item].min; };
    for (std::size_t place = solution.size(); place-- > kept;) {
      const auto items = model_.required_items[solution[place]];
      if (!std::ranges::all_of(items, is_spare)) continue;
      for (const Item item : items) --covers[item];
      solution[place] = solution.back();
      solution.pop_back();
    }
  }

  const Model& model_;
  SolutionPool& pool_;
  SearchContext& context_;
  Rows rows_;
  NodeState node_{model_, rows_};
  NodeState rounded_{model_, rows_};
  LinearProgram program_;
  LagrangianBound lagrangian_;
  LpSolver lp_solver_;
  LpSolver::WarmStart start_;
  Int128 chosen_cost_ = 0;  ///< The cost of the node's chosen options.
};

}  // namespace dlx
