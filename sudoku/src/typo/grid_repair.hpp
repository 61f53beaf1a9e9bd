// Finds the correct grids that are nearest to a full grid.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <dlx/sudoku/typo.hpp>
#include <initializer_list>
#include <utility>
#include <vector>

#include "core/deadline.hpp"
#include "core/digit_set.hpp"
#include "typo/diagnosis.hpp"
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
  GridRepairSearch(const Rules& rules, Slips slips)
      : rules_(rules),
        partitions_(rules.has(Variant::latin) ? 2 : 3),
        slips_(slips),
        cells_per_slip_(slips.swap ? 2 : 1),
        changed_(rules.cells()),
        houses_(rules.houses().size()) {
    for (Cell cell = 0; cell != rules.cells() && slips.swap; ++cell) {
      neighbours_.emplace_back(cell, rules.size());
    }
  }

  /// `grid` has no blanks.
  void diagnose(GridView grid, int max_typos, const Deadline& deadline, Diagnosis& diagnosis) {
    load(grid);
    const auto is_correct = [](const House& house) { return house.missing == 0; };
    if (std::ranges::all_of(houses_, is_correct) && !rules_.find_breach(grid)) {
      return set_finding(diagnosis, Finding::ok);
    }

    deadline_ = &deadline;
    diagnosis_ = &diagnosis;
    nodes_ = 0;
    set_finding(diagnosis, Finding::unrepairable);
    const int most = std::min(max_typos, static_cast<int>(grid.size()));
    const int least =
        std::max((digit_bound() + cells_per_slip_ - 1) / cells_per_slip_, (missing_in_lines_ + 1) / 2);
    for (typos_ = least; typos_ <= most && diagnosis.changes.empty(); ++typos_) {
      if (!search(typos_)) return;
    }
    finish_diagnosis(diagnosis);
  }

 private:
  static constexpr std::uint32_t nodes_between_clock_readings = 64;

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

  static int changes_needed(const MissingCounts& missing) {
    return std::max({missing[0], missing[1], missing[2]});
  }

  void load(GridView grid) {
    grid_.assign(grid.begin(), grid.end());
    missing_ = {};
    missing_in_lines_ = 0;
    const auto size = static_cast<std::size_t>(rules_.size());
    for (std::size_t index = 0; index < houses_.size(); ++index) {
      House& house = houses_[index] = {};
      DigitSet present = 0;
      for (const Cell cell : rules_.houses()[index]) {
        const Digit digit = grid[cell];
        ++house.copies[digit];
        present |= DigitSet{1} << digit;
      }
      house.missing = all_digits(rules_.size()) & ~(present >> 1);
      for (DigitSet rest = house.missing; rest != 0; rest = without_lowest(rest)) {
        if (std::cmp_less(index / size, partitions_)) ++missing_[lowest(rest)][index / size];
        missing_in_lines_ += index < 2 * size ? 1 : 0;
      }
    }
  }

  /// Adds every correct grid that is within `slips_left` more slips. Returns false if it gave up.
  bool search(int slips_left) {
    if (++nodes_ % nodes_between_clock_readings == 0 && deadline_->passed()) {
      set_finding(*diagnosis_, Finding::timeout);
      return false;
    }
    const Slack slack{cells_per_slip_ * (slips_left - 1) - digit_bound(),
                      2 * (slips_left - 1) - missing_in_lines_};
    const Branches branches = fewest_branches(slack);
    if (branches.digit == blank) {
      return rules_.find_breach(grid_) ? search_past_breach(slips_left, slack)
                                       : add_repair(*diagnosis_, path_, typos_);
    }
    return std::ranges::all_of(std::span(branches.cells).first(branches.count), [&](Cell cell) {
      return search_after(cell, branches.digit, slips_left, slack);
    });
  }

  /// Like `search`, where the next slip is undone by writing this digit in this cell, alone or in a swap.
  bool search_after(Cell cell, Digit digit, int slips_left, Slack slack) {
    const Change change{cell, grid_[cell], digit};
    if (may_retype(cell, digit, slack) && !search_with({change}, slips_left)) return false;
    return !slips_.swap || std::ranges::all_of(neighbours_[cell], [&](Cell neighbour) {
      return !may_swap(cell, neighbour, digit, slack) ||
             search_with({change, {neighbour, digit, change.from}}, slips_left);
    });
  }

  /// Like `search`, where these changes undo the next slip.
  bool search_with(std::initializer_list<Change> changes, int slips_left) {
    for (const Change& change : changes) {
      path_.push_back(change);
      toggle(change.cell, change.from, change.to, change.to);
    }
    const bool finished = search(slips_left - 1);
    for (const Change& change : changes) {
      path_.pop_back();
      toggle(change.cell, change.to, change.from, change.to);
    }
    return finished;
  }

  /// Like `search`, where every house is right but a constraint is broken. Then any cell might have to
  /// change.
  bool search_past_breach(int slips_left, Slack slack) {
    for (Cell cell = 0; cell != grid_.size(); ++cell) {
      for (Digit digit = 1; digit != rules_.size() + 1; ++digit) {
        if (digit != grid_[cell] && !search_after(cell, digit, slips_left, slack)) return false;
      }
    }
    return true;
  }

  [[nodiscard]] Branches fewest_branches(Slack slack) const {
    Branches fewest;
    for (std::size_t house = 0; house < houses_.size(); ++house) {
      for (DigitSet rest = houses_[house].missing; rest != 0; rest = without_lowest(rest)) {
        Branches branches{lowest(rest)};
        for (const Cell cell : rules_.houses()[house]) {
          const auto supplies = [&](Cell neighbour) {
            return may_swap(cell, neighbour, branches.digit, slack);
          };
          if (may_retype(cell, branches.digit, slack) ||
              (slips_.swap && std::ranges::any_of(neighbours_[cell], supplies))) {
            branches.cells[branches.count++] = cell;
          }
        }
        if (branches.count <= 1) return branches;
        if (fewest.digit == blank || branches.count < fewest.count) fewest = branches;
      }
    }
    return fewest;
  }

  /// Whether the change keeps both bounds within the budget, and agrees with those before it.
  [[nodiscard]] bool may_retype(Cell cell, Digit digit, Slack slack) const {
    const std::span<const int> houses = rules_.houses_of(cell);
    const Digit old = grid_[cell];
    const int added =
        houses_[houses[0]].added_missing(old, digit) + houses_[houses[1]].added_missing(old, digit);
    return slips_.digit && added <= slack.lines && added_changes(cell, digit) <= slack.digits &&
           may_write(cell, digit);
  }

  /// How much the change would add to the digit bound.
  [[nodiscard]] int added_changes(Cell cell, Digit digit) const {
    const std::span<const int> houses = rules_.houses_of(cell);
    const Digit old = grid_[cell];
    MissingCounts gaining = missing_[digit];
    MissingCounts losing = missing_[old];
    for (int partition = 0; partition < partitions_; ++partition) {
      const House& house = houses_[houses[partition]];
      gaining[partition] -= house.copies[digit] == 0 ? 1 : 0;
      losing[partition] += house.copies[old] == 1 ? 1 : 0;
    }
    return changes_needed(gaining) - changes_needed(missing_[digit]) + changes_needed(losing) -
           changes_needed(missing_[old]);
  }

  /// Like `may_retype`, for a swap. That changes the digits of two rows or of two columns, and lowers the
  /// digit bound by two at most.
  [[nodiscard]] bool may_swap(Cell cell, Cell neighbour, Digit digit, Slack slack) const {
    if (grid_[neighbour] != digit) return false;
    const int across = cell + 1 == neighbour || neighbour + 1 == cell ? 1 : 0;
    const Digit old = grid_[cell];
    const int added = houses_[rules_.houses_of(cell)[across]].added_missing(old, digit) +
                      houses_[rules_.houses_of(neighbour)[across]].added_missing(digit, old);
    return added <= slack.lines && -2 <= slack.digits && may_write(cell, digit) && may_write(neighbour, old);
  }

  /// A changed cell never changes again, so no house can be given one digit twice.
  [[nodiscard]] bool may_write(Cell cell, Digit digit) const {
    const auto has_digit = [&](int house) { return (houses_[house].written & only(digit)) != 0; };
    return changed_[cell] == 0 && std::ranges::none_of(rules_.houses_of(cell), has_digit);
  }

  [[nodiscard]] int digit_bound() const {
    int changes = 0;
    for (int digit = 1; digit <= rules_.size(); ++digit) changes += changes_needed(missing_[digit]);
    return changes;
  }

  /// Makes the change that writes `written`, or takes it back.
  void toggle(Cell cell, Digit from, Digit to, Digit written) {
    grid_[cell] = to;
    changed_[cell] ^= 1;
    int partition = 0;
    for (const int index : rules_.houses_of(cell)) {
      House& house = houses_[index];
      const bool lost = --house.copies[from] == 0;
      const bool gained = house.copies[to]++ == 0;
      house.missing = (house.missing | (lost ? only(from) : 0)) & ~only(to);
      house.written ^= only(written);
      if (partition == partitions_) continue;
      if (partition < 2) missing_in_lines_ += (lost ? 1 : 0) - (gained ? 1 : 0);
      missing_[from][partition] += lost ? 1 : 0;
      missing_[to][partition++] -= gained ? 1 : 0;
    }
  }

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
  int typos_ = 0;  ///< The size of the repairs that are being sought.
  std::uint32_t nodes_ = 0;
};

}  // namespace dlx::sudoku
