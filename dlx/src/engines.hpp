// The engines that a solver can use.
#pragma once

#include <bit>
#include <memory>

#include "run.hpp"

namespace dlx {

std::unique_ptr<Engine> make_links_engine(const Model& model);

// The sparse and bitset searches are compiled twice. Both builds take exactly the same steps.
std::unique_ptr<Engine> make_portable_engine(const Model& model, Search search);

/// Nothing unless the processor has AVX2, POPCNT and BMI2.
std::unique_ptr<Engine> make_avx2_engine(const Model& model, Search search);

/// Moves the bits of `word` that lie under `mask` to the low end, as BMI2's PEXT does.
[[gnu::always_inline]] inline std::uint64_t extract_bits(std::uint64_t word, std::uint64_t mask) {
  std::uint64_t packed = 0;
  for (word &= mask; word != 0; word &= word - 1) {
    packed |= std::uint64_t{1} << std::popcount(mask & (word - 1) & ~word);
  }
  return packed;
}

}  // namespace dlx
