// `augment`: which equivalent puzzles a record gets, and which other grids are transformed with its puzzle.
#pragma once

#include <algorithm>
#include <dlx/sudoku/symmetry.hpp>
#include <string_view>

namespace dlx::batch::ops {

/// Chooses the random transformation for each copy of a record. Records are numbered from 0, malformed ones
/// included, so that repairing one record does not change the output for any other.
struct Augmentation {
  std::uint64_t seed = 0;
  std::uint64_t per_record = 1;

  [[nodiscard]] sudoku::Grid apply(sudoku::GridView grid, sudoku::BoxShape box, std::uint64_t record,
                                   std::uint64_t copy = 0) const {
    return sudoku::random_image(grid, seed, record * per_record + copy, box);
  }
};

/// Whether a puzzle that carries its own rules can be transformed. The notation holds only givens, but an
/// object or a link may also hold a solution or a player's digits.
inline bool can_be_augmented(std::string_view variant) { return variant.starts_with('.'); }

/// Whether `grid` holds digits of this puzzle, right or wrong: it repeats most clues, or fills just the
/// blanks. A mask, a map of regions or labels that count from 0 also read as grids, but relabelling their
/// digits would ruin them.
inline bool has_digits_of(sudoku::GridView givens, sudoku::GridView grid) {
  std::size_t clues = 0;
  std::size_t repeated = 0;
  bool fills_blanks = true;
  for (std::size_t cell = 0; cell < givens.size(); ++cell) {
    const bool is_clue = givens[cell] != sudoku::blank;
    clues += is_clue;
    repeated += is_clue && grid[cell] == givens[cell];
    fills_blanks &= is_clue == (grid[cell] == sudoku::blank);
  }
  const bool is_mask = std::ranges::max(grid) == 1 && !std::ranges::equal(grid, givens);
  return !is_mask && (2 * repeated >= clues || fills_blanks);
}

}  // namespace dlx::batch::ops
