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
/// digit, by itself or in a swap with a neighbour: these are the branches. A changed cell never changes
/// again.
///
/// Writing a digit once supplies it to one row, one column and one box. So a digit that three rows lack
/// needs three changes, and the sum of such needs over the digits bounds the changes still to come.
class GridMender {
 public:
  /// `rules` must outlive the mender.
  GridMender(const Rules& rules, Slips slips);

  /// `grid` has no blanks.
  void diagnose(GridView grid, int max_typos, const Deadline& deadline, Diagnosis& diagnosis);

 private:
  /// Rows, columns and boxes each divide the grid. A variant's houses need not, so the bound omits them.
  using Lack = std::array<int, 3>;  ///< How many houses of each partition lack one digit.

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
  bool search_after(Cell cell, Digit digit, int budget);
  bool search_past_breach(int budget);
  bool search_swaps(Cell cell, Digit old, int budget);
  [[nodiscard]] Branches fewest_branches(int slack) const;
  [[nodiscard]] bool may_write(Cell cell, Digit digit, int slack) const;
  [[nodiscard]] int bound() const;
  void write(Cell cell, Digit digit);
  void take_back();
  void toggle(Cell cell, Digit from, Digit to, Digit written);

  const Rules& rules_;
  int partitions_;
  Slips slips_;
  int reach_;  ///< The most cells that one slip changes.
  Grid grid_;
  std::vector<std::uint8_t> changed_;  ///< By cell.
  std::vector<House> houses_;
  std::array<Lack, Rules::max_size + 1> lacks_{};  ///< By digit.
  std::vector<Change> path_;

  const Deadline* deadline_ = nullptr;
  Diagnosis* diagnosis_ = nullptr;
  std::size_t typos_ = 0;  ///< The size of the repairs that are being sought.
  std::uint32_t nodes_ = 0;
};

}  // namespace dlx::sudoku
