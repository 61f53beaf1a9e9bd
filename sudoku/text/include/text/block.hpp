// A vector of sixteen bytes, which every 64-bit processor can handle in one instruction.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>

namespace dlx::sudoku::text {

using Block = std::uint8_t __attribute__((vector_size(16)));

/// What comparing blocks gives: each byte is all ones or all zeros.
using BlockMask = decltype(Block{} == 1);

inline Block load_block(const void* bytes) {
  Block block;
  std::memcpy(&block, bytes, sizeof block);
  return block;
}

inline void store_block(Block block, void* bytes) { std::memcpy(bytes, &block, sizeof block); }

inline bool any(BlockMask mask) {
  std::array<std::uint64_t, 2> halves{};
  std::memcpy(halves.data(), &mask, sizeof mask);
  return (halves[0] | halves[1]) != 0;
}

}  // namespace dlx::sudoku::text
