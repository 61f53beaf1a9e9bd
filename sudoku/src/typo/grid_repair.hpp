// Finds the correct grids that are nearest to a full grid.
#pragma once

#include <array>
#include <cstdint>
#include <dlx/sudoku/typo.hpp>
#include <vector>

#include "core/deadline.hpp"
#include "core/digit_set.hpp"
#include "typo/next_slips.hpp"

namespace dlx::sudoku {

/// The fast path for full classic grids. If `grid` is correct or has exactly one wrong digit, it writes the
/// diagnosis and returns true. Two correct grids differ in at least four cells, so there is no other repair
/// of one slip.
bool diagnose_single_typo(GridView grid, Diagnosis& diagnosis);

/// An iterative-deepening search. If a house is missing a digit, one of its cells must change to that digit,
/// by being retyped or swapped with a neighbour: these are the branches. A changed cell never changes again.
///
/// Two lower bounds prune it. The digit bound: one change supplies a digit to one row, one column and one
/// box, so a digit that is missing from three rows needs three changes. The bound is the sum of these needs
/// over all digits.
///
/// A swap makes two changes, which weakens that bound. The line bound counts the digits missing from all rows
/// and columns. A retyped digit supplies one row and one column, and a swap two of either, so each slip
/// lowers it by two at most.
class GridRepairSearch {
 public:
  /// `rules` must outlive the search.
  GridRepairSearch(const Rules& rules, Slips slips);

  /// `grid` has no blanks.
  void diagnose(GridView grid, int max_typos, const Deadline& deadline, Diagnosis& diagnosis);

 private:
  /// Rows, columns and boxes each partition the grid. Other houses need not, so the bounds omit them.
  using MissingCounts = std::array<int, 3>;  ///< By partition: the houses that are missing one digit.

  struct House {
    std::array<std::uint8_t, Rules::max_size + 1> copies{};  ///< By digit.
    DigitSet missing = 0;
    DigitSet written = 0;  ///< The digits that the changes so far have put here.

    /// How many more digits it would lack if one cell changed: from -1 to 1.
    [[nodiscard]] int added_missing(Digit from, Digit to) const {
      return (copies[from] == 1) - (copies[to] == 0);
    }
  };

  /// How much the next slip may add to each bound, if the slips that are left are still to be enough.
  struct Slack {
    int digits;
    int lines;
  };

  /// The cells of one house that could take a digit which it lacks.
  struct Branches {
    Digit digit = blank;  ///< Blank if no house lacks anything.
    int count = 0;
    std::array<Cell, Rules::max_size> cells{};
  };

  void load(GridView grid);
  bool search(int slips_left);
  bool search_after(Cell cell, Digit digit, int slips_left, Slack slack);
  bool search_past_breach(int slips_left, Slack slack);
  [[nodiscard]] Branches fewest_branches(Slack slack) const;
  [[nodiscard]] bool may_retype(Cell cell, Digit digit, Slack slack) const;
  [[nodiscard]] int added_changes(Cell cell, Digit digit) const;
  [[nodiscard]] bool may_swap(Cell cell, Cell neighbour, Slack slack) const;
  [[nodiscard]] bool may_write(Cell cell, Digit digit) const;
  [[nodiscard]] int digit_bound() const;
  void write(Cell cell, Digit digit);
  void undo();
  void toggle(Cell cell, Digit from, Digit to, Digit written);

  const Rules& rules_;
  int partitions_;
  Slips slips_;
  int cells_per_slip_;  ///< The most cells that one slip changes.
  Grid grid_;
  std::vector<std::uint8_t> changed_;  ///< By cell.
  std::vector<House> houses_;
  std::array<MissingCounts, Rules::max_size + 1> missing_{};  ///< By digit.
  int missing_in_lines_ = 0;            ///< The digits that each row and each column lacks, in all.
  std::vector<Neighbours> neighbours_;  ///< By cell, if swaps count.
  std::vector<Change> path_;

  const Deadline* deadline_ = nullptr;
  Diagnosis* diagnosis_ = nullptr;
  std::size_t typos_ = 0;  ///< The size of the repairs that are being sought.
  std::uint32_t nodes_ = 0;
};

}  // namespace dlx::sudoku
