// The primitive constraints. The model of every rule is made of these.
#pragma once

#include <algorithm>
#include <compare>
#include <dlx/sudoku/rules.hpp>
#include <span>
#include <utility>
#include <vector>

#include "core/digit_set.hpp"
#include "core/validate.hpp"

namespace dlx::sudoku {

using CellList = std::vector<Cell>;

/// A cell, or an auxiliary variable, which is numbered after the cells. Its values count from 1.
using Variable = Cell;

/// The cells in reading order, each once.
inline CellList without_repeats(CellList cells) {
  std::ranges::sort(cells);
  cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
  return cells;
}

/// Appends `chosen` with each way to add `count` different digits up to `highest` that make `total`. It gives
/// up once `sets` has more than `most`.
inline void list_digit_sets(int count, int total, int highest, std::size_t most, std::vector<DigitSet>& sets,
                            DigitSet chosen = 0) {
  const int least = count * (count + 1) / 2;
  if (count > highest || total < least || total > least + count * (highest - count)) return;
  if (count == 0) return sets.push_back(chosen);
  for (int digit = highest; digit >= count && sets.size() <= most; --digit) {
    list_digit_sets(count - 1, total - digit, digit - 1, most, sets, chosen | only(digit));
  }
}

/// The values of `added`, minus those of `subtracted`, equal `value`. A variable listed twice counts twice.
struct Total {
  std::vector<Variable> added;
  std::vector<Variable> subtracted;
  int value;

  // NOLINTNEXTLINE(modernize-use-nullptr): a false alarm about the generated comparisons with 0.
  friend auto operator<=>(const Total&, const Total&) = default;
};

/// Its calls throw std::invalid_argument, with a message for users, once the model is too large.
struct Primitives {
  /// The search on masks takes items with up to this many options. A variable may have more values, but the
  /// search then deduces less from it.
  static constexpr std::size_t max_options = 64;

  struct Relation {
    Variable first;
    Variable second;
    std::vector<std::uint8_t>
        forbidden;  ///< A row for each value of `first`, with a flag for each of `second`.
  };

  struct AllowedSets {
    CellList cells;
    std::vector<DigitSet> sets;
  };

  /// The digits that each of some cells may hold.
  using Case = std::vector<DigitSet>;

  /// The primitives of these constraints, as they apply under `given`. Houses are not among them.
  Primitives(const Rules& given, std::span<const Constraint> constraints);
  explicit Primitives(const Rules& given) : Primitives(given, given.constraints()) {}

  /// The model must make its value follow from the grid, or a grid would count as several solutions.
  Variable add_variable(std::size_t count) {
    require(values.size() < max_variables, too_large);
    values.push_back(static_cast<int>(count));
    return values.size() - 1;
  }

  /// No digit is in two of these cells.
  void all_differ(CellList cells) { distinct.push_back(without_repeats(std::move(cells))); }

  /// The values of two variables are such that `fits(first, second)`.
  template <class Fits>
  void relate(Variable first, Variable second, Fits fits) {
    const bool is_one = first == second;
    Relation relation{is_one ? add_variable(1) : first, second, {}};
    const std::size_t pairs = static_cast<std::size_t>(values[relation.first]) * values[second];
    require((pairs_related += pairs) <= max_pairs_related, too_large);
    relation.forbidden.reserve(pairs);
    for (int one = 1; one <= values[relation.first]; ++one) {
      for (int other = 1; other <= values[second]; ++other) {
        relation.forbidden.push_back(!fits(is_one ? other : one, other));
      }
    }
    relations.push_back(std::move(relation));
  }

  /// The cell's digit is such that `fits(digit)`.
  template <class Fits>
  void limit(Cell cell, Fits fits) {
    relate(cell, cell, [&](int digit, int /*same*/) { return fits(digit); });
  }

  /// The cells fit one of these cases, and no grid fits two. Returns a variable that says which.
  Variable fit_one_of(const CellList& cells, const std::vector<Case>& cases) {
    const Variable choice = add_variable(cases.size());
    for (std::size_t place = 0; place < cells.size(); ++place) {
      relate(choice, cells[place],
             [&](int chosen, int digit) { return (cases[chosen - 1][place] & only(digit)) != 0; });
    }
    return choice;
  }

  /// The cells, none of them listed twice, hold each digit of one of these sets once.
  void hold_one_of(CellList cells, std::vector<DigitSet> sets) {
    all_differ(cells);
    allowed_sets.push_back({std::move(cells), std::move(sets)});
  }

  /// The values of the first variables, less those of the second, make `value`. None may have over 32 values.
  void add_up(std::vector<Variable> added, std::vector<Variable> subtracted, int value) {
    totals.push_back({std::move(added), std::move(subtracted), value});
  }

  const Rules& rules;
  std::vector<int> values;  ///< How many each variable has.
  std::vector<CellList> distinct;
  std::vector<Relation> relations;
  std::vector<AllowedSets> allowed_sets;
  std::vector<Total> totals;

 private:
  static constexpr std::size_t max_variables = 25'000;
  static constexpr std::size_t max_pairs_related = 50'000'000;
  static constexpr const char* too_large = "the puzzle has too many rules for a grid of its size";

  std::size_t pairs_related = 0;
};

// Sums that follow from the given ones. They remove no solution, but cut most failing searches short.

/// The innies and outies of killer Sudoku. Every house has the same total, so an area's total minus that of
/// the cages in and around it gives the sum of the cells that are left over.
std::vector<Total> implied_sums(const Primitives& primitives);

/// Totals of several sums that are tighter together than apart. Two diagonals that both need high digits
/// compete for them in every box that they share. Neither sum shows that, but their total does.
std::vector<Total> joint_sums(const Primitives& primitives);

}  // namespace dlx::sudoku
