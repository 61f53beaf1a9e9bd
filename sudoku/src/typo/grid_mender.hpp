// Finds the correct grids that are nearest to a full grid.
#pragma once

#include <array>
#include <cstdint>
#include <dlx/sudoku/typo.hpp>
#include <vector>

#include "deadline.hpp"
#include "digit_set.hpp"

namespace dlx::sudoku {

/// An iterative-deepening search. Some house lacks some digit, so one of its cells must change to that
/// digit: these are the branches, and no two lead to the same grid. A changed cell never changes again.
///
/// Writing a digit once supplies it to one row, one column and one box. So a digit that three rows lack
/// needs three changes, and the sum of such needs over the digits bounds the changes still to come.
class GridMender {
 public:
  /// `rules` must outlive the mender.
  explicit GridMender(const Rules& rules);

  /// `grid` has no blanks.
  void diagnose(GridView grid, int max_typos, const Deadline& deadline, Diagnosis& diagnosis);

 private:
  /// Rows, columns and boxes each divide the grid. A variant's houses need not, so the bound omits them.
  static constexpr int partitions = 3;
  using Lack = std::array<int, partitions>;  ///< How many houses of each partition lack one digit.

  struct House {
    std::array<std::uint8_t, Rules::max_size + 1> copies{};  ///< By digit.
    DigitSet missing = 0;
    DigitSet written = 0;  ///< The digits that the changes so far have put here.
  };

  /// The cells of one house that could take a digit which it lacks.
  struct Branches {
    Digit digit = blank;  ///< Blank if no house lacks anything.
    int count = 0;
    std::array<Cell, Rules::max_size> cells{};
  };

  void load(GridView grid);
  bool search(int budget);
  [[nodiscard]] Branches fewest_branches(int budget) const;
  [[nodiscard]] bool may_write(Cell cell, Digit digit, int slack) const;
  [[nodiscard]] int bound() const;
  void toggle(Cell cell, Digit from, Digit to, Digit written);

  const Rules& rules_;
  Grid grid_;
  std::vector<std::uint8_t> changed_;  ///< By cell.
  std::vector<House> houses_;
  std::array<Lack, Rules::max_size + 1> lacks_{};  ///< By digit.
  std::vector<Change> path_;

  const Deadline* deadline_ = nullptr;
  Diagnosis* diagnosis_ = nullptr;
  std::uint32_t nodes_ = 0;
};

}  // namespace dlx::sudoku
