// Solves, rates and generates puzzles in memory, on every core.
#include <algorithm>
#include <dlx/parallel/chunks.hpp>
#include <dlx/parallel/difficulty.hpp>
#include <dlx/parallel/generate.hpp>
#include <dlx/parallel/sudoku.hpp>
#include <dlx/sudoku/batch_size.hpp>
#include <vector>

#include "parallel/arrays.hpp"
#include "parallel/chunk_sizer.hpp"

namespace dlx::parallel {
namespace {

/// `rate_chunk(rater, puzzles, results)` rates or explains one chunk.
template <class Result, class RateChunk>
void rate_all(std::span<const sudoku::Digit> givens, std::span<Result> results, const RateOptions& options,
              RateChunk rate_chunk) {
  check_grids(givens, results.size(), options.rules);
  check_exclusions(options.exclusions, results.size());

  const auto work = [&](Chunks& chunks) {
    sudoku::Rater rater(options.rules, options.solver);
    sudoku::Puzzles puzzles{sudoku::Grids(options.rules.cells())};
    std::vector<Result> rated;
    while (const std::optional<Range> chunk = chunks.next()) {
      load_chunk(*chunk, givens, options.exclusions, puzzles);
      rate_chunk(rater, puzzles, rated);
      std::ranges::move(rated, &results[chunk->begin]);
    }
  };
  const std::size_t taken =
      share_out(results.size(), work, {.threads = options.threads, .stop = options.solver.stop});
  Result stopped;
  stopped.status = sudoku::Status::timeout;
  std::ranges::fill(results.subspan(taken), stopped);
}

}  // namespace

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
  const std::size_t min_chunk_size = batch_size(options.rules, options.solver.engine).least;
  const std::size_t taken =
      share_out(statuses.size(), work, {options.threads, min_chunk_size, options.solver.stop});
  std::ranges::fill(statuses.subspan(taken), sudoku::Status::timeout);
  std::ranges::fill(solutions.subspan(taken * cells), sudoku::blank);
}

void rate(std::span<const sudoku::Digit> givens, std::span<sudoku::Difficulty> difficulties,
          const RateOptions& options) {
  rate_all(givens, difficulties, options,
           [](sudoku::Rater& rater, const auto& puzzles, auto& rated) { rater.rate(puzzles, rated); });
}

void explain(std::span<const sudoku::Digit> givens, std::span<sudoku::Explanation> explanations,
             const RateOptions& options) {
  rate_all(givens, explanations, options,
           [](sudoku::Rater& rater, const auto& puzzles, auto& rated) { rater.explain(puzzles, rated); });
}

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
  const std::size_t min_chunk_size = batch::min_chunk_size_for(options.rules, options.generator);
  const std::size_t taken = share_out(statuses.size(), work, {options.threads, min_chunk_size, solver.stop});
  std::ranges::fill(statuses.subspan(taken), sudoku::Status::timeout);
}

}  // namespace dlx::parallel
