// Single puzzles, taken from a batch.
#pragma once

#include <algorithm>
#include <dlx/sudoku/grid.hpp>
#include <span>

namespace dlx::sudoku {

/// A view is valid until its batch changes.
struct PuzzleView {
  GridView givens;
  std::span<const Exclusion> exclusions;

  /// Whether `grid` is full, keeps every given and breaks no exclusion. The houses are not looked at.
  [[nodiscard]] bool allows(GridView grid) const {
    const auto keeps = [](Digit given, Digit digit) {
      return digit != blank && (given == blank || given == digit);
    };
    const auto is_broken = [&](const Exclusion& exclusion) {
      return grid[exclusion.cell] == exclusion.digit;
    };
    return std::ranges::equal(givens, grid, keeps) && std::ranges::none_of(exclusions, is_broken);
  }

  /// `batch` must not be the one that this puzzle is in.
  void append_to(Puzzles& batch) const {
    for (const Exclusion& exclusion : exclusions) {
      batch.exclusions.push_back({batch.givens.size(), exclusion.cell, exclusion.digit});
    }
    batch.givens.push_back(givens);
  }
};

/// `index` must be that of a puzzle in the batch.
inline PuzzleView puzzle_at(const Puzzles& puzzles, std::size_t index) {
  const auto& all = puzzles.exclusions;
  return {puzzles.givens[index],
          {std::ranges::lower_bound(all, index, {}, &Exclusion::puzzle),
           std::ranges::upper_bound(all, index, {}, &Exclusion::puzzle)}};
}

}  // namespace dlx::sudoku
