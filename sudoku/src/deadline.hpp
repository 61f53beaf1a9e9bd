// Tells a search when to give up on one puzzle.
#pragma once

#include <chrono>
#include <dlx/sudoku/solver.hpp>

namespace dlx::sudoku {

class Deadline {
 public:
  using Clock = std::chrono::steady_clock;

  /// Starts the puzzle's time. `options` must outlive the deadline.
  explicit Deadline(const SolverOptions& options)
      : options_(&options), start_(options.timeout ? Clock::now() : Clock::time_point{}) {}

  [[nodiscard]] bool passed() const {
    return options_->stop.stop_requested() ||
           (options_->timeout && Clock::now() - start_ > *options_->timeout);
  }

 private:
  const SolverOptions* options_;
  Clock::time_point start_;
};

}  // namespace dlx::sudoku
