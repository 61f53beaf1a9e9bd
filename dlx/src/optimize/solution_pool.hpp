// The cheapest solutions found so far.
#pragma once

#include <algorithm>
#include <dlx/solver.hpp>
#include <numeric>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "model/model.hpp"
#include "util/int128.hpp"

namespace dlx {

/// Several searches may feed one pool, since a solution that is offered twice is kept once.
class SolutionPool {
 public:
  /// `how_many` is at least 1.
  SolutionPool(const Model& model, std::size_t how_many, const std::optional<Count>& below)
      : model_(model), how_many_(how_many), cutoff_(cost_of(model.usable)) {
    for (const Option option : model.usable) {
      if (step_ != 1) step_ = std::gcd(step_, model.costs[option]);
    }
    step_ = std::max<Cost>(step_, 1);
    if (below) cut_off_at(to_int128(*below));
  }

  [[nodiscard]] bool has_costs() const { return has_costs_; }

  [[nodiscard]] Int128 cost_of(std::span<const Option> options) const {
    Int128 total = 0;
    for (const Option option : options) total += model_.costs[option];
    return total;
  }

  /// The options may be in any order.
  void offer(std::span<const Option> solution) {
    const Int128 cost = cost_of(solution);
    if (cost > cutoff_) return;
    Solution options(solution.begin(), solution.end());
    std::ranges::sort(options);
    best_.emplace(cost, std::move(options));
    if (best_.size() > how_many_) best_.erase(std::prev(best_.end()));
    if (best_.size() == how_many_) cut_off_at(best_.rbegin()->first);
  }

  /// The most that a solution can cost and still be taken. It never rises.
  [[nodiscard]] Int128 cutoff() const { return cutoff_; }

  /// Whether a cost limit or a full pool has lowered that.
  [[nodiscard]] bool has_cutoff() const { return has_cutoff_; }

  /// Rounds a bound up to a multiple of the costs' greatest common divisor.
  [[nodiscard]] Int128 round_up(Int128 bound) const { return (bound + step_ - 1) / step_ * step_; }

  [[nodiscard]] std::optional<Int128> least() const {
    return best_.empty() ? std::nullopt : std::optional(best_.begin()->first);
  }

  /// The pool must not be empty.
  [[nodiscard]] const Solution& cheapest() const { return best_.begin()->second; }

  /// Cheapest first.
  [[nodiscard]] std::vector<PricedSolution> solutions() const {
    std::vector<PricedSolution> solutions;
    solutions.reserve(best_.size());
    for (const auto& [cost, options] : best_) solutions.push_back({to_count(cost), options});
    return solutions;
  }

 private:
  void cut_off_at(Int128 ceiling) {
    cutoff_ = std::min(cutoff_, round_up(ceiling) - step_);
    has_cutoff_ = true;
  }

  const Model& model_;
  std::size_t how_many_;
  Cost step_ = 0;  ///< Divides every cost.
  Int128 cutoff_;
  bool has_costs_ = cutoff_ > 0;
  bool has_cutoff_ = false;
  std::set<std::pair<Int128, Solution>> best_;
};

}  // namespace dlx
