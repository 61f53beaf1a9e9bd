#include "optimize/node_evaluator.hpp"

#include <algorithm>
#include <cmath>

#include "optimize/blockers.hpp"
#include "optimize/cliques.hpp"
#include "optimize/rounding.hpp"

namespace dlx {
namespace {

constexpr int sweeps_in_a_round = 25;

/// After a change to the program, the prices have far to go.
constexpr double stiffening = 2.5;

}  // namespace

/// Each item's first price is the least share of a cost that it could bear, so that no margin is negative.
bool Evaluator::enter_root(const Position& root) {
  if (!node_.enter(root) || !node_.settle(run_)) return false;
  constexpr double unpriced = std::numeric_limits<double>::max();
  start_.prices.assign(rows_.size(), unpriced);
  for (const Option option : node_.position().live) {
    const auto items = model_.demands[option];
    if (items.empty()) continue;
    const double share = static_cast<double>(model_.costs[option]) / static_cast<double>(items.size());
    for (const Item item : items) start_.prices[item] = std::min(start_.prices[item], share);
  }
  double sum = 1;
  double priced = 1;
  for (double& price : start_.prices) {
    priced += price == unpriced ? 0 : 1;
    price = price == unpriced ? 0 : price;
    sum += price;
  }
  start_.stiffness = sum / priced / 2;
  return true;
}

Remainder& Evaluator::enter(const Relaxation::Start& start) {
  start_ = start;
  start_.stiffness *= stiffening;
  return node_;
}

bool Evaluator::load() {
  if (!node_.settle(run_)) return false;
  const Position& position = node_.position();
  if (node_.is_solution()) shortlist_.offer(position.chosen);
  if (position.live.empty()) return false;
  paid_ = shortlist_.cost_of(position.chosen);
  program_.load(node_, model_, run_);
  appraisal_.load(program_);
  relaxation_.load(program_, start_);
  return true;
}

bool Evaluator::appraise(Wide& bound) {
  appraisal_.appraise(relaxation_.prices(), run_);
  bound = std::max(bound, paid_ + appraisal_.bound());
  return bound <= shortlist_.allowed();
}

/// Precision is worth having only where it could end the node, or steer its branching.
bool Evaluator::has_converged(Precision precision) const {
  constexpr double usual_gap = 0.02;  // Stands in where the solutions in hand are poor.
  const double bound = appraisal_.rough_bound();
  const double estimate = relaxation_.estimate();
  const double gap = static_cast<double>(shortlist_.allowed() - paid_) - bound;
  if (relaxation_.worst_shortfall() > precision.shortfall) return false;
  return std::abs(estimate - bound) <= precision.doubt * std::min(gap, usual_gap * std::abs(estimate) + 1);
}

std::size_t Evaluator::count_decided() const {
  const Appraisal::Fixed leeway = appraisal_.leeway(shortlist_.allowed() - paid_);
  return static_cast<std::size_t>(
      std::ranges::count_if(appraisal_.margins().first(program_.options.size()),
                            [&](Appraisal::Fixed margin) { return std::abs(margin) > leeway; }));
}

/// Reduced-cost fixing. Returns false if the options that are needed conflict.
bool Evaluator::fix_decided() {
  const Appraisal::Fixed leeway = appraisal_.leeway(shortlist_.allowed() - paid_);
  const auto margins = appraisal_.margins();
  std::vector<Option> undecided;
  for (std::size_t column = 0; column < program_.options.size(); ++column) {
    const Option option = program_.options[column];
    if (std::abs(margins[column]) <= leeway) undecided.push_back(option);
    if (margins[column] < -leeway && !node_.choose(option)) return false;
  }
  node_.keep_only(std::move(undecided));
  return true;
}

Position Evaluator::survivors() const {
  const Appraisal::Fixed leeway = appraisal_.leeway(shortlist_.allowed() - paid_);
  Position position{node_.position().chosen, {}};
  for (std::size_t column = 0; column < program_.options.size(); ++column) {
    if (appraisal_.margins()[column] <= leeway) position.live.push_back(program_.options[column]);
  }
  return position;
}

void Evaluator::offer_rounded() {
  const std::optional<Solution> rounded =
      round_levels(model_, node_.position().chosen, program_, relaxation_.levels(), rounded_, run_);
  if (rounded) shortlist_.offer(*rounded);
}

bool Evaluator::evaluate(Wide& bound, Precision precision) {
  if (!load() || !appraise(bound)) return false;
  for (int round = 1;; ++round) {
    relaxation_.focus(appraisal_, run_);
    relaxation_.sweep(sweeps_in_a_round, run_);
    if (!appraise(bound)) return false;
    const bool done = round >= precision.rounds || has_converged(precision);
    if (done) {
      offer_rounded();
      if (bound > shortlist_.allowed()) return false;
    } else {
      relaxation_.tune();
    }
    // A few decided options do not repay loading the program again.
    if (count_decided() * 4 > program_.options.size()) {
      relaxation_.save(start_);
      if (!fix_decided() || !load() || !appraise(bound)) return false;
    }
    if (done) break;
  }
  relaxation_.save(start_);
  relaxation_.focus(appraisal_, run_);
  return true;
}

bool Evaluator::tighten() {
  const Table<Option> cliques =
      overfull_cliques(model_, program_, relaxation_.levels(), appraisal_.margins(), run_);
  const std::vector<bool> blockers = find_blockers(model_, node_, run_);
  node_.drop_if([&](Option option) { return blockers[option]; });
  if (cliques.size() == 0 && node_.position().live.size() == program_.options.size()) return false;
  rows_.add(cliques);
  run_.spend(4 * program_.pass_cycles());
  start_.stiffness *= stiffening;
  return true;
}

}  // namespace dlx
