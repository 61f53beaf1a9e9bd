// `dlx bench`: times every engine on some puzzles, checks the answers, and formats the results.
#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <dlx/batch/files.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace dlx::batch {

/// The puzzles to time, held in memory so that reading them is not timed.
struct Workload {
  static constexpr std::size_t max_puzzles = 100'000;

  std::string name;
  sudoku::Rules rules;
  sudoku::Puzzles puzzles;

  [[nodiscard]] std::size_t size() const { return puzzles.givens.size(); }
};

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

std::string to_table(std::span<const Comparison> comparisons);
std::string to_csv(std::span<const Comparison> comparisons);
std::string to_json_lines(std::span<const Comparison> comparisons);

/// A bar chart of the rates, on a logarithmic scale.
std::string to_svg(std::span<const Comparison> comparisons);

}  // namespace dlx::batch
