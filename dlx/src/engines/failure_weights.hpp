// Failure-weighted branching, after Boussemart, Hemery, Lecoutre and Sais (2004).
#pragma once

#include <algorithm>
#include <dlx/problem.hpp>
#include <vector>

namespace dlx {

/// An item's weight is one more than the number of dead ends that it has caused. A search branches on the
/// item whose number of branches, divided by its weight, is least.
class FailureWeights {
 public:
  explicit FailureWeights(std::size_t items) : inverse_weights_(items, 1) {}

  /// For each item, one over its weight.
  [[nodiscard]] const float* inverse_weights() const { return inverse_weights_.data(); }

  void bump(Item item) { inverse_weights_[item] /= 1 + inverse_weights_[item]; }
  void forget() { std::fill(inverse_weights_.begin(), inverse_weights_.end(), 1.0F); }

 private:
  std::vector<float> inverse_weights_;
};

}  // namespace dlx
