// The jobs that both the command and the library offer.
#pragma once

#include <string>

#include "pipeline/job.hpp"

namespace dlx::batch {

Job solve_job(const Options& options, const SolveOptions& solve);
Job solve_all_job(const Options& options, const SolveOptions& solve);
Job typo_job(const Options& options, const TypoOptions& typo);

/// Fine means `unique` or `solved`.
Status status_of(sudoku::Status status);

/// The message for a puzzle whose status is not fine.
std::string explain(sudoku::Status status, const Chunk& chunk, std::size_t index);

/// Adds a result of `solve`. The solution is shown only if the outcome has one.
void add_outcome(sudoku::Status outcome, sudoku::GridView solution, const Chunk& chunk, std::size_t index,
                 Results& results);

}  // namespace dlx::batch
