// Solves puzzles that are in memory, on every core.
#pragma once

#include <cstdint>
#include <dlx/sudoku/solver.hpp>
#include <span>

namespace dlx::parallel {

struct SolveOptions {
  sudoku::Rules rules = sudoku::Rules();
  sudoku::SolverOptions solver{};  ///< After a stop, the undecided puzzles get the status `timeout`.
  std::uint64_t limit = 2;         ///< On solutions: 1 solves a puzzle, 2 also proves the solution unique.
  int threads = 0;                 ///< 0 means every core that the process may use.
  std::span<const sudoku::Exclusion> exclusions{};  ///< For pencil marks, in rising order of `puzzle`.
};

/// `givens` holds one grid for each status, back to back, and so does `solutions`, which may be the same
/// memory. The results are those of sudoku::Solver, whatever the number of threads.
/// Throws std::invalid_argument where the sizes disagree or sudoku::Solver would; the results are then
/// unspecified.
void solve(std::span<const sudoku::Digit> givens, std::span<sudoku::Digit> solutions,
           std::span<sudoku::Status> statuses, const SolveOptions& options = {});

}  // namespace dlx::parallel
