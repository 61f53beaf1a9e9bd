// One column of answers: its verdict on the record in hand, and that record's score.
#pragma once

#include <algorithm>
#include <dlx/batch/audit.hpp>
#include <dlx/sudoku/scorer.hpp>
#include <string>

#include "jobs/changes.hpp"
#include "output/formatter.hpp"
#include "text/views.hpp"

namespace dlx::batch {

inline void add_score(const Score& part, Score& whole) {
  for (const auto member : {&Score::grids, &Score::cells, &Score::blanks}) {
    (whole.*member).right += (part.*member).right;
    (whole.*member).total += (part.*member).total;
  }
}

inline void add_group(const Group& part, Group& whole) {
  whole.records += part.records;
  add_score(part.solutions, whole.solutions);
  add_score(part.predictions, whole.predictions);
}

class AnswerColumn {
 public:
  /// With `extracts`, an answer is the last whole grid within free text.
  AnswerColumn(std::string_view fault, std::string_view noun, bool extracts = false)
      : fault_{fault, false}, noun_(noun), extracts_(extracts) {}

  void skip() { graded_ = false; }

  void grade(sudoku::Scorer& scorer, const sudoku::Scorer::Question& question, const Chunk& chunk,
             std::string_view content) {
    const sudoku::GridView givens = question.puzzle.givens;
    graded_ = true;
    absent_ = content.empty();
    answer_.resize(givens.size());
    readable_ = !absent_ && (extracts_ ? text::read_answer(chunk.setting().layout, content, givens, answer_)
                                       : chunk.read_grid(content, answer_));
    if (!readable_) std::ranges::fill(answer_, sudoku::blank);
    scorer.score(question, answer_, score_);
    line_.clear();
    write_changes(located(), chunk.symbols(), line_ << fault_.name);
  }

  [[nodiscard]] bool is_wrong() const { return graded_ && !score_.right(); }
  [[nodiscard]] sudoku::GridView solution() const { return score_.solution; }

  [[nodiscard]] Value verdict() const {
    return !graded_ ? Value() : Value::raw(is_wrong() ? "false" : "true");
  }
  [[nodiscard]] Value repairs() const {
    if (!graded_ || located().empty()) return {};
    return Value::string(line_.view().substr(fault_.name.size() + 1));
  }

  /// The result of a record that this column spoils.
  Result fault(const Setting& setting, bool wants_cause) {
    if (wants_cause) cause_ = explain();
    highlight(located(), answer_, setting, highlights_);
    return {.status = fault_,
            .text = line_.view(),
            .cause = cause_,
            .picture = readable_ ? sudoku::GridView(answer_) : sudoku::GridView(),
            .highlights = highlights_};
  }

  [[nodiscard]] Score score() const {
    if (!graded_) return {};
    return {{score_.right() ? 1U : 0U, 1},
            {score_.right_cells, answer_.size()},
            {score_.right_blanks, score_.blanks}};
  }

 private:
  [[nodiscard]] std::span<const sudoku::Change> located() const {
    return std::span(score_.changes).first(readable_ ? score_.changes.size() : 0);
  }

  [[nodiscard]] std::string explain() const {
    const std::string subject = "the " + std::string(noun_);
    if (absent_) return subject + " is missing";
    if (!readable_ && extracts_) return subject + " holds no answer";
    if (!readable_) return subject + " is not a grid of " + text::counted(answer_.size(), "cell");
    return subject + " is wrong in " + text::counted(score_.changes.size(), "cell");
  }

  Status fault_;
  std::string_view noun_;
  bool extracts_;
  bool graded_ = false;
  bool absent_ = false;
  bool readable_ = false;
  sudoku::Grid answer_;  ///< All blank if it is not readable.
  sudoku::Score score_;
  text::Buffer line_;
  std::string cause_;
  std::vector<text::Highlight> highlights_;
};

}  // namespace dlx::batch
