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

/// Several searches may feed one list, since a solution that is offered twice is kept once.
class Shortlist {
 public:
  /// `how_many` is at least 1.
  Shortlist(const Model& model, std::size_t how_many, const std::optional<Count>& below);

  [[nodiscard]] bool has_costs() const { return has_costs_; }
  [[nodiscard]] Wide cost_of(std::span<const Option> options) const;

  /// The options may be in any order.
  void offer(std::span<const Option> solution);

  /// The most that a solution can cost and still be taken. It never rises.
  [[nodiscard]] Wide allowed() const { return allowed_; }

  /// Whether a limit or a full list has lowered that.
  [[nodiscard]] bool is_choosy() const { return choosy_; }

  /// The least cost that a solution can have, of those from `bound` up.
  [[nodiscard]] Wide round_up(Wide bound) const { return (bound + step_ - 1) / step_ * step_; }

  [[nodiscard]] std::optional<Wide> least() const;

  /// Cheapest first.
  [[nodiscard]] std::vector<PricedSolution> solutions() const;

 private:
  void allow_below(Wide ceiling);

  const Model& model_;
  std::size_t how_many_;
  Cost step_ = 0;  ///< Divides every cost.
  Wide allowed_;
  bool has_costs_ = allowed_ > 0;
  bool choosy_ = false;
  std::set<std::pair<Wide, Solution>> best_;
};

}  // namespace dlx
