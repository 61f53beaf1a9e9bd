// Uses dlx::parallel, and through it the two libraries below.
#include <dlx/batch/cover.hpp>
#include <dlx/parallel/sudoku.hpp>
#include <dlx/sudoku/exact_cover.hpp>
#include <dlx/sudoku/text.hpp>

int main() {
  using namespace dlx::sudoku;
  const Rules rules(4);
  Grid grid = parse_grid("..23..411..4...2", rules);
  Puzzles puzzles{Grids(rules.cells())};
  puzzles.givens.push_back(grid);

  Status status = Status::timeout;
  dlx::parallel::solve(grid, grid, {&status, 1}, {rules});
  dlx::batch::ParallelSolver solver(to_exact_cover(puzzles, 0, rules));
  return status == Status::unique && solver.count() == 1 ? 0 : 1;
}
