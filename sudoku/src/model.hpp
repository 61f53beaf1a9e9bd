// Sudoku as exact cover. An option puts one digit in one cell. There is an item for each cell, which needs
// one digit, and then one for each digit of each house, which needs one cell.
#pragma once

#include <dlx/problem.hpp>
#include <dlx/solver.hpp>
#include <dlx/sudoku/rules.hpp>

#include "puzzle_view.hpp"

namespace dlx::sudoku {

/// The model of the empty grid, which serves every puzzle: givens are forced options.
class Model {
 public:
  explicit Model(const Rules& rules);

  [[nodiscard]] const Problem& problem() const { return problem_; }

  /// Overwrites `part` with the options that `puzzle` forces and excludes.
  void pose(PuzzleView puzzle, Subproblem& part) const;

  void write_grid(SolutionView solution, std::span<Digit> grid) const;

 private:
  [[nodiscard]] Option option_of(std::size_t cell, Digit digit) const { return cell * size_ + digit - 1; }

  Option size_;
  Problem problem_;
};

}  // namespace dlx::sudoku
