// Grids of digits, alone and in batches.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace dlx::sudoku {

/// From 1 to the grid's size, or `blank`.
using Digit = std::uint8_t;
inline constexpr Digit blank = 0;

/// A cell's index in reading order, from 0.
using Cell = std::uint16_t;

/// One digit for each cell, in reading order.
using Grid = std::vector<Digit>;
using GridView = std::span<const Digit>;

/// Grids of one size, back to back in memory. By default they are 9x9.
class Grids {
 public:
  Grids() = default;

  /// An empty batch, for grids that have this many cells each.
  explicit Grids(std::size_t cells) : cells_(cells) {}

  [[nodiscard]] std::size_t cells() const { return cells_; }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }

  GridView operator[](std::size_t index) const { return {digits_.data() + index * cells_, cells_}; }
  std::span<Digit> operator[](std::size_t index) { return {digits_.data() + index * cells_, cells_}; }

  /// Appends a copy of `grid`, which must not be one of these grids.
  /// Throws std::invalid_argument unless it has `cells()` cells.
  void push_back(GridView grid);

  /// Memory is kept for reuse, so the digits of any added grid are unspecified until they are written.
  void resize(std::size_t count) {
    if (count * cells_ > digits_.size()) digits_.resize(count * cells_);
    size_ = count;
  }

  void clear() { size_ = 0; }

 private:
  std::size_t cells_ = 81;
  std::size_t size_ = 0;
  std::vector<Digit> digits_;
};

/// A digit that one cell of one puzzle may not hold.
struct Exclusion {
  std::size_t puzzle;
  Cell cell;
  Digit digit;
};

/// A batch of puzzles. Only pencil-mark puzzles have exclusions.
struct Puzzles {
  Grids givens;
  std::vector<Exclusion> exclusions{};  ///< In rising order of `puzzle`.
};

}  // namespace dlx::sudoku
