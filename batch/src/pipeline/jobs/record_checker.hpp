// Gives records their verdicts, for `check` and `filter`: it reads their answers, and says what is wrong.
#pragma once

#include <algorithm>
#include <string>

#include "ops/check.hpp"
#include "pipeline/jobs/changes.hpp"
#include "pipeline/jobs/jobs.hpp"
#include "text/fields.hpp"
#include "text/prediction.hpp"

namespace dlx::batch {

/// One column of answers: reads its text in the current record, and formats its score.
class AnswerColumn {
 public:
  /// `failure` is the status for a wrong answer. With `extracts`, the answer is found within free text.
  AnswerColumn(Status failure, std::string_view subject, bool extracts = false)
      : failure_(failure), subject_(subject), extracts_(extracts) {}

  /// Returns a grid that is all blank if `content` is not a grid.
  sudoku::GridView read(const Chunk& chunk, sudoku::GridView givens, std::string_view content) {
    content_ = content;
    answer_.resize(givens.size());
    const text::Layout& layout = chunk.config().layout;
    const auto read_plain = failure_ == Status::wrong_prediction ? text::read_prediction : text::read_grid;
    readable_ = !content.empty() && (extracts_ ? text::read_answer(layout, content, givens, answer_)
                                               : read_plain(layout, content, answer_));
    if (!readable_) std::ranges::fill(answer_, sudoku::blank);
    return answer_;
  }

  /// `score` is null if the answer was not scored.
  void set_score(const sudoku::Score* score, const Chunk& chunk) {
    score_ = score;
    line_.clear();
    if (!wrong_cells().empty()) write_changes(wrong_cells(), chunk.symbols(), line_ << to_string(failure_));
  }

  [[nodiscard]] Value is_right() const {
    return score_ == nullptr ? Value() : Value::boolean(score_->right());
  }
  [[nodiscard]] Value repairs() const {
    return wrong_cells().empty() ? Value()
                                 : Value::string(line_.view().substr(to_string(failure_).size() + 1));
  }

  /// The result for a record whose answer in this column is wrong.
  Result failure(const InputConfig& config, bool wants_cause) {
    if (wants_cause) cause_ = describe_failure(config.layout);
    highlight(wrong_cells(), answer_, config, highlights_);
    return {.verdict = failure_,
            .text = readable_ ? line_.view() : to_string(failure_),
            .cause = cause_,
            .picture = readable_ ? sudoku::GridView(answer_) : sudoku::GridView(),
            .highlights = highlights_};
  }

  [[nodiscard]] Score score() const {
    if (score_ == nullptr) return {};
    return {{score_->right() ? 1U : 0U, 1},
            {score_->right_cells, answer_.size()},
            {score_->right_blanks, score_->blanks}};
  }

 private:
  [[nodiscard]] std::span<const sudoku::Change> wrong_cells() const {
    if (score_ == nullptr || !readable_) return {};
    return score_->changes;
  }

  [[nodiscard]] std::string describe_failure(const text::Layout& layout) const {
    const std::string subject(subject_);
    if (content_.empty()) return subject + " is missing";
    if (readable_) return subject + " is wrong in " + text::counted(score_->changes.size(), "cell");
    return extracts_ ? subject + " holds no answer" : text::explain_no_grid(layout, subject, content_);
  }

  Status failure_;
  std::string_view subject_;
  bool extracts_;
  std::string_view content_;
  bool readable_ = false;
  sudoku::Grid answer_;
  const sudoku::Score* score_ = nullptr;
  text::Buffer line_;
  std::string cause_;
  std::vector<text::Highlight> highlights_;
};

/// Serves one thread at a time.
class RecordChecker {
 public:
  RecordChecker(const sudoku::Rules& rules, const sudoku::SolverOptions& options, const CheckOptions& check)
      : solver_(rules, options),
        checker_(rules, options),
        predicts_(!check.prediction.empty()),
        predicted_(Status::wrong_prediction, "the prediction", check.extract) {}

  /// A job that reads the columns, and tests for the statuses, that a RecordChecker does.
  static Job make_job(const CheckOptions& check) {
    check_argument(!check.extract || !check.prediction.empty(), "--extract needs --prediction");
    Job job{.other_column = check.prediction, .own_rules = OwnRules::any};
    for (const Status status :
         {Status::typo, Status::ambiguous, Status::unrepairable, Status::wrong_solution}) {
      job.retested_statuses.push_back(status);
    }
    if (!check.prediction.empty()) job.retested_statuses.push_back(Status::wrong_prediction);
    return job;
  }

  /// Must come before `check` is called for the chunk's records.
  void solve(const Chunk& chunk) { solver_.solve(chunk.puzzles(), answers_); }

  /// The result, and the two columns, last until the next call.
  Result check(const Chunk& chunk, std::size_t index, bool wants_cause) {
    const Status status = judge(chunk, index);
    if (status == Status::wrong_solution) return stored_.failure(chunk.config(), wants_cause);
    if (status == Status::wrong_prediction) return predicted_.failure(chunk.config(), wants_cause);
    cause_.clear();
    if (status != Status::ok && wants_cause) {
      cause_ = describe_failure(answers_.outcomes[index].status, chunk, index);
    }
    return {.verdict = status, .text = to_string(status), .cause = cause_, .picture = chunk.givens(index)};
  }

  [[nodiscard]] const AnswerColumn& stored() const { return stored_; }
  [[nodiscard]] const AnswerColumn& predicted() const { return predicted_; }

 private:
  Status judge(const Chunk& chunk, std::size_t index) {
    const text::Layout& layout = chunk.config().layout;
    ops::RecordToCheck record{chunk.puzzle(index), answers_.outcomes[index].status,
                              answers_.solutions[index]};
    if (const std::string_view stored = chunk.solution(index); layout.solution_column || !stored.empty()) {
      record.stored = stored_.read(chunk, record.puzzle.givens, stored);
    }
    if (predicts_) record.prediction = predicted_.read(chunk, record.puzzle.givens, chunk.other(index));
    record.may_have_more_rules =
        predicts_ && record.outcome == sudoku::Status::multiple && !find_unread_rules(chunk, index).empty();
    const Status status = checker_.check(record);
    stored_.set_score(checker_.stored(), chunk);
    predicted_.set_score(checker_.prediction(), chunk);
    return status;
  }

  sudoku::Solver solver_;
  sudoku::Answers answers_;
  ops::Checker checker_;
  bool predicts_;
  AnswerColumn stored_{Status::wrong_solution, "the stored solution"};
  AnswerColumn predicted_;
  std::string cause_;
};

}  // namespace dlx::batch
