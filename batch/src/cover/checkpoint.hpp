// The file from which a count resumes. docs/many-machines.md gives its format.
#pragma once

#include <dlx/batch/cover.hpp>
#include <optional>
#include <string>

#include "cover/count.hpp"

namespace dlx::batch {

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
