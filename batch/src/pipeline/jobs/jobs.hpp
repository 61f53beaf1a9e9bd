// The jobs on files. They read and write records; what each decides about a puzzle is in ops/.
#pragma once

#include <dlx/batch/audit.hpp>
#include <map>
#include <mutex>
#include <set>

#include "ops/augment.hpp"
#include "ops/ranges.hpp"
#include "pipeline/job.hpp"
#include "text/fields.hpp"

namespace dlx::batch {

using ops::status_of;

Job solve_job(const Options& options, const SolveOptions& solve);

/// With `needs_moves`, puzzles written as candidates are refused. Otherwise they are checked for all slips
/// but moves.
Job typo_job(const Options& options, const TypoOptions& typo, bool needs_moves);

/// Fills in `report` as it runs, except for its summary.
Job check_job(const Options& options, const CheckOptions& check, CheckReport& report);

struct FilterOptions {
  CheckOptions check;
  std::vector<Status> statuses;  ///< The verdicts of `check` to keep.
  ops::Ranges ranges;
};

/// Diverts the records that it does not keep. Just those that it keeps are counted under `statuses`.
Job filter_job(const Options& options, const FilterOptions& filter);

Job count_job(const Options& options, const CountOptions& count);

/// Sets the options' format: a problem is plain text, whatever the format of the input.
Job export_job(Options& options);

struct RatingReport {
  std::map<std::size_t, std::uint64_t> tenths{};  ///< How many puzzles have each rating, times ten.
  std::uint64_t lower_bounds = 0;                 ///< How many of those ratings are only lower bounds.
  std::mutex mutex{};                             ///< Guards the counts while the job runs.
};

/// Adds to `report` as it runs.
Job rate_job(const Options& options, RatingReport& report);

/// With `next_only`, the steps end at the first placement.
Job explain_job(const Options& options, bool next_only);

/// A rating as users see it, such as "3.2".
std::string rating_text(double rating);

struct AugmentOptions {
  ops::Augmentation augmentation;
  std::vector<std::string> keep;  ///< Fields whose text stays as it is.
  std::vector<std::string> drop;
};

/// Adds to `copied` the names of the first few fields that do not seem to depend on the cells, and are copied
/// unchanged.
Job augment_job(const AugmentOptions& augment, std::set<std::string>& copied);

// What several jobs share; see input_checks.cpp.

/// The name of the record's first field that may hold rules; empty if there is none.
std::string find_unread_rules(const Chunk& chunk, std::size_t index,
                              std::span<const std::string> ignored = {});

/// The message for a puzzle whose status is a failure.
std::string describe_failure(sudoku::Status status, const Chunk& chunk, std::size_t index);

/// The job stops at a record with a field that may state rules, unless `keep` names the field. dlx does not
/// read such rules, so it could change, drop or move the record wrongly.
Job with_unread_rules_check(Job job, const std::vector<std::string>& keep);

/// The job refuses a file whose puzzles have no canonical forms, as with other sizes or further rules.
Job with_symmetry_check(Job job);

}  // namespace dlx::batch
