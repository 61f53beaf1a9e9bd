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

/// Writes the diagnosis of a grid that is correct or has exactly one wrong digit, and says whether it did.
/// `grid` has no blanks. Two correct grids differ in at least four cells, so no other digit and no
/// swap is a repair too.
bool diagnose_single_typo(GridView grid, Diagnosis& diagnosis);

/// An iterative-deepening search. Some house lacks some digit, so one of its cells must change to that
/// digit, by itself or in a swap with a neighbour: these are the branches. A changed cell never changes
/// again.
///
/// Writing a digit once supplies it to one row, one column and one box. So a digit that three rows lack
/// needs three changes, and the sum of such needs over the digits bounds the changes still to come.
///
/// A swap makes two changes, which weakens that bound. A second one counts all that the rows and the columns
/// lack: a retyped digit supplies one row and one column, and a swap two of either, so each slip lowers it by
/// two at most.
class GridRepairSearch {
 public:
  /// `rules` must outlive the mender.
  GridRepairSearch(const Rules& rules, Slips slips);

  /// `grid` has no blanks.
  void diagnose(GridView grid, int max_typos, const Deadline& deadline, Diagnosis& diagnosis);

 private:
  /// Rows, columns and boxes each divide the grid. A variant's houses need not, so the bound omits them.
  using MissingCounts = std::array<int, 3>;  ///< How many houses of each partition lack one digit.

  struct House {
    std::array<std::uint8_t, Rules::max_size + 1> copies{};  ///< By digit.
    DigitSet missing = 0;
    DigitSet written = 0;  ///< The digits that the changes so far have put here.

    /// How many more digits it would lack if one cell changed: from -1 to 1.
    [[nodiscard]] int added_missing(Digit from, Digit to) const {
      return (copies[from] == 1) - (copies[to] == 0);
    }
  };

  /// How much the next slip may add to each bound, for the rest of the budget to suffice.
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
