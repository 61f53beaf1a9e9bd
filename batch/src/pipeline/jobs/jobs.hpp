// The jobs on files. What each decides about a puzzle is in ops/; here it is read and written.
#pragma once

#include <dlx/batch/audit.hpp>
#include <set>

#include "ops/augment.hpp"
#include "pipeline/job.hpp"

namespace dlx::batch {

Job solve_job(const Options& options, const SolveOptions& solve);

/// With `needs_moves`, puzzles of candidates are refused; otherwise no move is sought in them.
Job typo_job(const Options& options, const TypoOptions& typo, bool needs_moves);

/// Adds to all of `report` but its summary, as it runs.
Job check_job(const Options& options, const CheckOptions& check, CheckReport& report);

Job count_job(const Options& options, const CountOptions& count);

/// Sets the options' format: a problem is plain text, whatever the form of its puzzle.
Job export_job(Options& options);

struct AugmentOptions {
  ops::Images images;
  std::vector<std::string> keep;  ///< Fields whose text stays as it is.
  std::vector<std::string> drop;
};

/// Adds to `copied` the first few fields that it takes to be independent of the cells, and leaves as they
/// are.
Job augment_job(const AugmentOptions& augment, std::set<std::string>& copied);

// guards.cpp: what a job must not be run on.

/// The same job, but it stops at a record with a field that may hold rules, unless `keep` names the field.
/// Changing, dropping or moving such a record would go by half of its rules.
Job stopping_at_unread_rules(Job job, const std::vector<std::string>& keep);

/// The same job, for puzzles that have canonical forms and images. It refuses a file of any others.
Job up_to_symmetry(Job job);

}  // namespace dlx::batch
