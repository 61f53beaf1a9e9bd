#include <dlx/parallel/generate.hpp>

#include "parallel/arrays.hpp"
#include "parallel/grain.hpp"

namespace dlx::parallel {

void generate(std::span<sudoku::Digit> puzzles, std::span<sudoku::Digit> solutions,
              std::span<sudoku::Status> statuses, const GenerateOptions& options) {
  check_grids(puzzles, statuses.size(), options.rules);
  check_grids(solutions, statuses.size(), options.rules);

  const auto work = [&](Chunks& chunks) {
    sudoku::Generator generator(options.rules, options.generator);
    sudoku::Puzzles made;
    sudoku::Answers answers;
    while (const std::optional<Range> chunk = chunks.next()) {
      generator.generate(options.first + chunk->begin, chunk->size(), made, answers);
      store_grids(*chunk, made.givens, puzzles);
      store_answers(*chunk, answers, solutions, statuses);
    }
  };
  const sudoku::SolverOptions& solver = options.generator.solver;
  const std::size_t grain =
      batch::grain_for(options.rules, solver.engine, batch::puzzles_per_lane(options.generator));
  const std::size_t taken = share_out(statuses.size(), work, {options.threads, grain, solver.stop});
  std::ranges::fill(statuses.subspan(taken), sudoku::Status::timeout);
}

}  // namespace dlx::parallel
