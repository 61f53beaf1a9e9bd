#include <dlx/sudoku/rater.hpp>
#include <stdexcept>
#include <utility>

#include "rate/logic_solver.hpp"

namespace dlx::sudoku {

bool Difficulty::is_within(RatingRange range) const {
  const double at_most = is_exact() ? rating : rate::to_rating(rate::unbounded);
  return status == Status::unique && rating >= range.lowest && at_most <= range.highest;
}

struct Rater::State {
  State(const Rules& rules, SolverOptions solver_options)
      : options(std::move(solver_options)), logic_solver(rules), solver(rules, options) {}

  /// Gives each puzzle its status, or if it has one solution, what the logic solver's `method` returns.
  template <class Result, class Method, class Argument>
  void evaluate_each(const Puzzles& puzzles, std::vector<Result>& results, Method method, Argument argument) {
    solver.solve(puzzles, answers);
    results.assign(puzzles.givens.size(), {});
    for (std::size_t index = 0; index < results.size(); ++index) {
      results[index].status = answers.outcomes[index].status;
      if (results[index].status != Status::unique) continue;
      results[index] = (logic_solver.*method)(puzzle_at(puzzles, index), answers.solutions[index],
                                              Deadline(options), argument);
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

void Rater::rate(const Puzzles& puzzles, std::vector<Difficulty>& difficulties, double highest) {
  state_->evaluate_each(puzzles, difficulties, &rate::LogicSolver::rate, highest);
}

void Rater::explain(const Puzzles& puzzles, std::vector<Explanation>& explanations,
                    std::string_view symbols) {
  if (!symbols.empty() && std::cmp_less(symbols.size(), state_->solver.rules().size())) {
    throw std::invalid_argument("there are fewer symbols than digits: give one symbol for each digit");
  }
  state_->evaluate_each(puzzles, explanations, &rate::LogicSolver::explain, symbols);
}

}  // namespace dlx::sudoku
