// A second exact-cover model of a puzzle, in which each option is a template: one way to place a digit in
// every house. Sudoku programs call this the pattern overlay method.
//
// A search on it never tries a placement that one digit alone rules out, whatever the shape of the houses,
// and it treats all interchangeable digits as one. But a digit can have thousands of templates, even at 9x9.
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
  /// Returns nothing if the model would have more than `max_options`. The rules must have no constraints, and
  /// at most 64 houses. `interchangeable` comes from `interchangeable_digits`.
  static std::optional<TemplateModel> of(const Rules& rules, PuzzleView puzzle, DigitSet interchangeable,
                                         std::size_t max_options);

  [[nodiscard]] const Problem& problem() const { return problem_; }

  /// One for each order of the interchangeable digits.
  [[nodiscard]] std::uint64_t grids_per_solution() const;

  void write_grid(SolutionView solution, std::span<Digit> grid) const;

 private:
  TemplateModel(Problem problem, std::vector<Digit> digits, DigitSet interchangeable)
      : problem_(std::move(problem)), digits_(std::move(digits)), interchangeable_(interchangeable) {}

  Problem problem_;            ///< Its items are the cells, then the digits that are not interchangeable.
  std::vector<Digit> digits_;  ///< By option; blank for any interchangeable digit.
  DigitSet interchangeable_;
};

}  // namespace dlx::sudoku
