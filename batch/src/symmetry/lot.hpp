// The lot that a canonical form draws in `dlx split`. Users' splits rest on it, so it never changes.
#pragma once

#include <cmath>
#include <cstdint>
#include <dlx/sudoku/grid.hpp>

namespace dlx::batch {

/// One step of SplitMix64, by Steele, Lea and Flood.
constexpr std::uint64_t split_mix(std::uint64_t bits) {
  bits += 0x9E3779B97F4A7C15;
  bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
  return bits ^ bits >> 31;
}

/// At least 0 and below 1. It has 53 bits, so no machine rounds it.
inline double lot_of(sudoku::GridView form, std::uint64_t seed) {
  std::uint64_t bits = split_mix(seed);
  for (const sudoku::Digit digit : form) bits = split_mix(bits + digit);
  return std::ldexp(static_cast<double>(bits >> 11), -53);
}

}  // namespace dlx::batch
