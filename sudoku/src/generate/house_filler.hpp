// Random full 9x9 grids with extra houses, at a small part of the cost of an exact-cover problem.
#pragma once

#include <array>
#include <cstdint>
#include <dlx/sudoku/rules.hpp>

#include "core/random.hpp"

namespace dlx::sudoku {

/// Backtracks from the cell with the fewest candidates.
class HouseFiller {
 public:
  explicit HouseFiller(const Rules& rules);

  /// A search mostly ends soon, but now and then very late, so it gives up early.
  bool try_fill(Random& random, std::span<Digit> grid) const;

 private:
  static constexpr std::size_t cells = 81;

  /// A 16-bit number for each cell, and some to spare so that loops over them fill whole vectors.
  using ByCell = std::array<std::int16_t, 88>;

  struct Node {
    ByCell candidates;
    ByCell ranks;  ///< The number of candidates, above the cell's number. Filled cells rank last.
  };

  bool fill_from(const Node& node, int& retreats_left, Random& random, std::span<Digit> grid) const;

  std::array<ByCell, cells> peers_{};  ///< All ones for each cell that shares a house.
};

}  // namespace dlx::sudoku
