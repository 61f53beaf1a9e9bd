#include <dlx/sudoku/rater.hpp>
#include <stdexcept>
#include <utility>

#include "core/puzzle_queue.hpp"
#include "rate/logic_solver.hpp"

namespace dlx::sudoku {

struct Rater::State {
  State(const Rules& rules, SolverOptions solver_options)
      : options(std::move(solver_options)), logic_solver(rules), solver(rules, options) {}

  /// Gives each puzzle its status, or if it has one solution, `evaluate(puzzle, solution, deadline)`.
  template <class Result, class Evaluate>
  void evaluate_each(const Puzzles& puzzles, std::vector<Result>& results, Evaluate evaluate) {
    solver.solve(puzzles, answers);
    results.assign(puzzles.givens.size(), {});
    PuzzleQueue queue(puzzles);
    for (std::size_t index = 0; index < results.size(); ++index) {
      const PuzzleView puzzle = queue.pop();
      results[index].status = answers.outcomes[index].status;
      if (results[index].status != Status::unique) continue;
      results[index] = evaluate(puzzle, answers.solutions[index], Deadline(options));
    }
  }

  SolverOptions options;
  rate::LogicSolver logic_solver;
  Solver solver;
  Answers answers;
};

Rater::Rater(const Rules& rules, const SolverOptions& options)
    : state_(std::make_unique<State>(rules, options)) {}
Rater::Rater(Rater&&) noexcept = default;
Rater& Rater::operator=(Rater&&) noexcept = default;
Rater::~Rater() = default;

void Rater::rate(const Puzzles& puzzles, std::vector<Difficulty>& difficulties) {
  state_->evaluate_each(puzzles, difficulties,
                        [&](PuzzleView puzzle, GridView solution, const Deadline& deadline) {
                          return state_->logic_solver.rate(puzzle, solution, deadline);
                        });
}

void Rater::explain(const Puzzles& puzzles, std::vector<Explanation>& explanations,
                    std::string_view symbols) {
  if (!symbols.empty() && std::cmp_less(symbols.size(), state_->solver.rules().size())) {
    throw std::invalid_argument("there are fewer symbols than digits: give one symbol for each digit");
  }
  state_->evaluate_each(puzzles, explanations,
                        [&](PuzzleView puzzle, GridView solution, const Deadline& deadline) {
                          return state_->logic_solver.explain(puzzle, solution, deadline, symbols);
                        });
}

}  // namespace dlx::sudoku
