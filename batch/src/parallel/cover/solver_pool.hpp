// The solvers of one parallel search, one for each thread, with their shared deadline and statistics.
#pragma once

#include <chrono>
#include <dlx/batch/cover.hpp>
#include <dlx/detail/counting.hpp>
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

  /// A pool for a problem that comes from that of `whole`, with the same deadline and statistics, and the
  /// memory of `threads` of its threads. It has no forced or excluded options. Without a shard, it is a side
  /// job on the whole of that problem, and reports no progress.
  SolverPool(SolverPool& whole, const Problem& related, std::optional<Shard> shard, std::size_t threads);

  [[nodiscard]] const Problem& problem() const { return problem_; }
  [[nodiscard]] const ParallelOptions& options() const { return options_; }
  [[nodiscard]] const Subproblem& part() const { return options_.part; }
  [[nodiscard]] std::size_t threads() const { return solvers_.size(); }

  /// Whether a count may do anything but visit every solution.
  [[nodiscard]] bool can_reuse_counts() const {
    return options_.solver.memo_bytes != 0 && options_.solver.sums.empty();
  }

  /// Gives `search` a solver for the whole problem, on this thread, for as long as it takes.
  template <class Call>
  auto run_on_one_thread(const Call& search) {
    Solver whole_solver(problem_, options_.solver);
    return call_solver(whole_solver, [&] { return search(whole_solver); });
  }

  /// Divides this shard's part of the search into about `wanted` subproblems, or more.
  std::vector<Subproblem> split_shard(std::size_t wanted);

  /// This shard's part of a sum of terms. They are split finely, to even out the shards, unless `sparingly`.
  std::vector<detail::Term> share_of(const std::vector<detail::Term>& terms, bool sparingly);

  /// Runs `work` once for each thread, not always all at once. The first exception stops the other threads
  /// and is rethrown, unless `end` was called before it.
  void run(const std::function<void(Solver&)>& work);

  /// Ends the search, with or without a failure, unless it has ended already.
  void end(const std::exception_ptr& failure = nullptr);

  /// Set when the search must end, for any reason.
  [[nodiscard]] std::stop_token stop() const { return stop_.get_token(); }

  /// The limits for a call of a solver that starts at this moment.
  [[nodiscard]] Limits limits() const;

  /// Sets the limits of `solver` and returns `search()`, which must make exactly one call of that solver.
  /// Adds that call's statistics to the total, even if it throws. `max_guesses` replaces the pool's own.
  template <class Call>
  auto call_solver(Solver& solver, const Call& search, std::optional<std::uint64_t> max_guesses = {}) {
    Limits within = limits();
    if (max_guesses) within.max_guesses = max_guesses;
    solver.set_limits(within);
    const StatisticsAdder adder{*this, solver};
    return search();
  }

  /// Only one thread may call this at a time.
  void report_progress(double fraction);

 private:
  using Clock = std::chrono::steady_clock;

  struct StatisticsAdder {
    ~StatisticsAdder() {
      const std::lock_guard lock(pool.mutex_);
      pool.statistics_ += solver.statistics();
    }
    SolverPool& pool;
    const Solver& solver;
  };

  Solver& solver(std::size_t thread);
  std::vector<Subproblem> split(std::size_t ways, const Subproblem& subproblem);

  const Problem& problem_;
  ParallelOptions options_;
  Statistics& statistics_;
  Clock::time_point started_ = Clock::now();
  std::mutex own_mutex_;
  std::mutex& mutex_ = own_mutex_;  ///< Pools that share statistics share this too.
  bool ended_ = false;
  std::exception_ptr failure_;
  std::vector<std::optional<Solver>> solvers_;
  std::stop_source stop_;
  std::stop_callback<std::function<void()>> forward_stop_;
};

}  // namespace dlx::batch
