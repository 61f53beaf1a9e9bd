// Random choices that are the same on every machine, which those of the standard library are not.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <utility>

namespace dlx::sudoku {

/// Hashes 64 bits. Different inputs give different results.
constexpr std::uint64_t mix(std::uint64_t bits) {
  bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
  return bits ^ bits >> 31;
}

/// SplitMix64, by Steele, Lea and Flood. Each seed has many numbered streams.
class Random {
 public:
  Random() = default;
  Random(std::uint64_t seed, std::uint64_t stream) : state_(mix(mix(seed + step) + stream)) {}

  /// From 0 to `bound` - 1. Bounds are far below 2^32, so the bias is negligible.
  std::size_t below(std::size_t bound) { return (mix(state_ += step) >> 32) * bound >> 32; }

  template <class Range>
  void shuffle(Range&& range) {
    for (std::size_t size = std::size(range); size > 1; --size) {
      std::swap(range[size - 1], range[below(size)]);
    }
  }

 private:
  static constexpr std::uint64_t step = 0x9E3779B97F4A7C15;

  std::uint64_t state_ = 0;
};

}  // namespace dlx::sudoku
