#include <dlx/sudoku/lister.hpp>

#include "core/validate.hpp"
#include "solve/cover_search.hpp"

namespace dlx::sudoku {

struct Lister::State {
  Rules rules;
  CoverSearch search;
  Grid grid = Grid(rules.cells());
};

Lister::Lister(const Rules& rules, const SolverOptions& options)
    : state_(
          new State{rules, CoverSearch(Model(rules, options.search), options.search, limits_of(options))}) {}
Lister::Lister(Lister&&) noexcept = default;
Lister& Lister::operator=(Lister&&) noexcept = default;
Lister::~Lister() = default;

void Lister::for_each(const Puzzles& puzzles, std::size_t index, const Visitor& visit) {
  State& state = *state_;
  state.search.for_each(checked_puzzle(puzzles, index, state.rules), [&](SolutionView solution) {
    state.search.model().write_grid(solution, state.grid);
    return visit(state.grid);
  });
}

}  // namespace dlx::sudoku
