// Counts solutions on every thread. A sum does not depend on how it is divided, so a subproblem is split
// again whenever the measured times suggest that it is too large.
#include "parallel/cover/count.hpp"

#include <algorithm>
#include <condition_variable>
#include <list>

namespace dlx::batch {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

constexpr std::size_t subproblems_per_thread = 16;
constexpr std::size_t subproblems_per_split = 8;
constexpr std::size_t max_factors = 64;

/// A task should take at most about this long, so that progress shows and a killed process loses little.
constexpr Seconds max_task_time(1);
/// A shorter task would not repay the cost of starting it.
constexpr Seconds min_task_time(0.004);
/// Until a task has been timed, a count that saves or shows progress splits down to 1/this of the work.
constexpr std::uint64_t first_denominator = 1 << 14;
constexpr std::uint64_t max_denominator = std::uint64_t{1} << 48;

double fraction_of(const PendingCount& task) { return 1 / static_cast<double>(task.denominator); }

/// At every moment, the whole count is `counted_` plus the counts of `waiting_` and `running_`.
class ParallelCount {
 public:
  ParallelCount(SolverPool& pool, CountState state, SaveCount save, Seconds save_every)
      : pool_(pool),
        save_(std::move(save)),
        save_every_(save_every),
        counted_(std::move(state.counted)),
        waiting_(state.pending.begin(), state.pending.end()) {
    for (const PendingCount& task : waiting_) fraction_at_start_ += fraction_of(task);
  }

  Count run() {
    save();  // An unwritable path should fail at once, not after an hour.
    try {
      pool_.run([this](Solver& solver) { work(solver); });
    } catch (const Interrupted&) {
      save();
      throw;
    }
    save();
    return counted_;
  }

 private:
  using TaskIterator = std::list<PendingCount>::iterator;

  void work(Solver& solver) {
    std::unique_lock lock(mutex_);
    while (split_ended_.wait(lock, pool_.stop(), [&] { return !waiting_.empty() || splitting_ == 0; })) {
      if (waiting_.empty()) return;
      running_.splice(running_.begin(), waiting_, waiting_.begin());
      const auto task = running_.begin();
      if (!is_too_large(*task) || !split(solver, task, lock)) count(solver, task, lock);
    }
    throw Interrupted(Interrupted::Cause::stop);
  }

  [[nodiscard]] bool is_too_large(const PendingCount& task) const {
    if (task.denominator >= max_denominator) return false;
    if (fraction_done_ == 0) {
      return task.denominator < first_denominator && (save_ || pool_.options().on_progress);
    }
    const Seconds expected = time_spent_ * fraction_of(task) / fraction_done_;
    const bool threads_may_idle = pool_.threads() > 1 && waiting_.size() < 2 * pool_.threads();
    return expected > min_task_time && (threads_may_idle || expected > std::min(max_task_time, save_every_));
  }

  /// Returns false if the subproblem cannot be split.
  bool split(Solver& solver, TaskIterator task, std::unique_lock<std::mutex>& lock) {
    ++splitting_;
    lock.unlock();
    solver.set_limits(pool_.limits());
    std::vector<Subproblem> subproblems = solver.split(subproblems_per_split, task->subproblem);
    lock.lock();
    --splitting_;
    split_ended_.notify_all();
    if (subproblems.size() < 2) return false;
    const auto position = waiting_.begin();
    for (Subproblem& subproblem : subproblems) {
      waiting_.insert(position, {std::move(subproblem), task->denominator * subproblems.size()});
    }
    running_.erase(task);
    return true;
  }

  void count(Solver& solver, TaskIterator task, std::unique_lock<std::mutex>& lock) {
    lock.unlock();
    const auto started = Clock::now();
    Count solutions;
    pool_.call_solver(solver, pool_.limits(), [&] { solutions = solver.count(task->subproblem); });
    const auto ended = Clock::now();
    lock.lock();
    counted_ += solutions;
    time_spent_ += ended - started;
    fraction_done_ += fraction_of(*task);
    running_.erase(task);
    if (ended - saved_at_ >= save_every_) save();
    pool_.report_progress(std::min(fraction_done_ / fraction_at_start_, 1.0));
  }

  void save() {
    if (!save_) return;
    CountState state{counted_, {running_.begin(), running_.end()}};
    state.pending.insert(state.pending.end(), waiting_.begin(), waiting_.end());
    save_(state);
    saved_at_ = Clock::now();
  }

  SolverPool& pool_;
  SaveCount save_;
  Seconds save_every_;
  Clock::time_point saved_at_;

  std::mutex mutex_;
  std::condition_variable_any split_ended_;
  Count counted_;
  std::list<PendingCount> waiting_;
  std::list<PendingCount> running_;
  int splitting_ = 0;

  double fraction_at_start_ = 0;
  double fraction_done_ = 0;
  Seconds time_spent_{0};
};

CountState initial_state(SolverPool& pool) {
  CountState state;
  std::vector<Subproblem> subproblems = pool.split_shard(subproblems_per_thread * pool.threads());
  for (Subproblem& subproblem : subproblems) {
    state.pending.push_back({std::move(subproblem), subproblems.size()});
  }
  return state;
}

bool is_unsplit(const CountState& state) {
  if (state.pending.size() != 1) return false;
  const Subproblem& subproblem = state.pending.front().subproblem;
  return subproblem.forced.empty() && subproblem.excluded.empty();
}

/// Counts each independent component separately, and multiplies. If the whole problem were split instead,
/// every subproblem would count most of the components again.
Count count_factors(SolverPool& pool, const std::vector<Problem>& factors) {
  // A component without a solution must be found first, because counting another one may never end.
  for (const Problem& factor : factors) {
    bool solvable = false;
    SolverPool(pool, factor, 0, 1).run_on_one_thread([&](Solver& solver) {
      solvable = solver.first().has_value();
    });
    if (!solvable) return 0;
  }
  Count product = 1;
  for (std::size_t index = 0; index < factors.size(); ++index) {
    SolverPool factor_pool(pool, factors[index], index, factors.size());
    product *= count_in_parallel(factor_pool);
  }
  return product;
}

}  // namespace

Count resume_count(SolverPool& pool, std::optional<CountState> saved, const SaveCount& save,
                   Seconds save_every) {
  if (!saved && pool.options().shard.count == 1) save(saved.emplace(CountState{0, {PendingCount{}}}));
  if (saved && is_unsplit(*saved)) {
    const auto finish = [&](Solver& solver) { saved->counted += solver.count(); };
    saved->pending =
        pool.try_on_one_thread(finish) ? std::vector<PendingCount>() : initial_state(pool).pending;
  }
  return ParallelCount(pool, saved ? std::move(*saved) : initial_state(pool), save, save_every).run();
}

Count count_in_parallel(SolverPool& pool) {
  const ParallelOptions& options = pool.options();
  Count total;
  const auto count_whole = [&](Solver& solver) { total = solver.count(); };
  if (pool.threads() == 1 && options.shard.count == 1 && !options.on_progress) {
    pool.run_on_one_thread(count_whole);
    return total;
  }
  if (pool.try_on_one_thread(count_whole)) return total;
  std::vector<Problem> factors;
  if (options.shard.count == 1 && options.solver.memo_bytes != 0) {
    pool.run_on_one_thread([&](Solver& solver) { factors = solver.factor(max_factors); });
  }
  if (factors.size() > 1) return count_factors(pool, factors);
  return ParallelCount(pool, initial_state(pool), nullptr, max_task_time).run();
}

Count ParallelSolver::count() {
  SolverPool pool(problem_, options_, statistics_);
  return count_in_parallel(pool);
}

}  // namespace dlx::batch
