// The puzzles that `dlx bench` times, held in memory so that reading them is not timed.
#pragma once

#include <dlx/batch/files.hpp>
#include <string>
#include <vector>

namespace dlx::batch {

struct Workload {
  static constexpr std::size_t max_puzzles = 100'000;

  std::string name;
  sudoku::Rules rules;
  sudoku::Puzzles puzzles;

  [[nodiscard]] std::size_t size() const { return puzzles.givens.size(); }

  /// The puzzles in order, `batch_size` at a time.
  [[nodiscard]] std::vector<sudoku::Puzzles> batches(std::size_t batch_size) const;
};

std::vector<Workload> built_in_workloads();

/// Appends a workload with the first puzzles of each input. The summary counts malformed records as faults.
Summary read_workloads(Options options, std::vector<Workload>& workloads);

}  // namespace dlx::batch
