#include "cheapest.hpp"

#include <algorithm>
#include <tuple>

namespace dlx {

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
  run.spend(static_cast<Cycles>(50 * run.position.live.size() + 5 * needs_.size()));
  return {0, lower_bound(run.position) < *ceiling_ ? children : 0};
}

/// Each item in turn claims a part of its live options' costs, and no part is claimed twice. A solution
/// pays, for each item, at least the smallest claims that meet its need. These are Knuth's taxes, levied
/// afresh at every node.
Count Cheapest::lower_bound(const Position& position) {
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
  Count bound = cost_of(position.chosen);
  for (Item item = 0; item < needs_.size(); ++item) {
    if (needs_[item] == 0) continue;
    if (live_of_[item].size() < needs_[item]) return *ceiling_;
    charge(live_of_[item], needs_[item], bound);
  }
  return bound;
}

void Cheapest::charge(std::span<const Option> options, std::uint32_t need, Count& bound) {
  sorted_.clear();
  for (const Option option : options) sorted_.push_back(residuals_[option]);
  std::partial_sort(sorted_.begin(), sorted_.begin() + need, sorted_.end());
  for (std::uint32_t i = 0; i < need; ++i) bound += sorted_[i];
  for (const Option option : options) residuals_[option] -= std::min(residuals_[option], sorted_[need - 1]);
}

}  // namespace dlx
