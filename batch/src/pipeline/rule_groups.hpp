// Processes a chunk in which some puzzles carry their own rules. Consecutive records with the same rules form
// a group, and each group goes to a worker that was made for those rules.
#pragma once

#include <dlx/sudoku/variants.hpp>
#include <memory>
#include <optional>

#include "pipeline/job.hpp"

namespace dlx::batch {

/// Serves one thread. It reads a record's rules only when it reaches that record, so that few are in memory
/// at once.
class RuleGroupWorker {
 public:
  /// The arguments must outlive it.
  RuleGroupWorker(const Job& job, const Options& options) : job_(job), options_(options) {}

  /// `plain` is the worker for the file's own rules. Leaves `found` without records.
  /// A record counts as malformed if its rules cannot be read, or the job does not support them.
  void operator()(const InputConfig& config, const Slice& slice, text::Records& found, Worker& plain,
                  Results& results);

 private:
  struct Group;
  class Grouper;

  const Job& job_;
  const Options& options_;
  std::optional<sudoku::Rules> variant_rules_;  ///< The rules that `variant_worker_` was made for.
  Worker variant_worker_;
};

}  // namespace dlx::batch
