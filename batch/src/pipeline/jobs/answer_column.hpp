// One column of answers in `check`: its text in the record in hand, and how its score is shown.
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
  /// With `extracts`, an answer stands within free text.
  AnswerColumn(Status fault, std::string_view subject, bool extracts = false)
      : fault_(fault), subject_(subject), extracts_(extracts) {}

  /// Gives a grid that is all blank if the content is none.
  sudoku::GridView read(const Chunk& chunk, sudoku::GridView givens, std::string_view content) {
    content_ = content;
    answer_.resize(givens.size());
    readable_ =
        !content.empty() && (extracts_ ? text::read_answer(chunk.setting().layout, content, givens, answer_)
                                       : chunk.read_grid(content, answer_));
    if (!readable_) std::ranges::fill(answer_, sudoku::blank);
    return answer_;
  }

  /// Null if it was not judged.
  void take(const sudoku::Score* score, const Chunk& chunk) {
    score_ = score;
    line_.clear();
    if (!located().empty()) write_changes(located(), chunk.symbols(), line_ << to_string(fault_));
  }

  [[nodiscard]] Value is_right() const {
    return score_ == nullptr ? Value() : Value::raw(score_->right() ? "true" : "false");
  }
  [[nodiscard]] Value repairs() const {
    return located().empty() ? Value() : Value::string(line_.view().substr(to_string(fault_).size() + 1));
  }

  /// The result of a record that this column spoils.
  Result fault(const Setting& setting, bool wants_cause) {
    if (wants_cause) cause_ = explain(setting.layout);
    highlight(located(), answer_, setting, highlights_);
    return {.verdict = fault_,
            .text = readable_ ? line_.view() : to_string(fault_),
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
  [[nodiscard]] std::span<const sudoku::Change> located() const {
    if (score_ == nullptr || !readable_) return {};
    return score_->changes;
  }

  [[nodiscard]] std::string explain(const text::Layout& layout) const {
    const std::string subject(subject_);
    if (content_.empty()) return subject + " is missing";
    if (readable_) return subject + " is wrong in " + text::counted(score_->changes.size(), "cell");
    return extracts_ ? subject + " holds no answer" : text::explain_no_grid(layout, subject, content_);
  }

  Status fault_;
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
