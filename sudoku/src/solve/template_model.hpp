// A second exact-cover model of a puzzle, in which each option is a template: one way to place a digit in
// every house. Sudoku programs call this the pattern overlay method.
//
// A search on it never tries a placement that one digit alone rules out, whatever the shape of the houses,
// and it treats all interchangeable digits as one. But a digit can have thousands of templates, even at 9x9.
#pragma once

#include <bit>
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

/// Appends the cells of each of the digit's templates to `cells`, but stops once that has more than
/// `max_cells`. A blank `digit` stands for any interchangeable one.
inline void find_templates(const Rules& rules, PuzzleView puzzle, Digit digit, std::size_t max_cells,
                           std::vector<Cell>& cells) {
  using HouseSet = std::uint64_t;
  std::vector<HouseSet> houses_of(rules.cells());
  HouseSet given_in = 0;
  for (Cell cell = 0; cell != rules.cells(); ++cell) {
    for (const int house : rules.houses_of(cell)) houses_of[cell] |= HouseSet{1} << house;
    if (digit != blank && puzzle.givens[cell] == digit) given_in |= houses_of[cell];
  }

  const std::size_t size = rules.size();
  std::vector<std::vector<Cell>> allowed(size);  // By row.
  for (Cell cell = 0; cell != rules.cells(); ++cell) {
    const Digit given = puzzle.givens[cell];
    const bool fits = given == blank ? (houses_of[cell] & given_in) == 0 : given == digit;
    if (fits) allowed[cell / size].push_back(cell);
  }
  for (const Exclusion& exclusion : puzzle.exclusions) {
    if (exclusion.digit == digit) std::erase(allowed[exclusion.cell / size], exclusion.cell);
  }

  const HouseSet every_house = ~HouseSet{0} >> (64 - rules.houses().size());
  std::vector<Cell> chosen(size);
  const auto extend = [&](const auto& self, std::size_t row, HouseSet covered) -> void {
    if (covered == every_house) cells.insert(cells.end(), chosen.begin(), chosen.end());
    if (row == size) return;
    for (const Cell cell : allowed[row]) {
      if ((houses_of[cell] & covered) != 0 || cells.size() > max_cells) continue;
      chosen[row] = cell;
      self(self, row + 1, covered | houses_of[cell]);
    }
  };
  extend(extend, 0, 0);
}

class TemplateModel {
 public:
  /// Returns nothing if the model would have more than `max_options`. The rules must have no constraints, and
  /// at most 64 houses.
  static std::optional<TemplateModel> of(const Rules& rules, PuzzleView puzzle, std::size_t max_options) {
    // The digits that the puzzle neither gives nor excludes. Swapping two turns one solution into another.
    DigitSet interchangeable = all_digits(rules.size());
    for (const Digit given : puzzle.givens) interchangeable &= ~only(given);
    for (const Exclusion& exclusion : puzzle.exclusions) interchangeable &= ~only(exclusion.digit);

    const std::size_t size = rules.size();
    const DigitSet distinct = all_digits(rules.size()) & ~interchangeable;
    std::vector<Cell> cells;
    std::vector<Digit> digits;
    for (Digit digit = blank; digit != size + 1; ++digit) {
      if (digit == blank ? interchangeable == 0 : (only(digit) & interchangeable) != 0) continue;
      find_templates(rules, puzzle, digit, max_options * size, cells);
      digits.resize(cells.size() / size, digit);
      if (digits.size() > max_options) return std::nullopt;
    }

    ProblemBuilder builder(rules.cells() + std::popcount(distinct));
    std::vector<Use> uses;
    for (std::size_t option = 0; option < digits.size(); ++option) {
      const std::span template_cells(&cells[option * size], size);
      uses.assign(template_cells.begin(), template_cells.end());
      if (digits[option] != blank) {
        uses.emplace_back(rules.cells() + std::popcount(distinct & (only(digits[option]) - 1)));
      }
      builder.add_option(uses);
    }
    return TemplateModel(builder.build(), std::move(digits), interchangeable);
  }

  [[nodiscard]] const Problem& problem() const { return problem_; }

  /// One for each order of the interchangeable digits.
  [[nodiscard]] std::uint64_t grids_per_solution() const {
    std::uint64_t orders = 1;
    for (int factor = std::popcount(interchangeable_); factor > 1; --factor) orders *= factor;
    return orders;
  }

  void write_grid(SolutionView solution, std::span<Digit> grid) const {
    DigitSet unused = interchangeable_;
    for (const Option option : solution) {
      Digit digit = digits_[option];
      if (digit == blank) digit = lowest(std::exchange(unused, without_lowest(unused)));
      for (const Use& use : problem_.uses(option)) {
        if (use.item < grid.size()) grid[use.item] = digit;
      }
    }
  }

 private:
  TemplateModel(Problem problem, std::vector<Digit> digits, DigitSet interchangeable)
      : problem_(std::move(problem)), digits_(std::move(digits)), interchangeable_(interchangeable) {}

  Problem problem_;            ///< Its items are the cells, then the digits that are not interchangeable.
  std::vector<Digit> digits_;  ///< By option; blank for any interchangeable digit.
  DigitSet interchangeable_;
};

}  // namespace dlx::sudoku
