#include "model.hpp"

#include <vector>

namespace dlx::sudoku {
namespace {

Problem build_problem(const Rules& rules) {
  const auto size = static_cast<Item>(rules.size());
  const auto cells = static_cast<Item>(rules.cells());
  ProblemBuilder builder(cells + rules.houses().size() * size);
  std::vector<Use> uses;
  for (Item cell = 0; cell < cells; ++cell) {
    for (Item digit = 0; digit < size; ++digit) {
      uses.assign(1, cell);
      for (const Item house : rules.houses_of(cell)) uses.emplace_back(cells + house * size + digit);
      builder.add_option(uses);
    }
  }
  return builder.build();
}

}  // namespace

Model::Model(const Rules& rules) : size_(rules.size()), problem_(build_problem(rules)) {}

void Model::pose(PuzzleView puzzle, Subproblem& part) const {
  part.forced.clear();
  part.excluded.clear();
  for (std::size_t cell = 0; cell < puzzle.givens.size(); ++cell) {
    if (puzzle.givens[cell] != blank) part.forced.push_back(option_of(cell, puzzle.givens[cell]));
  }
  for (const Exclusion& exclusion : puzzle.exclusions) {
    part.excluded.push_back(option_of(exclusion.cell, exclusion.digit));
  }
}

void Model::write_grid(SolutionView solution, std::span<Digit> grid) const {
  // A solution has one option for each cell, and rising options have rising cells.
  for (std::size_t cell = 0; cell < grid.size(); ++cell) grid[cell] = solution[cell] - option_of(cell, 1) + 1;
}

}  // namespace dlx::sudoku
