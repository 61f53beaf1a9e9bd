// The jobs on files. They read and write records; what each decides about a puzzle is in ops/.
#pragma once

#include <dlx/batch/audit.hpp>
#include <set>

#include "ops/augment.hpp"
#include "pipeline/job.hpp"

namespace dlx::batch {

Job solve_job(const Options& options, const SolveOptions& solve);

/// With `needs_moves`, puzzles written as candidates are refused. Otherwise they are checked for all slips
/// but moves.
Job typo_job(const Options& options, const TypoOptions& typo, bool needs_moves);

/// Fills in `report` as it runs, except for its summary.
Job check_job(const Options& options, const CheckOptions& check, CheckReport& report);

Job count_job(const Options& options, const CountOptions& count);

/// Sets the options' format: a problem is plain text, whatever the format of the input.
Job export_job(Options& options);

struct AugmentOptions {
  ops::Augmentation augmentation;
  std::vector<std::string> keep;  ///< Fields whose text stays as it is.
  std::vector<std::string> drop;
};

/// Adds to `copied` the names of the first few fields that do not seem to depend on the cells, and are copied
/// unchanged.
Job augment_job(const AugmentOptions& augment, std::set<std::string>& copied);

// These add checks of the input to a job; see input_checks.cpp.

/// The job stops at a record with a field that may state rules, unless `keep` names the field. dlx does not
/// read such rules, so it could change, drop or move the record wrongly.
Job with_unread_rules_check(Job job, const std::vector<std::string>& keep);

/// The job refuses a file whose puzzles have no canonical forms, as with other sizes or further rules.
Job with_symmetry_check(Job job);

}  // namespace dlx::batch
