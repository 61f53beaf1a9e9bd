// The threads of one parallel search, with their solvers and their common deadline.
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

class Crew {
 public:
  /// Clears `statistics`, and adds all the search's work to it.
  Crew(const Problem& problem, const ParallelOptions& options, Statistics& statistics);

  /// For factor `index` of the `count` into which the problem of `whole` divides. It has the same deadline,
  /// adds to the same statistics, and reports its share of the progress.
  Crew(const Crew& whole, const Problem& factor, std::size_t index, std::size_t count);

  [[nodiscard]] const Problem& problem() const { return problem_; }
  [[nodiscard]] const ParallelOptions& options() const { return options_; }
  [[nodiscard]] std::size_t threads() const { return solvers_.size(); }

  /// Gives `search` the whole problem, on this thread, for as long as it takes.
  void run_alone(const std::function<void(Solver&)>& search);

  /// The same for a few milliseconds' worth of guesses, and `more`, so that a short search needs no threads
  /// and no split. Returns whether `search` finished. A shard of several is never tried.
  bool try_alone(const std::function<void(Solver&)>& search, std::uint64_t more = 0);

  /// This shard's subproblems, in about `wanted` pieces or more.
  std::vector<Subproblem> pieces(std::size_t wanted);

  /// Runs `work` once for each thread, not always all at once. The first exception stops the others and is
  /// rethrown, unless `finish_early` came before it.
  void run(const std::function<void(Solver&)>& work);
  void finish_early();

  /// Set when the search must end, for any reason.
  [[nodiscard]] std::stop_token stop() const { return stop_.get_token(); }

  /// For a call of a solver that starts now.
  [[nodiscard]] Limits limits() const;

  /// Calls `search`, which makes one call of `solver`, and tallies that call even if it throws.
  void tally(Solver& solver, const std::function<void()>& search);

  /// Only one thread may call this at a time.
  void report_progress(double fraction);

 private:
  using Clock = std::chrono::steady_clock;

  Solver& solver(std::size_t thread);
  void tally(Solver& solver, const Limits& within, const std::function<void()>& search);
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
