// The four primitive constraints. The model of every rule is made of these.
#pragma once

#include <algorithm>
#include <compare>
#include <dlx/sudoku/rules.hpp>
#include <utility>
#include <vector>

#include "core/digit_set.hpp"

namespace dlx::sudoku {

using CellList = std::vector<Cell>;

/// The cells in reading order, each once.
inline CellList without_repeats(CellList cells) {
  std::ranges::sort(cells);
  cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
  return cells;
}

/// The digits of `added`, minus those of `subtracted`, equal `value`. A cell listed twice counts twice.
struct Total {
  CellList added;
  CellList subtracted;
  int value;

  // NOLINTNEXTLINE(modernize-use-nullptr): a false alarm about the generated comparisons with 0.
  friend auto operator<=>(const Total&, const Total&) = default;
};

struct Primitives {
  struct Relation {
    Cell first;
    Cell second;
    std::vector<DigitSet> forbidden;  ///< For each digit of the first cell, those that the second cannot be.
  };

  struct AllowedSets {
    CellList cells;
    std::vector<DigitSet> sets;
  };

  /// The primitives of all the rules' constraints. Houses are not among them.
  explicit Primitives(const Rules& given);

  /// No digit is in two of these cells.
  void all_differ(CellList cells) { distinct.push_back(without_repeats(std::move(cells))); }

  /// The digits of two cells are such that `fits(first, second)`.
  template <class Fits>
  void relate(Cell first, Cell second, Fits fits) {
    Relation relation{first, second, std::vector<DigitSet>(rules.size())};
    for (int one = 1; one <= rules.size(); ++one) {
      for (int other = 1; other <= rules.size(); ++other) {
        if (!fits(one, other)) relation.forbidden[one - 1] |= only(other);
      }
    }
    relations.push_back(std::move(relation));
  }

  /// The cells, none of them listed twice, hold each digit of one of these sets once.
  void hold_one_of(CellList cells, std::vector<DigitSet> sets) {
    all_differ(cells);
    allowed_sets.push_back({std::move(cells), std::move(sets)});
  }

  /// The digits of the first cells, less those of the second, make `value`.
  void add_up(CellList added, CellList subtracted, int value) {
    totals.push_back({std::move(added), std::move(subtracted), value});
  }

  const Rules& rules;
  std::vector<CellList> distinct;
  std::vector<Relation> relations;
  std::vector<AllowedSets> allowed_sets;
  std::vector<Total> totals;
};

// Sums that follow from the given ones. They remove no solution, but cut most failing searches short.

/// The innies and outies of killer Sudoku. Every house has the same total, so an area's total minus that of
/// the cages in and around it gives the sum of the cells that are left over.
std::vector<Total> implied_sums(const Primitives& primitives);

/// Totals of several sums that are tighter together than apart. Two diagonals that both need high digits
/// compete for them in every box that they share. Neither sum shows that, but their total does.
std::vector<Total> joint_sums(const Primitives& primitives);

}  // namespace dlx::sudoku
