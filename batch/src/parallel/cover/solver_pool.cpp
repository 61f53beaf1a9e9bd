#include "parallel/cover/solver_pool.hpp"

#include <algorithm>
#include <utility>

#include "parallel/threads.hpp"

namespace dlx::batch {
namespace {

/// Subproblems go to the shards in rotation. This many evens out the sizes of the shards.
std::size_t subproblems_for_shards(std::size_t shards) {
  return std::max(4 * shards, std::min<std::size_t>(64 * shards, 1 << 16));
}

/// Rounded up, since 0 would mean that every solution is visited.
std::size_t memory_for(std::size_t threads, const SolverPool& pool) {
  const std::size_t all = pool.options().solver.memo_bytes;
  return all - all / pool.threads() * (pool.threads() - threads);
}

}  // namespace

SolverPool::SolverPool(const Problem& problem, const ParallelOptions& options, Statistics& statistics)
    : problem_(problem),
      options_(options),
      statistics_(statistics),
      solvers_(static_cast<std::size_t>(thread_count(options.threads))),
      forward_stop_(options.solver.stop, [this] { stop_.request_stop(); }) {
  statistics = {};
}

SolverPool::SolverPool(SolverPool& whole, const Problem& related, std::optional<Shard> shard,
                       std::size_t threads)
    : problem_(related),
      options_(whole.options_),
      statistics_(whole.statistics_),
      started_(whole.started_),
      mutex_(whole.mutex_),
      solvers_(threads),
      forward_stop_(whole.stop(), [this] { stop_.request_stop(); }) {
  options_.part = {};
  options_.shard = shard.value_or(Shard());
  options_.solver.memo_bytes = memory_for(threads, whole);
  if (!shard) options_.on_progress = nullptr;
}

Limits SolverPool::limits() const {
  Limits left{options_.solver.timeout, stop(), options_.solver.max_guesses};
  if (left.timeout) *left.timeout -= Clock::now() - started_;
  return left;
}

Solver& SolverPool::solver(std::size_t thread) {
  if (solvers_[thread]) return *solvers_[thread];
  SolverOptions options = options_.solver;
  options.memo_bytes = memory_for(1, *this);
  return solvers_[thread].emplace(problem_, options);
}

std::vector<Subproblem> SolverPool::split(std::size_t ways, const Subproblem& subproblem) {
  solver(0).set_limits(limits());
  return solver(0).split(ways, subproblem);
}

std::vector<Subproblem> SolverPool::split_shard(std::size_t wanted) {
  if (options_.shard.count == 1) return split(wanted, part());
  const std::vector<detail::Term> share = share_of({{part()}}, false);
  std::vector<Subproblem> subproblems;
  for (const detail::Term& term : share) {
    std::ranges::move(split(wanted / share.size(), term.part), std::back_inserter(subproblems));
  }
  return subproblems;
}

std::vector<detail::Term> SolverPool::share_of(const std::vector<detail::Term>& terms, bool sparingly) {
  const auto [index, count] = options_.shard;
  const std::size_t wanted = sparingly ? count : subproblems_for_shards(count);
  std::vector<detail::Term> share;
  std::size_t dealt = 0;
  for (const auto& [whole, weight] : terms) {
    for (Subproblem& piece : split((wanted + terms.size() - 1) / terms.size(), whole)) {
      if (dealt++ % count == index - 1) share.push_back({std::move(piece), weight});
    }
  }
  return share;
}

void SolverPool::run(const std::function<void(Solver&)>& work) {
  const auto guarded = [&](std::size_t thread) {
    try {
      work(solver(thread));
    } catch (...) {
      end(std::current_exception());
    }
  };
  run_on_each_thread(static_cast<int>(threads()), guarded);
  if (failure_) std::rethrow_exception(failure_);
}

void SolverPool::end(const std::exception_ptr& failure) {
  const std::lock_guard lock(mutex_);
  if (!std::exchange(ended_, true)) failure_ = failure;
  stop_.request_stop();
}

void SolverPool::report_progress(double fraction) {
  if (!options_.on_progress) return;
  std::unique_lock lock(mutex_);
  const Statistics so_far = statistics_;
  lock.unlock();
  try {
    options_.on_progress(so_far, fraction);
  } catch (...) {
    end(std::current_exception());  // Before the caller's lock is released, so that no other thread goes on.
    throw;
  }
}

}  // namespace dlx::batch
