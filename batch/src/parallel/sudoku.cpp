#include <algorithm>
#include <dlx/parallel/chunks.hpp>
#include <dlx/parallel/sudoku.hpp>
#include <dlx/sudoku/batch_size.hpp>

#include "parallel/arrays.hpp"

namespace dlx::parallel {

void solve(std::span<const sudoku::Digit> givens, std::span<sudoku::Digit> solutions,
           std::span<sudoku::Status> statuses, const SolveOptions& options) {
  const std::size_t cells = options.rules.cells();
  check_grids(givens, statuses.size(), options.rules);
  check_grids(solutions, statuses.size(), options.rules);
  check_exclusions(options.exclusions, statuses.size());

  const auto work = [&](Chunks& chunks) {
    sudoku::Solver solver(options.rules, options.solver);
    sudoku::Puzzles puzzles{sudoku::Grids(cells)};
    sudoku::Answers answers;
    while (const std::optional<Range> chunk = chunks.next()) {
      load_chunk(*chunk, givens, options.exclusions, puzzles);
      solver.solve(puzzles, answers, options.limit);
      store_answers(*chunk, answers, solutions, statuses);
    }
  };
  const std::size_t grain = batch_size(options.rules, options.solver.engine).least;
  const std::size_t taken = share_out(statuses.size(), work, {options.threads, grain, options.solver.stop});
  std::ranges::fill(statuses.subspan(taken), sudoku::Status::timeout);
  std::ranges::fill(solutions.subspan(taken * cells), sudoku::blank);
}

}  // namespace dlx::parallel
