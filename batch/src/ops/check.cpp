#include "ops/check.hpp"

namespace dlx::batch::ops {

Status Checker::check(const RecordToCheck& record) {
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

}  // namespace dlx::batch::ops
