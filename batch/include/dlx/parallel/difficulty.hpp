// Rates or explains puzzles that are in memory, on every core.
#pragma once

#include <dlx/sudoku/rater.hpp>
#include <span>

namespace dlx::parallel {

struct RateOptions {
  sudoku::Rules rules = sudoku::Rules();
  sudoku::SolverOptions solver{};  ///< After a stop, the unrated puzzles get the status `timeout`.
  int threads = 0;                 ///< 0 means every core that the process may use.
  /// Candidates that pencil marks rule out, sorted by `puzzle`.
  std::span<const sudoku::Exclusion> exclusions{};
};

/// `givens` holds one grid for each result, back to back. The results are those of sudoku::Rater, whatever
/// the number of threads.
/// Throws std::invalid_argument if the arrays' sizes disagree, and whatever sudoku::Rater throws.
/// The results are then unspecified.
void rate(std::span<const sudoku::Digit> givens, std::span<sudoku::Difficulty> difficulties,
          const RateOptions& options = {});

/// The same, with the steps. Their text writes digits as numbers.
void explain(std::span<const sudoku::Digit> givens, std::span<sudoku::Explanation> explanations,
             const RateOptions& options = {});

}  // namespace dlx::parallel
