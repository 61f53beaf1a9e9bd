// What a stretch of a depth-first search came upon.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

namespace dlx::sudoku {

/// Stretches that were searched side by side add up, in the search's order, to the tally of one search alone.
struct SearchCounts {
  /// Two solutions settle a puzzle's status. Any more are only counted.
  static constexpr std::uint64_t solutions_for_status = 2;

  std::uint64_t guesses = 0;
  std::uint64_t dead_ends = 0;
  std::uint64_t solutions = 0;
  std::array<std::uint64_t, solutions_for_status>
      guesses_before{};  ///< By solution, for those that were found.
  bool has_gap = false;  ///< Part of the stretch was left unsearched.

  void add_solution() {
    if (solutions < solutions_for_status) guesses_before[solutions] = guesses;
    ++solutions;
  }

  /// The guesses up to that many telling solutions, or all of them if there are fewer solutions.
  [[nodiscard]] std::uint64_t guesses_to_find(std::uint64_t count) const {
    return solutions < count ? guesses : guesses_before[count - 1];
  }

  SearchCounts& operator+=(const SearchCounts& later) {
    for (auto index = solutions; index < std::min(solutions_for_status, solutions + later.solutions);
         ++index) {
      guesses_before[index] = guesses + later.guesses_before[index - solutions];
    }
    guesses += later.guesses;
    dead_ends += later.dead_ends;
    solutions += later.solutions;
    has_gap |= later.has_gap;
    return *this;
  }
};

}  // namespace dlx::sudoku
