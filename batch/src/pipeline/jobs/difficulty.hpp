// The jobs `rate` and `explain`, and what their results have in common.
#pragma once

#include <dlx/sudoku/rater.hpp>
#include <map>
#include <string>

#include "pipeline/job.hpp"

namespace dlx::batch {

struct RatingReport {
  std::map<std::size_t, std::uint64_t> tenths{};  ///< How many puzzles have each rating, times ten.
  std::uint64_t lower_bounds = 0;                 ///< How many of those ratings are only lower bounds.
};

/// Adds to `report` as it runs.
Job rate_job(const Options& options, RatingReport& report);

/// With `next_only`, the steps end at the first placement.
Job explain_job(const Options& options, bool next_only);

/// A job with the fields that `add_difficulty` fills, except for the steps.
Job difficulty_job(decltype(Job::make_worker) make_worker);

/// "3.2"
std::string rating_text(double rating);

/// "3.2 x-wing", or "9.1+ nested-chains".
std::string describe_difficulty(const sudoku::Difficulty& difficulty);

struct DifficultyText {
  std::string_view text;     ///< For the line and grid formats.
  std::string_view steps{};  ///< JSON, for a field after the common ones.
};

/// Adds a record's result. A puzzle without exactly one solution gets only its status.
void add_difficulty(const sudoku::Difficulty& difficulty, DifficultyText words, const Chunk& chunk,
                    std::size_t index, Results& results);

}  // namespace dlx::batch
