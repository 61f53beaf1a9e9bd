// What makes a call on a lone puzzle quick.
#pragma once

#include <optional>

#include "batch.hpp"

namespace dlx::python {

/// This thread's `Engine`, made afresh when the rules differ from the last call's. Making one takes longer
/// than such a call may.
template <class Engine>
Engine& kept_for(const SharedRules& rules) {
  thread_local SharedRules made_for;
  thread_local std::optional<Engine> engine;
  if (!engine || (made_for != rules && *made_for != *rules)) engine.emplace(*rules);
  made_for = rules;
  return *engine;
}

/// Gives the answers of the default engine. That takes as long over one puzzle as over hundreds, so exact
/// cover tries a lone one first: engines can differ only on which of several solutions they give.
class NimbleSolver {
 public:
  explicit NimbleSolver(const sudoku::Rules& rules) : usual_(rules) {}

  void set_limits(const Limits& limits) { usual_.set_limits(limits); }

  void solve(const sudoku::Puzzles& puzzles, sudoku::Answers& answers, std::uint64_t limit = 2) {
    constexpr std::uint64_t few_guesses = 32;
    if (puzzles.givens.size() == 1 && usual_.rules().classic()) {
      if (!cover_) {
        cover_.emplace(usual_.rules(),
                       sudoku::SolverOptions{.engine = sudoku::Engine::dlx, .max_guesses = few_guesses});
      }
      cover_->solve(puzzles, answers);
      sudoku::Status& status = answers.outcomes[0].status;
      if (status == sudoku::Status::unique && limit == 1) status = sudoku::Status::solved;
      if (status != sudoku::Status::multiple && status != sudoku::Status::timeout) return;
    }
    usual_.solve(puzzles, answers, limit);
  }

 private:
  sudoku::Solver usual_;
  std::optional<sudoku::Solver> cover_;
};

}  // namespace dlx::python
