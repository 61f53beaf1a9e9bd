// Runs every engine on one workload, checks their answers, and sets the figures side by side.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "bench/trial.hpp"

namespace dlx::batch {

struct Figures {
  std::string_view engine;
  int threads = 1;
  std::size_t finished = 0;
  double rate = 0;                  ///< Puzzles a second.
  bool rate_is_bound = false;       ///< At most this, on the puzzles that the engine began.
  std::optional<double> speedup{};  ///< Over backtracking.
  bool speedup_is_bound = false;    ///< At least this, because backtracking's rate is a bound.
  std::optional<double> guesses{};  ///< For each finished puzzle.
  std::optional<double> scaling{};  ///< Over the same engine on one thread.
  std::optional<std::array<double, 3>> percentiles{};  ///< Seconds a puzzle: the 50th, the 99th and the most.
};

struct Comparison {
  std::string name;
  std::size_t puzzles = 0;
  std::string_view job;
  std::vector<Figures> rows;
};

/// The fastest engine also runs on 2, 4, 8 and so on up to `threads`. Throws as `check_answers` does.
Comparison compare_engines(const Workload& workload, const TrialTerms& terms, int threads);

/// Throws std::runtime_error unless each solution obeys its puzzle, and each status is that in `statuses`.
/// `statuses` grows to cover the puzzles that no earlier engine finished.
void check_answers(const Workload& workload, std::string_view engine, const sudoku::Answers& answers,
                   std::vector<sudoku::Status>& statuses);

}  // namespace dlx::batch
