// How the searches budget their effort: time is kept by a Deadline, and work is counted in guesses.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <dlx/solver.hpp>
#include <optional>
#include <stop_token>

namespace dlx::sudoku {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

/// Tells a search when to give up on one puzzle.
class Deadline {
 public:
  /// Starts the puzzle's time. `options` is a SolverOptions or a Limits, and must outlive the deadline.
  template <class Options>
  explicit Deadline(const Options& options)
      : timeout_(options.timeout),
        stop_(&options.stop),
        start_(timeout_ ? Clock::now() : Clock::time_point()) {}

  [[nodiscard]] bool passed() const {
    return stop_->stop_requested() || (timeout_ && Clock::now() - start_ > *timeout_);
  }

  /// The limits for one step of the search: the time that is left, and this many guesses.
  [[nodiscard]] Limits limits(std::optional<std::uint64_t> max_guesses = {}) const {
    if (!timeout_) return {std::nullopt, *stop_, max_guesses};
    return {std::max<Seconds>(*timeout_ - (Clock::now() - start_), std::chrono::nanoseconds(1)), *stop_,
            max_guesses};
  }

 private:
  std::optional<Seconds> timeout_;
  const std::stop_token* stop_;
  Clock::time_point start_;
};

}  // namespace dlx::sudoku
