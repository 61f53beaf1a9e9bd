// Solves puzzles that are in memory, on every core.
#pragma once

#include <cstdint>
#include <dlx/sudoku/solver.hpp>
#include <span>

namespace dlx::parallel {

struct SolveOptions {
  sudoku::Rules rules = sudoku::Rules();
  sudoku::SolverOptions solver{};  ///< After a stop, the undecided puzzles get the status `timeout`.
  std::uint64_t limit = 2;         ///< Solutions to look for: 1 solves a puzzle, and 2 also proves it unique.
  int threads = 0;                 ///< 0 means every core that the process may use.
  /// Candidates that pencil marks rule out, sorted by `puzzle`.
  std::span<const sudoku::Exclusion> exclusions{};
};

/// `givens` holds one grid for each status, back to back, and so does `solutions`, which may be the same
/// memory. The results are those of sudoku::Solver, whatever the number of threads.
/// Throws std::invalid_argument if the arrays' sizes disagree, and whatever sudoku::Solver throws.
/// The results are then unspecified.
void solve(std::span<const sudoku::Digit> givens, std::span<sudoku::Digit> solutions,
           std::span<sudoku::Status> statuses, const SolveOptions& options = {});

}  // namespace dlx::parallel
