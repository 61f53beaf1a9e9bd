#include "cover/crew.hpp"

#include <algorithm>
#include <exception>
#include <utility>

#include "pipeline/alarm.hpp"
#include "pipeline/stages.hpp"

namespace dlx::batch {
namespace {

/// Pieces are dealt to shards in turn, and this many for each evens out their sizes.
std::size_t pieces_for_shards(std::size_t shards) {
  return std::max(4 * shards, std::min<std::size_t>(64 * shards, 1 << 16));
}

}  // namespace

Crew::Crew(const Problem& problem, const ParallelOptions& options, Statistics& statistics)
    : problem_(problem),
      options_(options),
      statistics_(statistics),
      solvers_(static_cast<std::size_t>(thread_count(options.threads))),
      forward_stop_(options.solver.stop, [this] { stop_.request_stop(); }) {
  statistics = {};
  if (options.solver.timeout) timer_ = stop_after(*options.solver.timeout, stop_);
}

SolverOptions Crew::solver_options() const {
  SolverOptions options = options_.solver;
  options.timeout.reset();
  options.stop = stop();
  return options;
}

Solver& Crew::solver(std::size_t thread) {
  if (solvers_[thread]) return *solvers_[thread];
  SolverOptions options = solver_options();
  options.memo_bytes /= threads();
  return solvers_[thread].emplace(problem_, options);
}

void Crew::run_alone(const std::function<void(Solver&)>& search) {
  Solver alone(problem_, solver_options());
  tally(alone, [&] { search(alone); });
}

bool Crew::try_alone(const std::function<void(Solver&)>& search) {
  if (options_.shard.count > 1) return false;
  SolverOptions options = solver_options();
  // Splitting a large problem costs more, and even a dive to its first solution takes many guesses.
  options.max_guesses =
      std::min<std::uint64_t>(options.max_guesses.value_or(-1), 5000 + problem_.option_count());
  Solver alone(problem_, options);
  try {
    tally(alone, [&] { search(alone); });
    return true;
  } catch (const Interrupted&) {
    if (alone.statistics().guesses <= *options.max_guesses) throw;
    return false;
  }
}

std::vector<Subproblem> Crew::pieces(std::size_t wanted) {
  const auto [index, count] = options_.shard;
  Solver& splitter = solver(0);
  if (count == 1) return splitter.split(wanted);
  const std::vector<Subproblem> dealt = splitter.split(pieces_for_shards(count));
  std::vector<Subproblem> pieces;
  for (std::size_t i = index - 1; i < dealt.size(); i += count) {
    for (Subproblem& piece : splitter.split(wanted * count / dealt.size(), dealt[i])) {
      pieces.push_back(std::move(piece));
    }
  }
  return pieces;
}

void Crew::run(const std::function<void(Solver&)>& work) {
  std::exception_ptr failure;
  const auto guarded = [&](std::size_t thread) {
    try {
      work(solver(thread));
    } catch (...) {
      const std::lock_guard lock(mutex_);
      if (!std::exchange(ended_, true)) failure = std::current_exception();
      stop_.request_stop();
    }
  };
  run_on_each_thread(static_cast<int>(threads()), guarded);
  if (failure) std::rethrow_exception(failure);
}

void Crew::finish_early() {
  const std::lock_guard lock(mutex_);
  ended_ = true;
  stop_.request_stop();
}

void Crew::tally(Solver& solver, const std::function<void()>& search) {
  const auto add = [&] {
    const std::lock_guard lock(mutex_);
    statistics_ += solver.statistics();
  };
  try {
    search();
  } catch (...) {
    add();
    throw;
  }
  add();
}

void Crew::report_progress(double fraction) {
  if (!options_.on_progress) return;
  std::unique_lock lock(mutex_);
  const Statistics so_far = statistics_;
  lock.unlock();
  options_.on_progress(so_far, fraction);
}

}  // namespace dlx::batch
