// Solves a puzzle as a person would: each step uses the easiest technique that applies.
#pragma once

#include <dlx/sudoku/rater.hpp>
#include <string_view>

#include "core/deadline.hpp"
#include "rate/step_collector.hpp"
#include "rate/techniques.hpp"

namespace dlx::sudoku::rate {

/// Every puzzle given to it has exactly one solution. A status is `unique` or `timeout`.
class LogicSolver {
 public:
  /// Throws std::invalid_argument, with a message for users, for rules that cannot be rated.
  explicit LogicSolver(const Rules& rules) : geometry_(rules), board_(geometry_) {}
  LogicSolver(const LogicSolver&) = delete;
  LogicSolver& operator=(const LogicSolver&) = delete;

  /// Once the rating is known to be above `max_rating`, it stops and returns some rating above that.
  Difficulty rate(PuzzleView puzzle, GridView solution, const Deadline& deadline,
                  double max_rating = RatingRange().highest);

  Explanation explain(PuzzleView puzzle, GridView solution, const Deadline& deadline,
                      std::string_view symbols);

 private:
  Difficulty solve(PuzzleView puzzle, GridView solution, const Deadline& deadline, double max_rating,
                   StepCollector collector);

  Geometry geometry_;
  Board board_;
  ImplicationGraph graph_;
};

}  // namespace dlx::sudoku::rate
