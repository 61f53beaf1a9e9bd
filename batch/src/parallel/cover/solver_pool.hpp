// The solvers of one parallel search, one for each thread, with their shared deadline and statistics.
#pragma once

#include <chrono>
#include <dlx/batch/cover.hpp>
#include <exception>
#include <functional>
#include <mutex>
#include <optional>
#include <stop_token>
#include <vector>

namespace dlx::batch {

class SolverPool {
 public:
  /// Clears `statistics`, and adds all the search's work to it.
  SolverPool(const Problem& problem, const ParallelOptions& options, Statistics& statistics);

  /// A pool for one of the `count` independent components (factors) of the problem of `whole`. It has the
  /// same deadline, adds to the same statistics, and reports its part of the progress.
  SolverPool(const SolverPool& whole, const Problem& factor, std::size_t index, std::size_t count);

  [[nodiscard]] const Problem& problem() const { return problem_; }
  [[nodiscard]] const ParallelOptions& options() const { return options_; }
  [[nodiscard]] std::size_t threads() const { return solvers_.size(); }

  /// Gives `search` a solver for the whole problem, on this thread, for as long as it takes.
  void run_on_one_thread(const std::function<void(Solver&)>& search);

  /// The same, but gives up after a few milliseconds' worth of guesses plus `more_guesses`, so that a short
  /// search needs no threads and no split. Returns whether `search` finished. With shards, it does nothing.
  bool try_on_one_thread(const std::function<void(Solver&)>& search, std::uint64_t more_guesses = 0);

  /// Divides this shard's part of the search into about `wanted` subproblems, or more.
  std::vector<Subproblem> split_shard(std::size_t wanted);

  /// Runs `work` once for each thread, not always all at once. The first exception stops the other threads
  /// and is rethrown, unless `finish_early` was called before it.
  void run(const std::function<void(Solver&)>& work);
  void finish_early();

  /// Set when the search must end, for any reason.
  [[nodiscard]] std::stop_token stop() const { return stop_.get_token(); }

  /// The limits for a call of a solver that starts at this moment.
  [[nodiscard]] Limits limits() const;

  /// Sets the limits of `solver` and calls `search`, which must make exactly one call of that solver. Adds
  /// that call's statistics to the total, even if it throws.
  void call_solver(Solver& solver, const Limits& within, const std::function<void()>& search);

  /// Only one thread may call this at a time.
  void report_progress(double fraction);

 private:
  using Clock = std::chrono::steady_clock;

  Solver& solver(std::size_t thread);
  void fail();

  const Problem& problem_;
  const ParallelOptions& options_;
  Statistics& statistics_;
  Clock::time_point started_ = Clock::now();
  double progress_share_ = 1;
  double progress_before_ = 0;
  std::mutex mutex_;
  bool ended_ = false;
  std::exception_ptr failure_;
  std::vector<std::optional<Solver>> solvers_;
  std::stop_source stop_;
  std::stop_callback<std::function<void()>> forward_stop_;
};

}  // namespace dlx::batch
