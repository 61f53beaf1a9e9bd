// One column of answers in `check`: reads its text in the current record, and formats its score.
#pragma once

#include <algorithm>
#include <dlx/batch/audit.hpp>
#include <dlx/sudoku/scorer.hpp>
#include <string>

#include "pipeline/jobs/changes.hpp"
#include "pipeline/output/formatter.hpp"
#include "text/fields.hpp"

namespace dlx::batch {

class AnswerColumn {
 public:
  /// `failure` is the status for a wrong answer. With `extracts`, the answer is found within free text.
  AnswerColumn(Status failure, std::string_view subject, bool extracts = false)
      : failure_(failure), subject_(subject), extracts_(extracts) {}

  /// Returns a grid that is all blank if `content` is not a grid.
  sudoku::GridView read(const Chunk& chunk, sudoku::GridView givens, std::string_view content) {
    content_ = content;
    answer_.resize(givens.size());
    readable_ =
        !content.empty() && (extracts_ ? text::read_answer(chunk.config().layout, content, givens, answer_)
                                       : chunk.read_grid(content, answer_));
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
    return score_ == nullptr ? Value() : Value::raw(score_->right() ? "true" : "false");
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

}  // namespace dlx::batch
