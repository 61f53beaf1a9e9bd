// A 9x9 puzzle with its rules, and the small random changes that breeding makes to it.
#pragma once

#include <cstdint>
#include <dlx/sudoku/rules.hpp>
#include <random>
#include <string>

namespace breeder {

using Random = std::mt19937_64;

struct Specimen {
  dlx::sudoku::Grid givens = dlx::sudoku::Grid(81);
  dlx::sudoku::Variant variant = dlx::sudoku::Variant::none;
  std::string regions{};  ///< Empty for boxes.

  [[nodiscard]] dlx::sudoku::Rules rules() const;
  [[nodiscard]] int clues() const;

  /// The puzzle, and the flags that `dlx solve` needs for it.
  [[nodiscard]] std::string text() const;

  friend bool operator==(const Specimen&, const Specimen&) = default;
};

/// The regions of a jigsaw that are boxes still.
std::string box_regions();

/// Writes a digit into a cell, unless it would clash.
void add_clue(Specimen& specimen, const dlx::sudoku::Rules& rules, Random& random);

void remove_clue(Specimen& specimen, Random& random);

/// Lets two regions trade a cell each. Every region stays in one piece.
void trade_cells(std::string& regions, Random& random);

}  // namespace breeder
