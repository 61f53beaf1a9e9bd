// Tells a search when to give up on one puzzle.
#pragma once

#include <algorithm>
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

  /// The options, with only the time that is left, for a step that has a deadline of its own.
  [[nodiscard]] SolverOptions rest() const {
    SolverOptions options = *options_;
    if (!options.timeout) return options;
    options.timeout = std::max<decltype(options.timeout)::value_type>(
        *options.timeout - (Clock::now() - start_), std::chrono::nanoseconds(1));
    return options;
  }

 private:
  const SolverOptions* options_;
  Clock::time_point start_;
};

}  // namespace dlx::sudoku
