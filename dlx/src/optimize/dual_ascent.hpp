// A lower bound that takes only a few passes over a node's live options.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <span>
#include <vector>

#include "model/model.hpp"
#include "util/int128.hpp"

namespace dlx {

/// Dual ascent, from scratch at every node. Each item in turn takes the same amount off the remaining cost of
/// all its live options: as much as it can without making one negative. Every solution pays that amount, so
/// the amounts add up to a lower bound. An item that needs n options takes the n-th smallest remaining cost,
/// or all that an option has left, and adds the n smallest to the bound.
class DualAscent {
 public:
  explicit DualAscent(const Model& model)
      : model_(model),
        reduced_costs_(model.costs),
        needs_(model.items.size()),
        remaining_costs_(model.uses.size()) {
    std::uint32_t start = 0;
    for (Item item = 0; item < model.items.size(); ++item) {
      starts_.push_back(start);
      if (model.bounds[item].min > 0) start += static_cast<std::uint32_t>(model.options_of[item].size());
    }
    affordable_.resize(start);
  }

  /// Starts from the duals of a linear program. Every solution covers an item with an exact multiplicity
  /// equally often, so its dual can move from the options' costs into a constant. Any duals give valid
  /// bounds, and good ones give high bounds.
  void set_duals(std::span<const double> item_duals) {
    constexpr double max_dual = 0x1p70;
    places_ = std::ranges::all_of(model_.costs, [](Cost cost) { return cost >> 48 == 0; }) ? 8 : 0;
    const auto is_exact = [&](Item item) { return model_.bounds[item].min == model_.bounds[item].max; };
    std::vector<Int128> duals(model_.items.size());
    for (Item item = 0; item < std::min(duals.size(), item_duals.size()); ++item) {
      const double dual = std::ldexp(item_duals[item], places_);
      if (is_exact(item) && std::abs(dual) < max_dual) duals[item] = static_cast<Int128>(dual);
    }
    const auto reduced_cost_of = [&](Option option) {
      Int128 reduced_cost = Int128{model_.costs[option]} << places_;
      for (const Item item : model_.required_items[option]) reduced_cost -= duals[item];
      return reduced_cost;
    };
    // No reduced cost may be negative. Lowering a dual only raises the other options' reduced costs.
    for (const Option option : model_.usable) {
      Int128 excess = -reduced_cost_of(option);
      for (const Item item : model_.required_items[option]) {
        const Int128 cut = std::max<Int128>(std::min(excess, duals[item]), 0);
        duals[item] -= cut;
        excess -= cut;
      }
    }
    for (const Option option : model_.usable) reduced_costs_[option] = saturated(reduced_cost_of(option));
    base_cost_ = 0;
    for (Item item = 0; item < duals.size(); ++item) base_cost_ += duals[item] * model_.bounds[item].min;
  }

  /// Whether the node may hold a solution that costs at most `cutoff`.
  bool may_meet_cutoff(const Position& position, Int128 cutoff) {
    Int128 gap = (cutoff << places_) - base_cost_;
    for (const Option option : position.chosen) gap -= reduced_costs_[option];
    if (gap < 0) return false;
    for (Item item = 0; item < needs_.size(); ++item) needs_[item] = model_.bounds[item].min;
    for (const Option option : position.chosen) {
      for (const Item item : model_.required_items[option]) needs_[item] -= needs_[item] > 0 ? 1 : 0;
    }

    ends_ = starts_;
    const Cost most = saturated(gap);
    for (const Option option : position.live) {
      remaining_costs_[option] = reduced_costs_[option];
      if (reduced_costs_[option] > most) continue;
      for (const Item item : model_.required_items[option]) affordable_[ends_[item]++] = option;
    }
    for (Item item = 0; item < needs_.size(); ++item) {
      if (needs_[item] == 0) continue;
      if (ends_[item] - starts_[item] < needs_[item]) return false;
      gap -= raise_dual({affordable_.data() + starts_[item], affordable_.data() + ends_[item]}, needs_[item]);
      if (gap < 0) return false;
    }

    // Taking an option would raise the bound by its remaining cost.
    const Cost left = saturated(gap);
    useless_.clear();
    for (const Option option : position.live) {
      if (remaining_costs_[option] > left) useless_.push_back(option);
    }
    return true;
  }

  /// After `may_meet_cutoff` returned true: the node's live options that no such solution has.
  [[nodiscard]] std::span<const Option> useless() const { return useless_; }

 private:
  /// A lower bound is still valid if it is reduced to fit.
  static Cost saturated(Int128 amount) {
    return static_cast<Cost>(std::min<Int128>(amount, std::numeric_limits<Cost>::max()));
  }

  Int128 raise_dual(std::span<const Option> options, std::uint32_t need) {
    Cost amount = std::numeric_limits<Cost>::max();
    Int128 total = 0;
    if (need == 1) {
      for (const Option option : options) amount = std::min(amount, remaining_costs_[option]);
      total = amount;
    } else {
      sorted_.clear();
      for (const Option option : options) sorted_.push_back(remaining_costs_[option]);
      std::nth_element(sorted_.begin(), sorted_.begin() + need - 1, sorted_.end());
      amount = sorted_[need - 1];
      total = std::accumulate(sorted_.begin(), sorted_.begin() + need, total);
    }
    if (amount == 0) return 0;
    for (const Option option : options) {
      remaining_costs_[option] -= std::min(remaining_costs_[option], amount);
    }
    return total;
  }

  const Model& model_;

  // A solution's cost, with `places_` binary places, is at least `base_cost_` plus its options'
  // `reduced_costs_`.
  int places_ = 0;
  Int128 base_cost_ = 0;
  std::vector<Cost> reduced_costs_;

  // Scratch space for `may_meet_cutoff`.
  std::vector<std::uint32_t> needs_;
  std::vector<Cost> remaining_costs_;
  std::vector<Cost> sorted_;
  std::vector<Option> affordable_;  ///< Each item's, in a stretch with room for all its options.
  std::vector<std::uint32_t> starts_;
  std::vector<std::uint32_t> ends_;
  std::vector<Option> useless_;
};

}  // namespace dlx
