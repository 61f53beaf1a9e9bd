// `check`: the verdict on a puzzle, its stored solution and a prediction.
#pragma once

#include <dlx/sudoku/scorer.hpp>

#include "ops/status.hpp"

namespace dlx::batch::ops {

/// An answer is empty if there is none to score, and all blank if it is missing or is not a grid.
struct RecordToCheck {
  sudoku::PuzzleView puzzle;
  sudoku::Status outcome;     ///< The result of searching for two solutions.
  sudoku::GridView solution;  ///< The first solution that was found.
  sudoku::GridView stored{};
  sudoku::GridView prediction{};
  /// If so, and there are several solutions, only the stored one is known to be right.
  bool may_have_more_rules = false;
};

/// Serves one thread at a time.
class Checker {
 public:
  explicit Checker(const sudoku::Rules& rules, const sudoku::SolverOptions& options = {})
      : scorer_(rules, options) {}

  /// Returns the first that applies: the puzzle's own failure, `wrong_solution`, `wrong_prediction`, or `ok`.
  Status check(const RecordToCheck& record) {
    const bool is_unique = record.outcome == sudoku::Status::unique;
    judged_stored_ = has_solution(record.outcome) && !record.stored.empty();
    judged_prediction_ = has_solution(record.outcome) && !record.prediction.empty();

    sudoku::Scorer::Question question{record.puzzle, record.solution, is_unique};
    if (judged_stored_) {
      scorer_.score(question, record.stored, stored_);
      question.solution = stored_.solution;
    }
    if (record.may_have_more_rules && !is_unique) {
      judged_prediction_ = judged_prediction_ && judged_stored_ && stored_.right();
      question.unique = true;
    }
    if (judged_prediction_) scorer_.score(question, record.prediction, prediction_);

    if (!is_unique) return status_of(record.outcome);
    if (judged_stored_ && !stored_.right()) return Status::wrong_solution;
    return judged_prediction_ && !prediction_.right() ? Status::wrong_prediction : Status::ok;
  }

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
