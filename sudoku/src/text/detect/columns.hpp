// Chooses the puzzle and solution columns: by name first, then by content.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "text/layout.hpp"

namespace dlx::sudoku::text {

/// What the opening records hold in one column.
struct ColumnCensus {
  std::size_t puzzles = 0;  ///< Well-formed, with blanks.
  std::size_t grids = 0;    ///< Well-formed and full.
  std::size_t damaged = 0;
  std::size_t others = 0;

  /// Returns whether the content is a grid, sound or damaged.
  bool add(std::string_view content, const Symbols& symbols);

  [[nodiscard]] std::size_t sound() const { return puzzles + grids; }
  [[nodiscard]] bool holds_grids() const { return sound() > 0 || damaged > others; }
};

/// Whether data sets use this name for their puzzles.
bool is_puzzle_name(std::string_view name);

/// Sets the layout's columns. Returns false if none could be the puzzle, and throws std::runtime_error if
/// several could.
bool choose_columns(const std::vector<ColumnCensus>& columns, const Hints& hints, Layout& layout);

}  // namespace dlx::sudoku::text
