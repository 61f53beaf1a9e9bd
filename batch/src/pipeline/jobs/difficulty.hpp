// The jobs `rate` and `explain`.
#pragma once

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

/// A rating as users see it, such as "3.2".
std::string rating_text(double rating);

}  // namespace dlx::batch
