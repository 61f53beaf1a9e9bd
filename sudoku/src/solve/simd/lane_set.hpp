// A set of vector lanes, for the scalar code that serves them one by one.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <dlx/sudoku/batch_size.hpp>

namespace dlx::sudoku::simd {

inline constexpr int max_lanes = simd_batch_size.least;

struct LaneSet {
  alignas(64) std::array<std::uint64_t, max_lanes / 64> words{};

  void insert(int lane) { words[lane / 64U] |= std::uint64_t{1} << lane % 64U; }
  void erase(int lane) { words[lane / 64U] &= ~(std::uint64_t{1} << lane % 64U); }
  [[nodiscard]] bool contains(int lane) const { return (words[lane / 64U] >> lane % 64U & 1) != 0; }

  /// Visits the lanes that were in the set at the call; `visit` may change the set.
  template <class Visitor>
  void for_each(Visitor visit) const {
    int first_lane = 0;
    for (std::uint64_t word : std::array(words)) {
      for (; word != 0; word &= word - 1) visit(first_lane + std::countr_zero(word));
      first_lane += 64;
    }
  }
};

}  // namespace dlx::sudoku::simd
