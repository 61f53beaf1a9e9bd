// Where a search for the cheapest solutions stands, in the terms of the user's file.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <dlx/solver.hpp>
#include <string>

#include "ops/problem.hpp"

namespace dlx::batch {

/// "best 26533, bound 26219, gap 1.18%".
inline std::string describe_standing(const Standing& standing, const ops::UserProblem& posed) {
  const std::string bound = posed.objective(standing.bound);
  if (!standing.best) return "no solution yet, bound " + bound;
  const std::string best = posed.objective(*standing.best);
  const double a = std::strtod(best.c_str(), nullptr);
  const double b = std::strtod(bound.c_str(), nullptr);
  const double gap = a == b ? 0 : std::abs(a - b) / std::max(std::abs(a), std::abs(b));
  return fmt::format("best {}, bound {}, gap {:.2f}%", best, bound, 100 * gap);
}

inline Standing standing_of(const Interrupted& interrupted) {
  const std::vector<PricedSolution> best = interrupted.best();
  if (best.empty()) return {std::nullopt, interrupted.bound()};
  return {best.front().cost, std::min(interrupted.bound(), best.front().cost)};
}

}  // namespace dlx::batch
