// Makes calls on a single puzzle fast.
#pragma once

#include <cstdint>
#include <optional>

#include "batch.hpp"

namespace dlx::python {

/// Returns this thread's `Engine`, and makes a new one only when the rules change. Making an engine takes
/// longer than solving one puzzle.
template <class Engine>
Engine& cached_for(const SharedRules& rules) {
  thread_local SharedRules made_for;
  thread_local std::optional<Engine> engine;
  if (!engine || (made_for != rules && *made_for != *rules)) engine.emplace(*rules);
  made_for = rules;
  return *engine;
}

/// The default engine takes as long for one puzzle as for hundreds, so a single puzzle is first tried with
/// exact cover. Engines differ only in which of several solutions they return. Such puzzles go on to the
/// default engine, so the answers are always the same as that engine's.
class SingleSolver {
 public:
  explicit SingleSolver(const sudoku::Rules& rules) : default_(rules) {}

  void set_limits(const Limits& limits) { default_.set_limits(limits); }

  void solve(const sudoku::Puzzles& puzzles, sudoku::Answers& answers, std::uint64_t limit = 2) {
    constexpr std::uint64_t few_guesses = 32;
    if (puzzles.givens.size() == 1 && default_.rules().classic()) {
      if (!cover_) {
        cover_.emplace(default_.rules(),
                       sudoku::SolverOptions{.engine = sudoku::Engine::dlx, .max_guesses = few_guesses});
      }
      cover_->solve(puzzles, answers);
      sudoku::Status& status = answers.outcomes[0].status;
      if (status == sudoku::Status::unique && limit == 1) status = sudoku::Status::solved;
      if (status != sudoku::Status::multiple && status != sudoku::Status::timeout) return;
    }
    default_.solve(puzzles, answers, limit);
  }

 private:
  sudoku::Solver default_;
  std::optional<sudoku::Solver> cover_;
};

}  // namespace dlx::python
