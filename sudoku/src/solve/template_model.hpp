// A second exact-cover model of a puzzle, in which an option places one digit all over the grid.
//
// A search on it never tries what one digit alone rules out, however odd the houses, and it takes the digits
// that the puzzle never mentions as one. But a digit can have thousands of patterns, even at 9x9.
#pragma once

#include <cstdint>
#include <dlx/problem.hpp>
#include <dlx/solver.hpp>
#include <dlx/sudoku/puzzle_view.hpp>
#include <dlx/sudoku/rules.hpp>
#include <optional>
#include <utility>
#include <vector>

#include "core/digit_set.hpp"

namespace dlx::sudoku {

class TemplateModel {
 public:
  /// Nothing if it would have more than `max_options`. The rules must be houses alone, and 64 at most.
  /// `interchangeable` holds the puzzle's free digits.
  static std::optional<TemplateModel> of(const Rules& rules, PuzzleView puzzle, DigitSet interchangeable,
                                         std::size_t max_options);

  [[nodiscard]] const Problem& problem() const { return problem_; }

  /// One for each order of the free digits.
  [[nodiscard]] std::uint64_t grids_per_solution() const;

  void write_grid(SolutionView solution, std::span<Digit> grid) const;

 private:
  TemplateModel(Problem problem, std::vector<Digit> digits, DigitSet interchangeable)
      : problem_(std::move(problem)), digits_(std::move(digits)), interchangeable_(interchangeable) {}

  Problem problem_;            ///< Its items are the cells, and then the digits that are not free.
  std::vector<Digit> digits_;  ///< By option; blank for any free digit.
  DigitSet interchangeable_;
};

}  // namespace dlx::sudoku
