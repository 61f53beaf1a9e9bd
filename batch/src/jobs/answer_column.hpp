// One column of answers: its verdict on the record in hand, and its score in the chunk so far.
#pragma once

#include <algorithm>
#include <dlx/batch/audit.hpp>
#include <string>
#include <utility>

#include "jobs/changes.hpp"
#include "jobs/grader.hpp"
#include "pipeline/formatter.hpp"
#include "text/causes.hpp"

namespace dlx::batch {

inline void add_score(const Score& part, Score& whole) {
  for (const auto member : {&Score::grids, &Score::cells, &Score::blanks}) {
    (whole.*member).right += (part.*member).right;
    (whole.*member).total += (part.*member).total;
  }
}

class AnswerColumn {
 public:
  AnswerColumn(std::string_view fault, std::string_view noun) : fault_{fault, false}, noun_(noun) {}

  void skip() { graded_ = false; }

  void grade(Grader& grader, const Grader::Question& question, std::string_view answer, std::size_t blanks) {
    grader.grade(question, answer, grade_);
    graded_ = true;
    absent_ = answer.empty();
    const sudoku::GridView givens = question.chunk.givens(question.index);
    const auto is_blank = [&](const sudoku::Change& change) { return givens[change.cell] == sudoku::blank; };
    const std::size_t wrong_blanks = std::ranges::count_if(grade_.changes, is_blank);
    add_score({{grade_.right() ? 1U : 0U, 1},
               {givens.size() - grade_.changes.size(), givens.size()},
               {blanks - wrong_blanks, blanks}},
              score_);
    line_.clear();
    write_changes(located(), question.chunk.symbols(), line_ << fault_.name);
  }

  [[nodiscard]] bool is_wrong() const { return graded_ && !grade_.right(); }
  [[nodiscard]] sudoku::GridView solution() const { return grade_.solution; }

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
    highlight(located(), grade_.answer, setting, highlights_);
    return {.status = fault_,
            .text = line_.view(),
            .cause = cause_,
            .picture = grade_.readable ? sudoku::GridView(grade_.answer) : sudoku::GridView(),
            .highlights = highlights_};
  }

  Score take_score() { return std::exchange(score_, {}); }

 private:
  [[nodiscard]] std::span<const sudoku::Change> located() const {
    return std::span(grade_.changes).first(grade_.readable ? grade_.changes.size() : 0);
  }

  [[nodiscard]] std::string explain() const {
    const std::string subject = "the " + std::string(noun_);
    if (absent_) return subject + " is missing";
    if (!grade_.readable) return subject + " is not a grid of " + text::counted(grade_.answer.size(), "cell");
    return subject + " is wrong in " + text::counted(grade_.changes.size(), "cell");
  }

  Status fault_;
  std::string_view noun_;
  bool graded_ = false;
  bool absent_ = false;
  Grade grade_;
  Score score_;
  text::Buffer line_;
  std::string cause_;
  std::vector<text::Highlight> highlights_;
};

}  // namespace dlx::batch
