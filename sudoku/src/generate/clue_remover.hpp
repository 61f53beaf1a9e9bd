// Removes clues from many puzzles side by side, so that their uniqueness checks fill the solver's lanes.
#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "core/deadline.hpp"
#include "generate/puzzle_in_progress.hpp"

namespace dlx::sudoku {

class ClueRemover {
 public:
  using RandomFor = std::function<Random(std::size_t index)>;
  using Deliver = std::function<void(std::size_t index, const PuzzleInProgress& puzzle, Seconds time_spent)>;

  /// The arguments must outlive the remover.
  ClueRemover(const Rules& rules, const GeneratorSetup& setup, const SolverOptions& options)
      : setup_(&setup), options_(&options), checks_(rules, options) {}

  /// How many puzzles it takes to keep the solver busy.
  [[nodiscard]] std::size_t capacity() const;

  /// Makes `count` puzzles, each from the random numbers that `random_for` gives, and delivers them as they
  /// finish. One that runs out of time is not delivered. Throws as `PuzzleInProgress::apply_results` does.
  void generate(std::size_t count, const RandomFor& random_for, const Deliver& deliver);

 private:
  /// A puzzle, and its index in the call to `generate`.
  struct Task {
    PuzzleInProgress puzzle;
    std::size_t index = 0;
    Seconds time_spent{};
  };

  void start(Random random, std::size_t index);
  void run_checks();
  void collect(Clock::time_point& since, const Deliver& deliver);

  const GeneratorSetup* setup_;
  const SolverOptions* options_;
  UniquenessChecks checks_;
  std::vector<Task> tasks_;  ///< The first `busy_` are in use; the rest keep their memory for later.
  std::size_t busy_ = 0;
  bool reached_clues_ = false;
};

}  // namespace dlx::sudoku
