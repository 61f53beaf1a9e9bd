// An order of the cells, digits and houses that depends only on the puzzle's structure, not on how it was
// written down. The length of a branching chain depends on which statement is followed first. So chains
// follow this order, and equivalent puzzles get the same rating.
#pragma once

#include <cstdint>
#include <vector>

#include "rate/board.hpp"

namespace dlx::sudoku::rate {

class CanonicalOrder {
 public:
  void derive(const Board& board);

  [[nodiscard]] std::span<const Cell> cells() const { return cells_; }
  [[nodiscard]] int digit(int rank) const { return first(digits_[rank]); }
  [[nodiscard]] Mask ranks_of(Mask digits) const {
    return where([&](int rank) { return (digits_[rank] & digits) != 0; });
  }

  /// The box comes first.
  [[nodiscard]] std::span<const int> houses_of(Cell cell) const { return houses_of_[cell]; }

 private:
  using Key = std::uint64_t;

  void refine(const Board& board);
  std::size_t sort_cells();
  void sort_the_rest(const Geometry& geometry);

  std::vector<Key> cell_keys_;
  std::vector<Key> house_keys_;
  std::array<Key, max_size> digit_keys_{};

  std::vector<Cell> cells_;
  Masks digits_{};  ///< In order, each as a mask of one bit.
  std::vector<std::vector<int>> houses_of_;
};

}  // namespace dlx::sudoku::rate
