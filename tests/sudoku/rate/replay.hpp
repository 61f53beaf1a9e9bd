// Checks an explanation step by step on pencil marks. It shares no code with the techniques, and reads each
// chain from its text, as a person would.
#pragma once

#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <dlx/sudoku/puzzle_view.hpp>
#include <dlx/sudoku/rater.hpp>
#include <sstream>

#include "../samples.hpp"

using namespace samples;

class PencilMarks {
 public:
  PencilMarks(const Rules& rules, PuzzleView start)
      : rules_(&rules), marks_(rules.cells(), (2U << rules.size()) - 2), grid_(rules.cells()) {
    for (const Exclusion& exclusion : start.exclusions) eliminate({exclusion.cell, exclusion.digit});
    for (std::size_t cell = 0; cell < grid_.size(); ++cell) {
      if (start.givens[cell] != blank) write({static_cast<Cell>(cell), start.givens[cell]});
    }
  }

  [[nodiscard]] const Grid& grid() const { return grid_; }
  [[nodiscard]] bool allows(Candidate mark) const { return (marks_[mark.cell] >> mark.digit & 1) != 0; }
  void eliminate(Candidate mark) { marks_[mark.cell] &= ~(1U << mark.digit); }

  void write(Candidate mark) {
    grid_[mark.cell] = mark.digit;
    marks_[mark.cell] = 0;
    for (const int house : rules_->houses_of(mark.cell)) {
      for (const Cell cell : rules_->houses()[house]) eliminate({cell, mark.digit});
    }
  }

  [[nodiscard]] bool conflict(Candidate one, Candidate other) const {
    if (one.cell == other.cell) return one.digit != other.digit;
    return one.digit == other.digit && std::ranges::any_of(rules_->houses_of(one.cell), [&](int house) {
             return std::ranges::count(rules_->houses()[house], other.cell) > 0;
           });
  }

  /// Whether its cell, or its digit in some house, has no other mark.
  [[nodiscard]] bool is_forced(Candidate mark) const {
    const auto is_other = [&](Cell cell) { return cell != mark.cell && allows({cell, mark.digit}); };
    return (marks_[mark.cell] & ~(1U << mark.digit)) == 0 ||
           std::ranges::any_of(rules_->houses_of(mark.cell), [&](int house) {
             return std::ranges::none_of(rules_->houses()[house], is_other);
           });
  }

  /// Each "r1c2 is 3" or "r1c2 is not 3" of a sentence must follow from those before it, but for the first.
  /// Returns how many there are.
  [[nodiscard]] int follow(const std::string& sentence) const {
    PencilMarks scratch = *this;
    std::optional<Candidate> latest;
    int statements = 0;
    std::istringstream words(sentence);
    for (std::string before, word; words >> word; before = word) {
      if (word != "is" || before[0] != 'r') continue;
      const bool is_denied = words >> word && word == "not" && words >> word;
      const int cell = (std::stoi(before.substr(1)) - 1) * rules_->size() +
                       std::stoi(before.substr(before.find('c') + 1)) - 1;
      const Candidate mark{static_cast<Cell>(cell), static_cast<Digit>(std::stoi(word))};
      const bool follows = is_denied ? latest && conflict(*latest, mark) : scratch.is_forced(mark);
      if (statements++ > 0 && !follows) BOOST_FAIL(before << " does not follow: " << sentence);
      is_denied ? scratch.eliminate(mark) : static_cast<void>(latest = mark);
    }
    return statements;
  }

 private:
  const Rules* rules_;
  std::vector<unsigned> marks_;
  Grid grid_;
};

inline void follow_chains(const PencilMarks& marks, const Step& step) {
  if (step.technique < Technique::x_cycle || step.technique == Technique::aligned_triple) return;
  int statements = 0;
  std::istringstream text(step.text);
  for (std::string sentence; std::getline(text >> std::ws, sentence, '.');) {
    if (sentence.starts_with("If ")) statements += marks.follow(sentence);
  }
  if (statements < 4) BOOST_FAIL("no chain in: " + step.text);
}

/// Every step is right and does something, and the hardest gives the rating.
inline void replay(const Rules& rules, PuzzleView start, GridView answer, const Explanation& explanation) {
  PencilMarks marks(rules, start);
  double hardest = 0;
  for (const Step& step : explanation.steps) {
    follow_chains(marks, step);
    bool is_right = step.place.size() + step.eliminate.size() > 0 && !step.because.empty();
    for (const Candidate mark : step.eliminate) {
      is_right = is_right && marks.allows(mark) && answer[mark.cell] != mark.digit;
      marks.eliminate(mark);
    }
    for (const Candidate mark : step.place) {
      is_right = is_right && marks.allows(mark) && answer[mark.cell] == mark.digit;
      marks.write(mark);
    }
    if (!is_right) BOOST_FAIL(text_of(start.givens) + ": " + step.text);
    hardest = std::max(hardest, step.rating);
  }
  const bool is_stuck = explanation.technique == Technique::nested_chains;
  BOOST_REQUIRE(std::ranges::equal(marks.grid(), answer) != is_stuck);
  BOOST_REQUIRE_EQUAL(explanation.rating, is_stuck ? std::max(hardest, 9.0) : hardest);
}

/// Each puzzle has one solution.
inline std::vector<Explanation> explain_and_replay(const Rules& rules, const Puzzles& puzzles) {
  Answers answers;
  Solver(rules, {.engine = Engine::dlx}).solve(puzzles, answers);
  Rater rater(rules);
  std::vector<Explanation> explanations;
  std::vector<Difficulty> difficulties;
  rater.explain(puzzles, explanations);
  rater.rate(puzzles, difficulties);
  for (std::size_t index = 0; index < puzzles.givens.size(); ++index) {
    BOOST_REQUIRE(explanations[index].status == Status::unique);
    BOOST_REQUIRE_EQUAL(explanations[index].rating, difficulties[index].rating);
    BOOST_REQUIRE(explanations[index].technique == difficulties[index].technique);
    replay(rules, puzzle_at(puzzles, index), answers.solutions[index], explanations[index]);
  }
  return explanations;
}
