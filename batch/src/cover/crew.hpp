// The threads of one parallel search, with their solvers and their common deadline.
#pragma once

#include <dlx/batch/cover.hpp>
#include <functional>
#include <mutex>
#include <optional>
#include <stop_token>
#include <thread>
#include <vector>

namespace dlx::batch {

class Crew {
 public:
  /// Clears `statistics`, and adds all the search's work to it.
  Crew(const Problem& problem, const ParallelOptions& options, Statistics& statistics);

  [[nodiscard]] const Problem& problem() const { return problem_; }
  [[nodiscard]] const ParallelOptions& options() const { return options_; }
  [[nodiscard]] std::size_t threads() const { return solvers_.size(); }

  /// Gives `search` the whole problem, on this thread, for as long as it takes.
  void run_alone(const std::function<void(Solver&)>& search);

  /// The same for a few milliseconds' worth of guesses, so that a short search needs no threads and no
  /// split. Returns whether `search` finished. A shard of several is never tried.
  bool try_alone(const std::function<void(Solver&)>& search);

  /// This shard's subproblems, in about `wanted` pieces or more.
  std::vector<Subproblem> pieces(std::size_t wanted);

  /// Runs `work` once for each thread, not always all at once. The first exception stops the others and is
  /// rethrown, unless `finish_early` came before it.
  void run(const std::function<void(Solver&)>& work);
  void finish_early();

  /// Set when the search must end, for any reason.
  [[nodiscard]] std::stop_token stop() const { return stop_.get_token(); }

  /// Calls `search`, which makes one call of `solver`, and tallies that call even if it throws.
  void tally(Solver& solver, const std::function<void()>& search);

  /// Only one thread may call this at a time.
  void report_progress(double fraction);

 private:
  Solver& solver(std::size_t thread);
  [[nodiscard]] SolverOptions solver_options() const;

  const Problem& problem_;
  const ParallelOptions& options_;
  Statistics& statistics_;
  std::mutex mutex_;
  bool ended_ = false;
  std::vector<std::optional<Solver>> solvers_;
  std::stop_source stop_;
  std::stop_callback<std::function<void()>> forward_stop_;
  std::jthread timer_;
};

/// In count.cpp and list.cpp.
Count count_in_parallel(Crew& crew, const std::optional<Checkpoint>& checkpoint);
std::uint64_t list_in_parallel(Crew& crew, const Solver::Visitor& visit);

}  // namespace dlx::batch
