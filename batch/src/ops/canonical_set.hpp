// An exact set of canonical forms, at about 50 bytes each.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <dlx/sudoku/rules.hpp>
#include <vector>

namespace dlx::batch::ops {

/// A whole grid, with each row as a number of up to nine decimal digits. That leaves two spare bits in each
/// row; those of the first two rows hold the shape of the boxes.
using PackedGrid = std::array<std::uint32_t, 9>;

PackedGrid pack(sudoku::GridView grid, sudoku::BoxShape box);

class CanonicalSet {
 public:
  [[nodiscard]] std::size_t size() const { return grids_.size(); }

  /// Forms are numbered from 0 in the order of their first insertion. Returns this one's number.
  std::size_t insert(const PackedGrid& canonical);

 private:
  /// The slot that refers to `canonical`, or else the empty one where it belongs.
  std::uint64_t& slot_for(const PackedGrid& canonical, std::uint64_t hash);
  void grow();

  std::deque<PackedGrid> grids_;  ///< Unlike a vector, it never holds two copies as it grows.

  /// Open addressing. A slot is 0, or holds the high bits of a form's hash and its number plus one. The hash
  /// bits only save comparisons: forms are equal only if all their digits are.
  std::vector<std::uint64_t> slots_ = std::vector<std::uint64_t>(1024);
};

}  // namespace dlx::batch::ops
