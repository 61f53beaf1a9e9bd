// A search that breaks value symmetry: the digits that are not yet in the grid are interchangeable, so it
// tries only one of them.
//
// Plain exact cover meets each dead end once for each order of those digits: 362,880 times on an empty grid.
// Here, when one of them fails in a cell, the cell loses them all. Each failure adds weight to the cells
// involved, and the search branches on heavy cells first, like dom/wdeg. It restarts at doubling intervals
// and keeps the weights.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "core/deadline.hpp"
#include "core/digit_set.hpp"
#include "core/small_sets.hpp"
#include "solve/cover_search.hpp"
#include "solve/engine.hpp"

namespace dlx::sudoku {

class ValueSymmetrySearch {
 public:
  /// The rules must be houses alone, and 9x9 at most. `more_houses` must follow from them.
  ValueSymmetrySearch(const Rules& rules, std::span<const std::vector<Cell>> more_houses)
      : size_(rules.size()) {
    for (Cell cell = 0; cell != rules.cells(); ++cell) all_cells_.add(cell);
    compatible_.assign(rules.cells(), all_cells_);
    for (const auto list : {std::span(rules.houses()), more_houses}) {
      for (const std::vector<Cell>& house : list) {
        CellSet& cells = houses_.emplace_back();
        for (const Cell cell : house) {
          cells.add(cell);
          for (const Cell peer : house) compatible_[cell].remove(peer);
          compatible_[cell].add(cell);
        }
      }
    }
  }

  /// Like `CoverSearch::solve`, but it finds at most two solutions: if `limit` is higher, it then reports
  /// that its guesses ran out. `interchangeable` comes from `interchangeable_digits`. The limits must have
  /// `max_guesses`.
  SearchResult solve(PuzzleView puzzle, DigitSet interchangeable, std::uint64_t limit, const Limits& limits,
                     std::span<Digit> first_solution) {
    const Deadline deadline(limits);
    deadline_ = &deadline;
    first_solution_ = first_solution;
    outcome_ = {};
    weights_.assign(compatible_.size(), 1);

    // Swapping two interchangeable digits makes a second solution. With fewer than two, none is skipped.
    const bool has_symmetric_solutions = std::popcount(interchangeable) >= 2;
    const std::uint64_t for_status = std::min(limit, solutions_for_status);
    wanted_ = has_symmetric_solutions ? 1 : for_status;

    const Node root = root_of(puzzle, interchangeable);
    Places unrestricted;
    std::fill_n(unrestricted.begin(), size_, all_cells_);
    const std::uint64_t budget = limits.max_guesses.value();
    for (std::uint64_t interval = first_restart_interval;; interval *= 2) {
      restart_at_ = outcome_.guesses + std::min(interval, budget - outcome_.guesses);
      found_since_restart_ = 0;
      if (search(root, unrestricted)) return {outcome_, std::nullopt};
      if (found_since_restart_ == wanted_) break;
      if (limits.stop.stop_requested()) return {outcome_, Interrupted::Cause::stop};
      if (deadline.passed()) return {outcome_, Interrupted::Cause::timeout};
      if (outcome_.guesses == budget) return {outcome_, Interrupted::Cause::guesses};
    }
    outcome_.solutions = for_status;
    return {outcome_, limit > for_status ? std::optional(Interrupted::Cause::guesses) : std::nullopt};
  }

 private:
  static constexpr std::uint64_t first_restart_interval = 50;

  using CellSet = small_sets::CellSet;

  /// For each digit, counted from 0: the cells that hold it or could.
  using Places = std::array<CellSet, 9>;

  struct Node {
    Places places;
    CellSet open;
    DigitSet interchangeable = 0;  ///< Not yet in the grid, so they all have the same places.
  };

  /// A given only removes its cell's other digits. Propagation places it, so a clash is an ordinary failure.
  [[nodiscard]] Node root_of(PuzzleView puzzle, DigitSet interchangeable) const {
    Node root{.places = {}, .open = all_cells_, .interchangeable = interchangeable};
    for (int digit = 0; digit < size_; ++digit) {
      for (const Cell cell : all_cells_) {
        if (puzzle.givens[cell] == blank || puzzle.givens[cell] == digit + 1) root.places[digit].add(cell);
      }
    }
    for (const Exclusion& exclusion : puzzle.exclusions) {
      root.places[exclusion.digit - 1].remove(exclusion.cell);
    }
    return root;
  }

  /// Returns whether it searched the node's whole subtree. `propagated` holds the places as they were after
  /// the last propagation, so that unchanged houses can be skipped.
  bool search(Node node, Places propagated) {
    while (propagate(node, propagated)) {
      if (node.open.empty()) {
        take_solution(node);
        return found_since_restart_ < wanted_;
      }
      if (outcome_.guesses == restart_at_ || deadline_->passed()) return false;
      ++outcome_.guesses;

      propagated = node.places;
      const auto [cell, digit] = choose_guess(node);
      Node child = node;
      place(child, cell, digit);
      if (!search(child, propagated)) return false;
      const DigitSet failed =
          child.interchangeable == node.interchangeable ? small_sets::bit(digit) : node.interchangeable;
      for (const int failed_digit : small_sets::each(failed)) node.places[failed_digit].remove(cell);
    }
    return true;
  }

  void take_solution(const Node& node) {
    if (outcome_.solutions == 0) {
      for (const Cell cell : all_cells_) first_solution_[cell] = lowest(candidates(node, cell));
    }
    outcome_.solutions = std::max(outcome_.solutions, ++found_since_restart_);
  }

  /// Picks the cell with the highest weight for its number of candidates, and its lowest digit.
  /// Interchangeable digits count as one.
  [[nodiscard]] std::pair<Cell, int> choose_guess(const Node& node) const {
    std::pair<Cell, int> best;
    std::uint64_t best_weight = 0;
    std::uint64_t best_cost = 1;
    for (const Cell cell : node.open) {
      const DigitSet choices = candidates(node, cell) & ~without_lowest(node.interchangeable);
      const std::uint64_t cost = 10 * small_sets::count(choices) - 9;
      if (weights_[cell] * best_cost <= best_weight * cost) continue;
      best = {cell, std::countr_zero(choices)};
      best_weight = weights_[cell];
      best_cost = cost;
    }
    return best;
  }

  /// Returns whether the node may still have a solution.
  bool propagate(Node& node, Places propagated) {
    for (;;) {
      if (!place_naked_singles(node)) return false;
      if (node.places == propagated) return true;
      for (int digit = 0; digit < size_; ++digit) {
        const CellSet before = std::exchange(propagated[digit], node.places[digit]);
        if (before != node.places[digit] && !propagate_houses(node, digit, before)) return false;
      }
    }
  }

  bool place_naked_singles(Node& node) {
    for (CellSet open; open != node.open;) {
      open = node.open;
      CellSet any;
      CellSet several;
      for (const CellSet& places : node.places) {
        several |= any & places;
        any |= places;
      }
      if ((open & several) == open) break;
      for (const Cell cell : open) {
        if (several.has(cell)) continue;
        const DigitSet digits = candidates(node, cell);
        if (digits == 0) {
          ++weights_[cell];
          return false;
        }
        place(node, cell, std::countr_zero(digits));
      }
    }
    return true;
  }

  /// The digit needs a place in each house that has changed, so it loses any cell that conflicts with all its
  /// places there. This covers hidden singles and locked candidates.
  bool propagate_houses(Node& node, int digit, const CellSet& propagated) {
    for (const CellSet& house : houses_) {
      const CellSet inside = node.places[digit] & house;
      if (inside == (propagated & house)) continue;
      if (inside.empty()) {
        for (const Cell cell : propagated& house) ++weights_[cell];
        return false;
      }
      if (!inside.has_several()) {
        if (node.open.has(*inside.begin())) place(node, *inside.begin(), digit);
        continue;
      }
      CellSet allowed;
      for (const Cell cell : inside) allowed |= compatible_[cell];
      node.places[digit] &= allowed;
    }
    return true;
  }

  void place(Node& node, Cell cell, int digit) const {
    for (CellSet& places : node.places) places.remove(cell);
    node.places[digit] &= compatible_[cell];
    node.places[digit].add(cell);
    node.open.remove(cell);
    node.interchangeable &= ~DigitSet{small_sets::bit(digit)};
  }

  [[nodiscard]] DigitSet candidates(const Node& node, Cell cell) const {
    DigitSet digits = 0;
    for (int digit = 0; digit < size_; ++digit) digits |= DigitSet{node.places[digit].has(cell)} << digit;
    return digits;
  }

  int size_;
  CellSet all_cells_;
  std::vector<CellSet> houses_;
  std::vector<CellSet> compatible_;  ///< By cell: itself, and the cells that share no house with it.

  std::vector<std::uint64_t> weights_;  ///< By cell.
  const Deadline* deadline_ = nullptr;
  std::span<Digit> first_solution_;
  std::uint64_t wanted_ = 0;
  std::uint64_t found_since_restart_ = 0;
  std::uint64_t restart_at_ = 0;  ///< In guesses.
  Outcome outcome_;
};

}  // namespace dlx::sudoku
