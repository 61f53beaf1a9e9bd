// Finds the digits that each cell has in some solution, without listing the solutions. Each trial keeps one
// cell from the digits that it is known to take, and so either shows a new one or settles the cell.
#pragma once

#include <dlx/sudoku/batch_size.hpp>
#include <dlx/sudoku/puzzle_view.hpp>
#include <dlx/sudoku/solver.hpp>

#include "core/deadline.hpp"
#include "variants/primitives.hpp"

namespace dlx::sudoku {

/// Serves one puzzle.
class CandidateSearch {
 public:
  CandidateSearch(const Rules& rules, PuzzleView puzzle, GridView solution)
      : puzzle_(puzzle), all_(all_digits(rules.size())), found_(rules.cells()), is_settled_(rules.cells()) {
    const Primitives primitives(rules);
    const bool only_differ =
        primitives.relations.empty() && primitives.allowed_sets.empty() && primitives.totals.empty();
    if (only_differ && puzzle.exclusions.empty()) interchangeable_ = all_;
    for (std::size_t cell = 0; cell < found_.size(); ++cell) {
      is_settled_[cell] = puzzle.givens[cell] != blank;
      interchangeable_ &= ~only(puzzle.givens[cell]);
    }
    note(solution);
  }

  /// Solves up to `at_once` trials at a time. Returns false if a limit was reached. It changes the solver's.
  bool run(Solver& solver, std::size_t at_once, const Limits& limits) {
    const Deadline deadline(limits);
    Answers answers;
    for (;;) {
      Puzzles trials{Grids(found_.size())};
      std::vector<Cell> tried;
      for (Cell cell = 0; cell != found_.size() && tried.size() < at_once; ++cell) {
        if (is_settled_[cell] || found_[cell] == all_) continue;
        add_trial(cell, trials);
        tried.push_back(cell);
      }
      if (tried.empty()) return true;
      if (deadline.passed()) return false;
      solver.set_limits(deadline.limits(limits.max_guesses));
      solver.solve(trials, answers, 1);
      for (std::size_t index = 0; index < tried.size(); ++index) {
        if (answers.outcomes[index].status == Status::timeout) return false;
        is_settled_[tried[index]] = answers.outcomes[index].solutions == 0;
        note(answers.solutions[index]);
      }
    }
  }

  [[nodiscard]] const std::vector<DigitSet>& found() const { return found_; }

 private:
  void note(GridView solution) {
    for (std::size_t cell = 0; cell < found_.size(); ++cell) {
      found_[cell] |=
          (only(solution[cell]) & interchangeable_) != 0 ? interchangeable_ : only(solution[cell]);
    }
  }

  /// What is known of the settled cells shortens the trial.
  void add_trial(Cell tried, Puzzles& trials) const {
    for (Cell cell = 0; cell != found_.size(); ++cell) {
      const bool is_narrowed = is_settled_[cell] && puzzle_.givens[cell] == blank;
      DigitSet excluded = cell == tried ? found_[cell] : is_narrowed ? all_ & ~found_[cell] : 0;
      for (; excluded != 0; excluded = without_lowest(excluded)) {
        trials.exclusions.push_back({trials.givens.size(), cell, lowest(excluded)});
      }
    }
    puzzle_.append_to(trials);
  }

  PuzzleView puzzle_;
  DigitSet all_;
  DigitSet interchangeable_ = 0;  ///< No clue or rule tells these apart, so a cell that takes one takes all.
  std::vector<DigitSet> found_;
  std::vector<bool> is_settled_;  ///< The cell takes no other digits than those found.
};

}  // namespace dlx::sudoku
