// `check`: the verdict on a puzzle, its stored solution and a prediction.
#pragma once

#include <dlx/sudoku/scorer.hpp>

#include "ops/status.hpp"

namespace dlx::batch::ops {

/// One record. An answer is empty if there is none to judge, and all blank if it is missing or is no grid.
struct Submission {
  sudoku::PuzzleView puzzle;
  sudoku::Status outcome;     ///< Of a search for two solutions,
  sudoku::GridView solution;  ///< and the first that it found.
  sudoku::GridView stored{};
  sudoku::GridView prediction{};
  bool may_have_more_rules = false;  ///< Then of several solutions, only the stored one is known to be right.
};

/// Serves one thread at a time.
class Checker {
 public:
  explicit Checker(const sudoku::Rules& rules, const sudoku::SolverOptions& options = {})
      : scorer_(rules, options) {}

  /// The first that applies of the puzzle's fault, `wrong_solution`, `wrong_prediction` and `ok`.
  Status check(const Submission& record);

  /// The scores of that record; null for an answer that was not judged.
  [[nodiscard]] const sudoku::Score* stored() const { return judged_stored_ ? &stored_ : nullptr; }
  [[nodiscard]] const sudoku::Score* prediction() const {
    return judged_prediction_ ? &prediction_ : nullptr;
  }

 private:
  sudoku::Scorer scorer_;
  sudoku::Score stored_;
  sudoku::Score prediction_;
  bool judged_stored_ = false;
  bool judged_prediction_ = false;
};

}  // namespace dlx::batch::ops
