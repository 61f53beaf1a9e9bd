// Times one engine on one workload.
#pragma once

#include <chrono>
#include <cstdint>
#include <vector>

#include "bench/workload.hpp"

namespace dlx::batch {

struct TrialTerms {
  std::uint64_t limit = 1;  ///< On solutions: 1 finds the first, 2 proves it unique.
  std::chrono::duration<double> budget{1};
};

struct Trial {
  sudoku::Answers answers;      ///< Of the opening puzzles, as far as the budget reached.
  double rate = 0;              ///< Puzzles a second; an upper bound if some are unfinished.
  std::vector<double> seconds;  ///< For each finished puzzle, if the engine takes one at a time.
};

/// On one thread. A workload that takes only a moment is repeated, to steady the rate.
Trial run_trial(const Workload& workload, sudoku::SolverOptions engine, const TrialTerms& terms);

/// Puzzles a second on several threads, for an engine that finished the workload at `rate_alone` on one.
double rate_on_threads(const Workload& workload, const sudoku::SolverOptions& engine, const TrialTerms& terms,
                       int threads, double rate_alone);

}  // namespace dlx::batch
