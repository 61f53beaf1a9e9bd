// A chunk in which some puzzles carry their own rules, as runs of records whose rules are the same.
#pragma once

#include <dlx/sudoku/variants.hpp>
#include <memory>
#include <optional>

#include "pipeline/job.hpp"

namespace dlx::batch {

/// Serves one thread. It reads each record's rules only when its turn comes, so that few are in memory at
/// once.
class PartWorker {
 public:
  /// The arguments must outlive it.
  PartWorker(const Job& job, const Options& options) : job_(job), options_(options) {}

  /// Does what `plain` would for a chunk of plain puzzles, and leaves `found` without records.
  /// A record whose rules cannot be read, or followed by the job, is malformed.
  void operator()(const Setting& setting, const Slice& slice, text::Records& found, Worker& plain,
                  Results& results);

 private:
  struct Part;
  class Divider;

  const Job& job_;
  const Options& options_;
  std::optional<sudoku::Rules> guest_rules_;  ///< Those of the latest part that had its own.
  Worker guest_;
};

}  // namespace dlx::batch
