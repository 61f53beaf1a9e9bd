// The search for puzzles, up to 9x9, that the portfolio's fast search has not finished. It gives a third of
// its guesses to each of three methods, since each solves puzzles that the others do not: exact cover with
// the implied houses, a ValueSymmetrySearch, and exact cover on a TemplateModel.
#pragma once

#include <cstdint>

#include "core/deadline.hpp"
#include "core/givens.hpp"
#include "solve/cover_search.hpp"
#include "solve/value_symmetry_search.hpp"

namespace dlx::sudoku {

class FallbackSearch {
 public:
  /// The rules must have only houses, and outlive the search.
  explicit FallbackSearch(const Rules& rules);

  /// Like `CoverSearch::solve`. The limits must have `max_guesses`. The first solution does not depend on
  /// `limit`.
  SearchResult solve(PuzzleView puzzle, std::uint64_t limit, const Limits& limits,
                     std::span<Digit> first_solution);

 private:
  FallbackSearch(const Rules& rules, std::span<const std::vector<Cell>> implied);

  void try_templates(const Deadline& deadline, std::uint64_t guesses);
  void try_refutation(const Problem& templates, const Limits& limits);

  [[nodiscard]] bool needs_more_guesses() const {
    return result_.interruption == Interrupted::Cause::guesses;
  }
  void record(const SearchResult& result);

  const Rules& rules_;
  CoverSearch cover_search_;  ///< On the usual model, with the implied houses.
  ValueSymmetrySearch symmetry_search_;
  Grid grid_;  ///< The first solution that the latest method found.

  PuzzleView puzzle_;
  DigitSet interchangeable_ = 0;
  std::uint64_t limit_ = 0;
  std::span<Digit> first_solution_;
  SearchResult result_;
};

}  // namespace dlx::sudoku
