// Failure-weighted branching, after Boussemart, Hemery, Lecoutre and Sais (2004).
#pragma once

#include <algorithm>
#include <dlx/problem.hpp>
#include <vector>

namespace dlx {

/// An item's weight is one more than the dead ends that it has caused. A search branches on the item
/// whose number of branches, times its `discount`, is least.
class Weights {
 public:
  explicit Weights(std::size_t items) : discounts_(items, 1) {}

  /// For each item, one over its weight.
  [[nodiscard]] const float* discounts() const { return discounts_.data(); }

  void blame(Item item) { discounts_[item] /= 1 + discounts_[item]; }
  void forget() { std::fill(discounts_.begin(), discounts_.end(), 1.0F); }

 private:
  std::vector<float> discounts_;
};

}  // namespace dlx
