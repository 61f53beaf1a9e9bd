// Random numbers that are the same on every platform.
#pragma once

#include <cstddef>
#include <cstdint>
#include <dlx/problem.hpp>
#include <numeric>
#include <utility>
#include <vector>

namespace dlx::problems {

/// Linear congruential, since the standard distributions differ between libraries.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  std::size_t below(std::size_t bound) {
    state_ = state_ * 6364136223846793005 + 1442695040888963407;
    return (state_ >> 33) % bound;
  }

 private:
  std::uint64_t state_;
};

inline std::vector<Item> random_order(std::size_t size, Random& random) {
  std::vector<Item> order(size);
  std::iota(order.begin(), order.end(), 0);
  for (std::size_t i = 1; i < size; ++i) std::swap(order[i], order[random.below(i + 1)]);
  return order;
}

}  // namespace dlx::problems
