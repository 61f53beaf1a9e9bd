#include "optimize/node_evaluator.hpp"

#include <algorithm>
#include <cmath>

#include "optimize/strengthen.hpp"

namespace dlx {
namespace {

constexpr int sweeps_in_a_round = 25;

/// After a change to the program the duals have far to move, so the penalty is raised by this factor.
constexpr double penalty_increase = 2.5;

/// As a share of the estimate. It stands in for the real gap while the known solutions are poor.
constexpr double usual_gap = 0.02;

/// Removes options whose items the others cover often enough, the latest first. The first `kept` stay.
void drop_needless(const Model& model, Solution& solution, std::size_t kept) {
  std::vector<std::uint32_t> covers(model.items.size());
  for (const Option option : solution) {
    for (const Item item : model.required_items[option]) ++covers[item];
  }
  const auto is_spare = [&](Item item) { return covers[item] > model.bounds[item].min; };
  for (std::size_t place = solution.size(); place-- > kept;) {
    const auto items = model.required_items[solution[place]];
    if (!std::ranges::all_of(items, is_spare)) continue;
    for (const Item item : items) --covers[item];
    solution[place] = solution.back();
    solution.pop_back();
  }
}

}  // namespace

/// Each item's first dual is the least cost per item among its options, so that no reduced cost is negative.
bool NodeEvaluator::enter_root(const Position& root) {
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

NodeState& NodeEvaluator::enter(const LpSolver::WarmStart& start) {
  start_ = start;
  start_.penalty *= penalty_increase;
  return node_;
}

bool NodeEvaluator::load() {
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

bool NodeEvaluator::update_bound(Int128& bound) {
  lagrangian_.update_bound(lp_solver_.duals(), context_);
  bound = std::max(bound, chosen_cost_ + lagrangian_.bound());
  return bound <= pool_.cutoff();
}

/// More precision is useful only where it could prune the node, or change its branching.
bool NodeEvaluator::has_converged(Precision precision) const {
  const double bound = lagrangian_.rough_bound();
  const double estimate = lp_solver_.estimate();
  const double gap = static_cast<double>(pool_.cutoff() - chosen_cost_) - bound;
  if (lp_solver_.max_residual() > precision.residual) return false;
  return std::abs(estimate - bound) <= precision.error * std::min(gap, usual_gap * std::abs(estimate) + 1);
}

bool NodeEvaluator::is_level_with(const EvaluatedNode& parent) const {
  const auto gap = static_cast<double>(pool_.cutoff() + 1 - parent.bound);
  return estimate() - parent.estimate <= 0.01 * std::min(gap, usual_gap * parent.estimate + 1);
}

std::size_t NodeEvaluator::count_decided() const {
  const LagrangianBound::Fixed gap = lagrangian_.gap_to(pool_.cutoff() - chosen_cost_);
  return static_cast<std::size_t>(std::ranges::count_if(
      lagrangian_.reduced_costs().first(program_.options.size()),
      [&](LagrangianBound::Fixed reduced_cost) { return std::abs(reduced_cost) > gap; }));
}

/// Reduced-cost fixing. Returns false if the options that are needed conflict.
bool NodeEvaluator::fix_decided() {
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

EvaluatedNode NodeEvaluator::snapshot(Int128 bound) const {
  const LagrangianBound::Fixed gap = lagrangian_.gap_to(pool_.cutoff() - chosen_cost_);
  Position position{node_.position().chosen, {}};
  for (std::size_t column = 0; column < program_.options.size(); ++column) {
    if (lagrangian_.reduced_costs()[column] <= gap) position.live.push_back(program_.options[column]);
  }
  return {std::move(position), start_, bound, estimate()};
}

/// A rounding heuristic. It adds to the chosen options those in use that fit and meet a need, largest value
/// first. If that gives a solution, it removes the options that later ones made needless, and offers the
/// rest.
void NodeEvaluator::offer_rounded() {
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
  drop_needless(model_, solution, chosen.size());
  pool_.offer(solution);
}

bool NodeEvaluator::evaluate(Int128& bound, Precision precision) {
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

std::optional<EvaluatedNode> NodeEvaluator::evaluate_child(const EvaluatedNode& parent,
                                                           std::span<const Option> wanted,
                                                           std::span<const Option> unwanted,
                                                           Precision precision) {
  enter(parent.start).enter(parent.position);
  std::vector<bool> is_live(model_.uses.size());
  for (const Option option : parent.position.live) is_live[option] = true;
  for (const Option option : unwanted) is_live[option] = false;
  for (const Option option : wanted) {
    if (is_live[option]) node_.choose(option);
    is_live[option] = false;
  }
  node_.drop_if([&](Option option) { return !is_live[option]; });
  context_.spend(static_cast<Ticks>(20 * parent.position.live.size() + 30 * node_.position().chosen.size()));
  Int128 bound = parent.bound;
  if (!evaluate(bound, precision)) return std::nullopt;
  return snapshot(bound);
}

bool NodeEvaluator::strengthen() {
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

}  // namespace dlx
