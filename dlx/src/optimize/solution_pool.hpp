// The cheapest solutions found so far.
#pragma once

#include <dlx/solver.hpp>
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
  SolutionPool(const Model& model, std::size_t how_many, const std::optional<Count>& below);

  [[nodiscard]] bool has_costs() const { return has_costs_; }
  [[nodiscard]] Int128 cost_of(std::span<const Option> options) const;

  /// The options may be in any order.
  void offer(std::span<const Option> solution);

  /// The most that a solution can cost and still be taken. It never rises.
  [[nodiscard]] Int128 cutoff() const { return cutoff_; }

  /// Whether a cost limit or a full pool has lowered that.
  [[nodiscard]] bool has_cutoff() const { return has_cutoff_; }

  /// Rounds a bound up to a multiple of the costs' greatest common divisor.
  [[nodiscard]] Int128 round_up(Int128 bound) const { return (bound + step_ - 1) / step_ * step_; }

  [[nodiscard]] std::optional<Int128> least() const;

  /// Cheapest first.
  [[nodiscard]] std::vector<PricedSolution> solutions() const;

 private:
  void cut_off_at(Int128 ceiling);

  const Model& model_;
  std::size_t how_many_;
  Cost step_ = 0;  ///< Divides every cost.
  Int128 cutoff_;
  bool has_costs_ = cutoff_ > 0;
  bool has_cutoff_ = false;
  std::set<std::pair<Int128, Solution>> best_;
};

}  // namespace dlx
