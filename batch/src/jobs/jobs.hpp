// The jobs that both the command and the library offer.
#pragma once

#include <dlx/batch/audit.hpp>

#include "pipeline/job.hpp"

namespace dlx::batch {

Job solve_job(const Options& options, const SolveOptions& solve);
Job solve_all_job(const Options& options, const SolveOptions& solve);
Job typo_job(const Options& options, const TypoOptions& typo);

/// Adds to all of `report` but its summary, as it runs.
Job check_job(const Options& options, const CheckOptions& check, CheckReport& report);

Job count_job(const Options& options, const CountOptions& count);

/// Sets the options' format: a problem is plain text, whatever the form of its puzzle.
Job export_job(Options& options);

}  // namespace dlx::batch
