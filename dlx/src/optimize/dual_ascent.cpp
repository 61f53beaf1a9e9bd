#include "optimize/dual_ascent.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace dlx {
namespace {

/// A lower bound stays one if it is cut short.
Cost saturated(Wide amount) {
  return static_cast<Cost>(std::min<Wide>(amount, std::numeric_limits<Cost>::max()));
}

}  // namespace

Taxes::Taxes(const Model& model)
    : model_(model), charges_(model.costs), needs_(model.items.size()), residuals_(model.uses.size()) {
  std::uint32_t start = 0;
  for (Item item = 0; item < model.items.size(); ++item) {
    starts_.push_back(start);
    if (model.bounds[item].min > 0) start += static_cast<std::uint32_t>(model.options_of[item].size());
  }
  affordable_.resize(start);
}

void Taxes::prepay(std::span<const double> item_prices) {
  constexpr double max_price = 0x1p70;
  places_ = std::ranges::all_of(model_.costs, [](Cost cost) { return cost >> 48 == 0; }) ? 8 : 0;
  const auto is_exact = [&](Item item) { return model_.bounds[item].min == model_.bounds[item].max; };
  std::vector<Wide> prices(model_.items.size());
  for (Item item = 0; item < std::min(prices.size(), item_prices.size()); ++item) {
    const double price = std::ldexp(item_prices[item], places_);
    if (is_exact(item) && std::abs(price) < max_price) prices[item] = static_cast<Wide>(price);
  }
  const auto charge_of = [&](Option option) {
    Wide charge = Wide{model_.costs[option]} << places_;
    for (const Item item : model_.demands[option]) charge -= prices[item];
    return charge;
  };
  // No charge may be negative. Lowering a price only raises the others.
  for (const Option option : model_.usable) {
    Wide debt = -charge_of(option);
    for (const Item item : model_.demands[option]) {
      const Wide cut = std::max<Wide>(std::min(debt, prices[item]), 0);
      prices[item] -= cut;
      debt -= cut;
    }
  }
  for (const Option option : model_.usable) charges_[option] = saturated(charge_of(option));
  prepaid_ = 0;
  for (Item item = 0; item < prices.size(); ++item) prepaid_ += prices[item] * model_.bounds[item].min;
}

bool Taxes::admit(const Position& position, Wide allowed) {
  Wide budget = (allowed << places_) - prepaid_;
  for (const Option option : position.chosen) budget -= charges_[option];
  if (budget < 0) return false;
  for (Item item = 0; item < needs_.size(); ++item) needs_[item] = model_.bounds[item].min;
  for (const Option option : position.chosen) {
    for (const Item item : model_.demands[option]) needs_[item] -= needs_[item] > 0 ? 1 : 0;
  }

  ends_ = starts_;
  const Cost most = saturated(budget);
  for (const Option option : position.live) {
    residuals_[option] = charges_[option];
    if (charges_[option] > most) continue;
    for (const Item item : model_.demands[option]) affordable_[ends_[item]++] = option;
  }
  for (Item item = 0; item < needs_.size(); ++item) {
    if (needs_[item] == 0) continue;
    if (ends_[item] - starts_[item] < needs_[item]) return false;
    budget -= levy({affordable_.data() + starts_[item], affordable_.data() + ends_[item]}, needs_[item]);
    if (budget < 0) return false;
  }

  // An option adds its residual to the bound.
  const Cost left = saturated(budget);
  useless_.clear();
  for (const Option option : position.live) {
    if (residuals_[option] > left) useless_.push_back(option);
  }
  return true;
}

inline Wide Taxes::levy(std::span<const Option> options, std::uint32_t need) {
  Cost claim = std::numeric_limits<Cost>::max();
  Wide total = 0;
  if (need == 1) {
    for (const Option option : options) claim = std::min(claim, residuals_[option]);
    total = claim;
  } else {
    sorted_.clear();
    for (const Option option : options) sorted_.push_back(residuals_[option]);
    std::nth_element(sorted_.begin(), sorted_.begin() + need - 1, sorted_.end());
    claim = sorted_[need - 1];
    total = std::accumulate(sorted_.begin(), sorted_.begin() + need, total);
  }
  if (claim == 0) return 0;
  for (const Option option : options) residuals_[option] -= std::min(residuals_[option], claim);
  return total;
}

}  // namespace dlx
