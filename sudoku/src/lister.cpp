#include <dlx/sudoku/lister.hpp>

#include "model.hpp"
#include "validate.hpp"

namespace dlx::sudoku {

struct Lister::State {
  Rules rules;
  dlx::SolverOptions options;
  Model model{rules};
  dlx::Solver solver{model.problem(), options};
  Subproblem part{};
  Grid grid = Grid(rules.cells());
};

Lister::Lister(const Rules& rules, const SolverOptions& options)
    : state_(new State{rules, {.search = options.search, .timeout = options.timeout, .stop = options.stop}}) {
}
Lister::Lister(Lister&&) noexcept = default;
Lister& Lister::operator=(Lister&&) noexcept = default;
Lister::~Lister() = default;

void Lister::for_each(const Puzzles& puzzles, std::size_t index, const Visitor& visit) {
  State& state = *state_;
  state.model.pose(valid_puzzle(puzzles, index, state.rules), state.part);
  const auto show = [&](SolutionView solution) {
    state.model.write_grid(solution, state.grid);
    return visit(state.grid);
  };
  state.solver.for_each(show, state.part);
}

}  // namespace dlx::sudoku
