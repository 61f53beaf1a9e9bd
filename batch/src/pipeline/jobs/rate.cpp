// Rates each puzzle, and counts the ratings.
#include <cmath>
#include <mutex>

#include "pipeline/jobs/difficulty.hpp"

namespace dlx::batch {
namespace {

struct SharedRatings {
  RatingReport& report;
  std::mutex mutex{};
};

class RateWorker {
 public:
  RateWorker(const sudoku::Rules& rules, const sudoku::SolverOptions& options,
             std::shared_ptr<SharedRatings> shared)
      : rater_(rules, options), shared_(std::move(shared)) {}

  void operator()(const Chunk& chunk, Results& results) {
    rater_.rate(chunk.puzzles(), difficulties_);
    for (std::size_t index = 0; index < chunk.size(); ++index) {
      const sudoku::Difficulty& difficulty = difficulties_[index];
      add_difficulty(difficulty, {.text = describe_difficulty(difficulty)}, chunk, index, results);
    }
    count_ratings();
  }

 private:
  void count_ratings() {
    const std::lock_guard lock(shared_->mutex);
    for (const sudoku::Difficulty& difficulty : difficulties_) {
      if (difficulty.status != sudoku::Status::unique) continue;
      ++shared_->report.tenths[std::lround(difficulty.rating * 10)];
      if (difficulty.technique == sudoku::Technique::nested_chains) ++shared_->report.lower_bounds;
    }
  }

  sudoku::Rater rater_;
  std::vector<sudoku::Difficulty> difficulties_;
  std::shared_ptr<SharedRatings> shared_;
};

}  // namespace

Job rate_job(const Options& options, RatingReport& report) {
  const std::shared_ptr<SharedRatings> shared(new SharedRatings{report});
  return difficulty_job([solver = options.solver, shared](const sudoku::Rules& rules) {
    return worker_of<RateWorker>(rules, solver, shared);
  });
}

}  // namespace dlx::batch
