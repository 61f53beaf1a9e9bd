#include <dlx/parallel/difficulty.hpp>
#include <vector>

#include "parallel/arrays.hpp"

namespace dlx::parallel {
namespace {

/// `judge(rater, puzzles, results)` does one chunk.
template <class Result, class Judge>
void judge_all(std::span<const sudoku::Digit> givens, std::span<Result> results, const RateOptions& options,
               Judge judge) {
  check_grids(givens, results.size(), options.rules);
  check_exclusions(options.exclusions, results.size());

  const auto work = [&](Chunks& chunks) {
    sudoku::Rater rater(options.rules, options.solver);
    sudoku::Puzzles puzzles{sudoku::Grids(options.rules.cells())};
    std::vector<Result> judged;
    while (const std::optional<Range> chunk = chunks.next()) {
      load_chunk(*chunk, givens, options.exclusions, puzzles);
      judge(rater, puzzles, judged);
      std::ranges::move(judged, &results[chunk->begin]);
    }
  };
  const std::size_t taken =
      share_out(results.size(), work, {.threads = options.threads, .stop = options.solver.stop});
  Result stopped;
  stopped.status = sudoku::Status::timeout;
  std::ranges::fill(results.subspan(taken), stopped);
}

}  // namespace

void rate(std::span<const sudoku::Digit> givens, std::span<sudoku::Difficulty> difficulties,
          const RateOptions& options) {
  judge_all(givens, difficulties, options,
            [](sudoku::Rater& rater, const auto& puzzles, auto& judged) { rater.rate(puzzles, judged); });
}

void explain(std::span<const sudoku::Digit> givens, std::span<sudoku::Explanation> explanations,
             const RateOptions& options) {
  judge_all(givens, explanations, options,
            [](sudoku::Rater& rater, const auto& puzzles, auto& judged) { rater.explain(puzzles, judged); });
}

}  // namespace dlx::parallel
