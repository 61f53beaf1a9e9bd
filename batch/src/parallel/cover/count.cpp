// Counts solutions on every thread. A sum does not depend on how it is divided, so a subproblem is split
// again whenever the measured times suggest that it is too large.
#include "parallel/cover/count.hpp"

#include <algorithm>
#include <condition_variable>
#include <list>
#include <shared_mutex>

#include "symmetry/orbital_branching.hpp"

namespace dlx::batch {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

constexpr std::size_t subproblems_per_thread = 16;

/// A task should take at most about this long, so that progress shows and a killed process loses little.
constexpr Seconds max_task_time(1);
/// A shorter task would not repay the cost of starting it.
constexpr Seconds min_task_time(0.004);
/// Until a task has been timed, a count that saves or shows progress splits down to 1/this of the work.
constexpr std::uint64_t first_denominator = 1 << 14;
constexpr std::uint64_t max_denominator = std::uint64_t{1} << 48;

double fraction_of(const PendingCount& task) { return 1 / static_cast<double>(task.denominator); }

/// Returns a term with the same count, of which only the largest component is left to count.
detail::Term isolate_largest(SolverPool& pool, Solver& solver, const detail::Term& whole,
                             std::size_t threads) {
  const auto count_component = [&](const Problem& component) {
    return count_related(pool, component, threads);
  };
  detail::Term term = pool.call_solver(
      solver, [&] { return detail::Counting::isolate_largest(solver, whole.part, count_component); });
  term.weight *= whole.weight;
  return term;
}

/// The count is `counted` plus the sum of `terms`.
struct Division {
  Count counted;
  std::vector<detail::Term> terms{};
  bool is_sliced = false;  ///< Each term will probably be counted by tables, so splitting it would only cost.
};

/// Counts a term, or else divides it into terms that are quicker to count or, if it `wants_parts`, easier to
/// share. Tables always get their chance first, since each part would take them almost as long as the whole.
/// The result depends on counted work, and not on the clock.
Division count_or_divide(SolverPool& pool, Solver& solver, const detail::Term& whole, bool wants_parts) {
  if (whole.weight == 0) return {};
  OrbitalBranching symmetry(pool.problem(), whole.part, [&pool] { return pool.limits(); });
  symmetry.wants_parts = wants_parts;
  detail::Attempt attempt;
  if (!wants_parts || pool.can_reuse_counts()) {
    try {
      attempt =
          pool.call_solver(solver, [&] { return detail::Counting::attempt(solver, whole.part, symmetry); });
    } catch (const Interrupted& interrupted) {
      CountProgress progress = interrupted.progress();
      progress.solutions *= whole.weight;
      throw Interrupted(interrupted.cause(), progress);
    }
  }
  if (attempt.count) return {*attempt.count *= whole.weight};

  Division division{0, {}, !attempt.slices.empty()};
  if (division.is_sliced) {
    for (Subproblem& slice : attempt.slices) division.terms.push_back({std::move(slice)});
  } else if (symmetry.pays()) {
    while (symmetry.can_advance()) symmetry.advance(attempt.outlook, attempt.outlook.work / 100);
    division.terms = symmetry.terms();
  } else {
    constexpr std::size_t parts = 8;
    solver.set_limits(pool.limits());
    for (Subproblem& part : solver.split(parts, whole.part)) division.terms.push_back({std::move(part)});
  }
  for (detail::Term& term : division.terms) term.weight *= whole.weight;
  return division;
}

/// At every moment, the whole count is `counted_` plus the counts of `waiting_` and `running_`.
class ParallelCount {
 public:
  ParallelCount(SolverPool& pool, CountState state, const CountStorage& storage)
      : pool_(pool),
        storage_(storage),
        counted_(std::move(state.counted)),
        waiting_(state.pending.begin(), state.pending.end()) {
    for (const PendingCount& task : waiting_) fraction_at_start_ += fraction_of(task);
  }

  Count run() {
    save();  // An unwritable path should fail at once, not after an hour.
    try {
      if (!waiting_.empty()) pool_.run([this](Solver& solver) { work(solver); });
    } catch (const Interrupted& interrupted) {
      save();
      const double fraction_left = fraction_at_start_ - fraction_done_ - unfinished_.fraction;
      throw Interrupted(interrupted.cause(),
                        {unfinished_.solutions += counted_, std::clamp(1 - fraction_left, 0.0, 1.0)});
    }
    save();
    return counted_;
  }

 private:
  using TaskIterator = std::list<PendingCount>::iterator;

  void work(Solver& solver) {
    std::unique_lock lock(mutex_);
    while (task_ended_.wait(lock, pool_.stop(), [&] { return !waiting_.empty() || running_.empty(); })) {
      if (waiting_.empty()) return;
      running_.splice(running_.begin(), waiting_, waiting_.begin());
      const auto task = running_.begin();
      const bool wants_parts = is_too_large(*task);
      lock.unlock();
      const auto started = Clock::now();
      try {
        Division division = run_task(solver, task->term, wants_parts);
        lock.lock();
        finish(task, std::move(division), Clock::now() - started);
      } catch (const Interrupted& interrupted) {
        if (lock.owns_lock()) throw;
        lock.lock();
        unfinished_.solutions += interrupted.progress().solutions;
        unfinished_.fraction += interrupted.progress().fraction * fraction_of(*task);
        throw;
      }
    }
    throw Interrupted(Interrupted::Cause::stop);
  }

  /// Slicing costs more than threads gain. So tables that do not fit in a thread's share of the memory get
  /// all of it, while the other threads wait.
  Division run_task(Solver& solver, const detail::Term& whole, bool wants_parts) {
    std::shared_lock own_share(memory_);
    const detail::Term term = isolate_largest(pool_, solver, whole, 1);
    Division division = count_or_divide(pool_, solver, term, wants_parts);
    if (!division.is_sliced || pool_.threads() == 1) return division;
    own_share.unlock();
    const std::lock_guard all(memory_);
    Solver roomy(pool_.problem(), pool_.options().solver);
    return count_or_divide(pool_, roomy, term, wants_parts);
  }

  [[nodiscard]] bool is_too_large(const PendingCount& task) const {
    if (task.denominator >= max_denominator) return false;
    if (fraction_done_ == 0) {
      if (storage_.save || pool_.options().on_progress) return task.denominator < first_denominator;
      return pool_.threads() > 1 && task.denominator < subproblems_per_thread * pool_.threads();
    }
    const Seconds expected = time_spent_ * fraction_of(task) / fraction_done_;
    const bool threads_may_idle = pool_.threads() > 1 && waiting_.size() < 2 * pool_.threads();
    return expected > min_task_time &&
           (threads_may_idle || expected > std::min(max_task_time, storage_.save_every));
  }

  void finish(TaskIterator task, Division division, Seconds time) {
    const std::uint64_t parts = division.terms.size();
    const bool is_indivisible = parts == 1 && !pool_.can_reuse_counts();  // It would be split again for ever.
    const std::uint64_t denominator =
        is_indivisible
            ? max_denominator
            : std::min(task->denominator, max_denominator / std::max<std::uint64_t>(parts, 1)) * parts;
    const auto position = waiting_.begin();
    for (detail::Term& term : division.terms) waiting_.insert(position, {std::move(term), denominator});
    counted_ += division.counted;
    if (parts == 0) {
      time_spent_ += time;
      fraction_done_ += fraction_of(*task);
    }
    running_.erase(task);
    task_ended_.notify_all();
    if (Clock::now() - saved_at_ >= storage_.save_every) save();
    if (parts == 0) pool_.report_progress(std::min(fraction_done_ / fraction_at_start_, 1.0));
  }

  void save() {
    if (!storage_.save) return;
    CountState state{counted_, {running_.begin(), running_.end()}};
    state.pending.insert(state.pending.end(), waiting_.begin(), waiting_.end());
    storage_.save(state);
    saved_at_ = Clock::now();
  }

  SolverPool& pool_;
  const CountStorage& storage_;
  Clock::time_point saved_at_;

  std::shared_mutex memory_;
  std::mutex mutex_;
  std::condition_variable_any task_ended_;
  Count counted_;
  std::list<PendingCount> waiting_;
  std::list<PendingCount> running_;
  CountProgress unfinished_;  ///< Of the tasks that were interrupted.

  double fraction_at_start_ = 0;
  double fraction_done_ = 0;
  Seconds time_spent_{0};
};

bool is_unsplit(const CountState& state, const Subproblem& whole) {
  if (state.pending.size() != 1) return false;
  const auto& [part, weight] = state.pending.front().term;
  return part.forced == whole.forced && part.excluded == whole.excluded && weight == 1;
}

/// The first step, which has all the memory to itself. Every shard takes it, and gets the same result.
Division divide_whole(SolverPool& pool, bool is_saved) {
  const ParallelOptions& options = pool.options();
  const bool is_shared = is_saved || options.shard.count > 1;
  SolverOptions solver_options = options.solver;
  if (options.shard.count > 1) solver_options.search = Search::automatic;
  Solver solver(pool.problem(), solver_options);
  detail::Term term = isolate_largest(pool, solver, {pool.part()}, pool.threads());
  // Terms name options of the whole problem. Unless they must, it is quicker to leave the other components
  // behind.
  if (!is_shared && term.weight > 1) {
    solver.set_limits(pool.limits());
    const std::optional<detail::Residual> largest = detail::Counting::residual(solver, term.part, 0);
    if (!largest) return {};
    SolverPool smaller(pool, largest->problem, Shard(), pool.threads());
    return {term.weight *= count_in_parallel(smaller)};
  }
  return count_or_divide(pool, solver, term, is_shared || pool.threads() > 1 || options.on_progress);
}

/// A search so short is divided just as a listing is, so that the shards of the two agree.
bool is_short_search(SolverPool& pool) {
  const std::uint64_t max_guesses = 300'000'000 / (1000 + pool.problem().option_count());
  Solver solver(pool.problem(), {.memo_bytes = 0});
  try {
    pool.call_solver(
        solver, [&] { return solver.count(pool.part()); }, max_guesses);
    return true;
  } catch (const Interrupted& interrupted) {
    if (interrupted.cause() != Interrupted::Cause::guesses) throw Interrupted(interrupted.cause());
    return false;
  }
}

CountState initial_state(SolverPool& pool, bool is_saved) {
  const ParallelOptions& options = pool.options();
  Division division{0, {detail::Term{pool.part()}}};
  if (options.shard.count == 1) {
    division = divide_whole(pool, is_saved);
  } else {
    if (pool.can_reuse_counts() && !is_short_search(pool)) division = divide_whole(pool, is_saved);
    if (options.shard.index > 1) division.counted = 0;
    division.terms = pool.share_of(division.terms, division.is_sliced);
  }
  CountState state{division.counted, {}};
  for (detail::Term& term : division.terms) state.pending.push_back({std::move(term), division.terms.size()});
  return state;
}

}  // namespace

Count count_in_parallel(SolverPool& pool, CountStorage storage) {
  // The whole problem can be saved as one term, but a shard's part of it cannot.
  const bool can_save_unsplit = storage.save && pool.options().shard.count == 1;
  if (can_save_unsplit && !storage.saved) {
    storage.save(storage.saved.emplace(CountState{0, {PendingCount{{pool.part()}}}}));
  }
  CountState state = storage.saved.value_or(CountState());
  if (!storage.saved || (can_save_unsplit && is_unsplit(state, pool.part()))) {
    try {
      CountState divided = initial_state(pool, storage.save != nullptr);
      state = {state.counted += divided.counted, std::move(divided.pending)};
    } catch (const Interrupted&) {
      if (can_save_unsplit) storage.save(state);
      throw;
    }
  }
  return ParallelCount(pool, std::move(state), storage).run();
}

Count count_related(SolverPool& pool, const Problem& problem, std::size_t threads) {
  SolverPool related(pool, problem, std::nullopt, threads);
  try {
    return count_in_parallel(related);
  } catch (const Interrupted& interrupted) {
    throw Interrupted(interrupted.cause());  // Its progress is not that of the pool's count.
  }
}

}  // namespace dlx::batch
