#include "guides/cheapest.hpp"

#include <algorithm>
#include <tuple>

namespace dlx {
namespace {

/// A lower bound stays one if it is cut short.
Cost saturating_sum(Cost a, Cost b) { return a + std::min(b, std::numeric_limits<Cost>::max() - a); }

}  // namespace

bool Cheapest::Candidate::operator<(const Candidate& other) const {
  return std::tie(solution.cost, arrival) < std::tie(other.solution.cost, other.arrival);
}

Cheapest::Cheapest(const Model& model, std::size_t how_many, std::optional<Count> below, Run& run)
    : model_(model),
      how_many_(how_many),
      ceiling_(std::move(below)),
      needs_(model.items.size()),
      residuals_(model.uses.size()) {
  run.guide = this;
  run.attentive = ceiling_.has_value();
}

Count Cheapest::cost_of(std::span<const Option> options) const {
  Count total;
  for (const Option option : options) total += model_.costs[option];
  return total;
}

bool Cheapest::offer(Run& run, SolutionView solution) {
  Count cost = cost_of(solution);
  if (ceiling_ && cost >= *ceiling_) return true;
  if (best_.size() == how_many_) {
    std::pop_heap(best_.begin(), best_.end());
    best_.pop_back();
  }
  best_.push_back({{std::move(cost), {solution.begin(), solution.end()}}, run.solutions});
  std::push_heap(best_.begin(), best_.end());
  if (best_.size() < how_many_) return true;
  ceiling_ = best_.front().solution.cost;
  run.attentive = true;
  return *ceiling_ != 0;
}

std::vector<PricedSolution> Cheapest::take_best() {
  std::sort_heap(best_.begin(), best_.end());
  std::vector<PricedSolution> solutions;
  solutions.reserve(best_.size());
  for (Candidate& candidate : best_) solutions.push_back(std::move(candidate.solution));
  return solutions;
}

Selection Cheapest::select(Run& run, std::uint32_t children) {
  const Position& position = run.position;
  run.spend(static_cast<Cycles>(50 * position.live.size() + 5 * needs_.size()));
  const std::optional<Cost> further = lower_bound(position);
  if (!further) return {};
  const Count bound = cost_of(position.chosen) += *further;
  if (bound >= *ceiling_) return {};

  // An option adds its residual to the bound. A few such options do not repay a fresh look at the node.
  const std::optional<Cost> ceiling = ceiling_->to_uint64();
  if (!ceiling) return {0, children};
  const Cost gap = *ceiling - *bound.to_uint64();
  useless_.clear();
  for (const Option option : position.live) {
    if (residuals_[option] >= gap) useless_.push_back(option);
  }
  if (useless_.size() * 8 < position.live.size()) useless_.clear();
  return {0, children, useless_};
}

/// Each item in turn claims a part of its live options' costs, and no part is claimed twice. A solution
/// pays, for each item, at least the smallest claims that meet its need. These are Knuth's taxes, levied
/// afresh at every node. Nothing if a need cannot be met.
std::optional<Cost> Cheapest::lower_bound(const Position& position) {
  for (Item item = 0; item < needs_.size(); ++item) needs_[item] = model_.bounds[item].min;
  for (const Option option : position.chosen) {
    for (const Item item : model_.demands[option]) needs_[item] -= needs_[item] > 0 ? 1 : 0;
  }
  for (const Option option : position.live) residuals_[option] = model_.costs[option];
  live_of_.group(needs_.size(), [&](auto put) {
    for (const Option option : position.live) {
      for (const Item item : model_.demands[option]) put(item, option);
    }
  });
  Cost bound = 0;
  for (Item item = 0; item < needs_.size(); ++item) {
    if (needs_[item] == 0) continue;
    if (live_of_[item].size() < needs_[item]) return std::nullopt;
    bound = saturating_sum(bound, levy(live_of_[item], needs_[item]));
  }
  return bound;
}

Cost Cheapest::levy(std::span<const Option> options, std::uint32_t need) {
  Cost claim = std::numeric_limits<Cost>::max();
  Cost total = 0;
  if (need == 1) {
    for (const Option option : options) claim = std::min(claim, residuals_[option]);
    total = claim;
  } else {
    sorted_.clear();
    for (const Option option : options) sorted_.push_back(residuals_[option]);
    std::nth_element(sorted_.begin(), sorted_.begin() + need - 1, sorted_.end());
    claim = sorted_[need - 1];
    total = std::accumulate(sorted_.begin(), sorted_.begin() + need, Cost{0}, saturating_sum);
  }
  if (claim == 0) return 0;
  for (const Option option : options) residuals_[option] -= std::min(residuals_[option], claim);
  return total;
}

}  // namespace dlx
