// The file from which a count resumes. docs/many-machines.md gives its format.
#pragma once

#include <dlx/batch/cover.hpp>
#include <optional>
#include <string>
#include <vector>

namespace dlx::batch {

/// A subproblem that is reckoned to be one part in `parts` of the whole count.
struct Share {
  Subproblem part;
  std::uint64_t parts = 1;
};

/// The whole count is `counted` plus the counts of `pending`.
struct CountState {
  Count counted;
  std::vector<Share> pending;
};

class CheckpointFile {
 public:
  CheckpointFile(std::string path, const Problem& problem, Shard shard);

  /// Nothing if there is no file. Throws std::runtime_error, with the cause, if it cannot be used.
  [[nodiscard]] std::optional<CountState> load() const;

  /// Replaces the file atomically.
  void save(const CountState& state) const;

 private:
  [[noreturn]] void refuse(const std::string& cause) const;

  std::string path_;
  std::size_t option_count_;
  std::string problem_line_;
  std::string shard_line_;
};

}  // namespace dlx::batch
