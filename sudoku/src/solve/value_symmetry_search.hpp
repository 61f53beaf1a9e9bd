// A search that breaks value symmetry: the digits that are not yet in the grid are interchangeable, so it
// tries only one of them.
//
// Plain exact cover meets each dead end once for each order of those digits: 362,880 times on an empty grid.
// Here, when one of them fails in a cell, the cell loses them all. Each failure adds weight to the cells
// involved, and the search branches on heavy cells first, like dom/wdeg. It restarts at doubling intervals
// and keeps the weights.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/deadline.hpp"
#include "core/digit_set.hpp"
#include "core/small_sets.hpp"
#include "solve/cover_search.hpp"

namespace dlx::sudoku {

class ValueSymmetrySearch {
 public:
  /// The rules must be houses alone, and 9x9 at most. `more_houses` must follow from them.
  ValueSymmetrySearch(const Rules& rules, std::span<const std::vector<Cell>> more_houses);

  /// Like `CoverSearch::solve`, but it finds at most two solutions: if `limit` is higher, it then reports
  /// that its guesses ran out. `interchangeable` comes from `interchangeable_digits`. The limits must have
  /// `max_guesses`.
  SearchResult solve(PuzzleView puzzle, DigitSet interchangeable, std::uint64_t limit, const Limits& limits,
                     std::span<Digit> first_solution);

 private:
  using CellSet = small_sets::CellSet;

  /// For each digit, counted from 0: the cells that hold it or could.
  using Places = std::array<CellSet, 9>;

  struct Node {
    Places places;
    CellSet open;
    DigitSet interchangeable = 0;  ///< Not yet in the grid, so they all have the same places.
  };

  struct Guess {
    Cell cell;
    int digit;
  };

  [[nodiscard]] Node root_of(PuzzleView puzzle, DigitSet interchangeable) const;
  bool search(Node node, Places propagated);
  void take_solution(const Node& node);
  [[nodiscard]] Guess choose_guess(const Node& node) const;

  bool propagate(Node& node, Places propagated);
  bool place_naked_singles(Node& node);
  bool propagate_houses(Node& node, int digit, const CellSet& propagated);
  void place(Node& node, Cell cell, int digit) const;
  [[nodiscard]] DigitSet candidates(const Node& node, Cell cell) const;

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
