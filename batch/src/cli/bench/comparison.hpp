// Runs every engine on one workload, checks their answers, and compares their speed.
#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/bench/workload.hpp"

namespace dlx::batch {

struct BenchOptions {
  std::uint64_t limit = 1;  ///< How many solutions to look for: 1 finds the first, 2 proves it unique.
  std::chrono::duration<double> time_limit{1};  ///< For one engine on one workload.
};

/// One row of the table: one engine on some number of threads.
struct Measurement {
  std::string_view engine;
  int threads = 1;
  std::size_t finished = 0;
  double rate = 0;                  ///< Puzzles per second.
  bool rate_is_bound = false;       ///< Time ran out, so the true rate is at most `rate`.
  std::optional<double> speedup{};  ///< Relative to backtracking.
  bool speedup_is_bound = false;    ///< Backtracking ran out of time, so it is at least this.
  std::optional<double> guesses{};  ///< The mean over the finished puzzles.
  std::optional<double> scaling{};  ///< Relative to the same engine on one thread.
  std::optional<std::array<double, 3>> percentiles{};  ///< Seconds per puzzle: median, 99th and maximum.
};

struct Comparison {
  std::string name;
  std::size_t puzzles = 0;
  std::string_view job;
  std::vector<Measurement> rows;
};

/// The fastest engine also runs on 2, 4, 8 and so on up to `threads`. Throws as `check_answers` does.
Comparison compare_engines(const Workload& workload, const BenchOptions& bench, int threads);

/// Throws std::runtime_error unless each solution obeys its puzzle, and each status is that in `statuses`.
/// Appends to `statuses` those of the puzzles that no earlier engine finished.
void check_answers(const Workload& workload, std::string_view engine, const sudoku::Answers& answers,
                   std::vector<sudoku::Status>& statuses);

}  // namespace dlx::batch
