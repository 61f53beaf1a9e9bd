// Solves a puzzle by the techniques. For each step it climbs from the easiest until one finds something.
#pragma once

#include <dlx/sudoku/rater.hpp>
#include <string_view>
#include <vector>

#include "core/deadline.hpp"
#include "rate/chains/scratch.hpp"
#include "rate/step_collector.hpp"

namespace dlx::sudoku::logic {

/// Every puzzle given to it has exactly one solution. A status is `unique` or `timeout`.
class Ladder {
 public:
  /// Throws std::invalid_argument, with a message for users, if the grid is too large.
  explicit Ladder(const Rules& rules) : geometry_(rules), board_(geometry_), findings_(board_) {}
  Ladder(const Ladder&) = delete;
  Ladder& operator=(const Ladder&) = delete;

  /// Once the rating is known to be above `enough`, it stops and gives some rating that is above it too.
  Difficulty rate(PuzzleView puzzle, GridView solution, const Deadline& deadline,
                  double enough = RatingRange().highest);

  Explanation explain(PuzzleView puzzle, GridView solution, const Deadline& deadline,
                      std::string_view symbols);

 private:
  Difficulty solve(PuzzleView puzzle, GridView solution, const Deadline& deadline, double enough);

  Geometry geometry_;
  Board board_;
  Findings findings_;
  Workshop workshop_;
  Stride stride_ = Stride::all_at_once;
};

}  // namespace dlx::sudoku::logic
