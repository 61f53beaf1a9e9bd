#include <dlx/sudoku/rater.hpp>
#include <stdexcept>
#include <utility>

#include "core/puzzle_queue.hpp"
#include "rate/logic_solver.hpp"

namespace dlx::sudoku {

struct Rater::State {
  State(const Rules& rules, SolverOptions solver_options)
      : options(std::move(solver_options)), ladder(rules), solver(rules, options) {}

  /// Gives each puzzle its status, or if it has one solution, `judge(puzzle, solution, deadline)`.
  template <class Result, class Judge>
  void judge_each(const Puzzles& puzzles, std::vector<Result>& results, Judge judge) {
    solver.solve(puzzles, answers);
    results.assign(puzzles.givens.size(), {});
    PuzzleQueue queue(puzzles);
    for (std::size_t index = 0; index < results.size(); ++index) {
      const PuzzleView puzzle = queue.pop();
      results[index].status = answers.outcomes[index].status;
      if (results[index].status != Status::unique) continue;
      results[index] = judge(puzzle, answers.solutions[index], Deadline(options));
    }
  }

  SolverOptions options;
  logic::Ladder ladder;
  Solver solver;
  Answers answers;
};

Rater::Rater(const Rules& rules, const SolverOptions& options)
    : state_(std::make_unique<State>(rules, options)) {}
Rater::Rater(Rater&&) noexcept = default;
Rater& Rater::operator=(Rater&&) noexcept = default;
Rater::~Rater() = default;

void Rater::rate(const Puzzles& puzzles, std::vector<Difficulty>& difficulties) {
  state_->judge_each(puzzles, difficulties,
                     [&](PuzzleView puzzle, GridView solution, const Deadline& deadline) {
                       return state_->ladder.rate(puzzle, solution, deadline);
                     });
}

void Rater::explain(const Puzzles& puzzles, std::vector<Explanation>& explanations,
                    std::string_view symbols) {
  if (!symbols.empty() && std::cmp_less(symbols.size(), state_->solver.rules().size())) {
    throw std::invalid_argument("there are fewer symbols than digits");
  }
  state_->judge_each(puzzles, explanations,
                     [&](PuzzleView puzzle, GridView solution, const Deadline& deadline) {
                       return state_->ladder.explain(puzzle, solution, deadline, symbols);
                     });
}

}  // namespace dlx::sudoku
