// One node of the search: the candidates that remain in each cell of a classic grid.
#pragma once

#include <array>
#include <cstdint>
#include <dlx/sudoku/grid.hpp>

namespace dlx::sudoku::simd {

inline constexpr int cell_count = 81;
inline constexpr int digit_count = 9;

/// Digits 1 to 8 have a byte for each cell and the nines are set apart, so that a grid becomes a board with
/// byte shuffles, and a board fills whole vectors.
struct alignas(32) Board {
  std::array<std::uint8_t, cell_count> low_digits;  ///< Bit d - 1 of byte c: cell c may hold d.
  std::array<std::uint8_t, 11> nines;               ///< Bit c: cell c may hold 9.
  std::uint8_t branch_cell;                         ///< Where to guess, once a round has left it stalled.
  std::array<std::uint8_t, 3> unused;

  void exclude(Cell cell, Digit digit) {
    if (digit == 9) {
      nines[cell / 8] &= ~(1U << cell % 8);
    } else {
      low_digits[cell] &= ~(1U << (digit - 1));
    }
  }

  /// Makes `guess` this board with the lowest candidate of the branch cell placed, and keeps the rest.
  /// That cell has two candidates or more, so the lowest is not 9.
  void split_off(Board& guess) {
    const Cell cell = branch_cell;
    const std::uint8_t candidates = low_digits[cell];
    guess = *this;
    guess.low_digits[cell] = candidates & -candidates;
    guess.exclude(cell, 9);
    low_digits[cell] = candidates & (candidates - 1);
  }
};

static_assert(sizeof(Board) == 96);

}  // namespace dlx::sudoku::simd
