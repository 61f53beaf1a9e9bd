// Lists solutions on every thread, in an order that does not depend on the thread count: first those that a
// short search of the whole problem finds, then the rest, subproblem by subproblem.
#pragma once

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <exception>
#include <set>

#include "parallel/cover/solver_pool.hpp"

namespace dlx::batch {

/// Says whether a solution is to be listed. Any number of threads may call it at once.
using SolutionFilter = std::function<bool(SolutionView)>;

inline constexpr std::size_t listing_subproblems = 512;

// These sizes count the options of all the solutions that are stored.
inline constexpr std::size_t max_remembered = 1 << 18;
inline constexpr std::size_t max_buffered = 1 << 22;
inline constexpr std::size_t full_batch = 1 << 12;

/// A subproblem's first solutions are passed on one by one, since a long time may pass between them.
inline constexpr std::uint64_t unbatched_solutions = 256;

struct LexicographicOrder {
  using is_transparent = void;
  bool operator()(SolutionView a, SolutionView b) const { return std::ranges::lexicographical_compare(a, b); }
};

/// Solutions back to back, each after its length.
using SolutionBatch = std::vector<Option>;

/// Visits the solutions of the earliest unfinished subproblem as they come, and buffers those of later ones.
class ReorderBuffer {
 public:
  ReorderBuffer(SolverPool& pool, std::size_t subproblems, const Solver::Visitor& visit)
      : pool_(pool), visit_(visit), buffers_(subproblems) {}

  /// Empties `batch`. Waits while the buffers are full, unless `index` is the earliest unfinished subproblem.
  void deliver(std::size_t index, SolutionBatch& batch, bool is_last) {
    std::unique_lock lock(mutex_);
    advanced_.wait(lock, pool_.stop(), [&] { return index == head_ || buffered_ < max_buffered; });
    if (pool_.stop().stop_requested()) throw Interrupted(Interrupted::Cause::stop);
    buffered_ += batch.size();
    if (!batch.empty()) buffers_[index].buffered.push_back(batch);
    buffers_[index].finished = is_last;
    batch.clear();
    if (!visit_ready()) return pool_.end();
    if (is_last) {
      pool_.report_progress(static_cast<double>(++finished_) / static_cast<double>(buffers_.size()));
    }
  }

 private:
  struct Buffer {
    std::vector<SolutionBatch> buffered;
    bool finished = false;
  };

  bool visit_ready() {
    for (; head_ < buffers_.size(); ++head_) {
      for (const SolutionBatch& batch : buffers_[head_].buffered) {
        for (std::size_t at = 0; at < batch.size(); at += 1 + batch[at]) {
          if (!visit_(SolutionView(batch).subspan(at + 1, batch[at]))) return false;
        }
        buffered_ -= batch.size();
      }
      buffers_[head_].buffered.clear();
      if (!buffers_[head_].finished) break;
      advanced_.notify_all();
    }
    return true;
  }

  SolverPool& pool_;
  const Solver::Visitor& visit_;
  std::mutex mutex_;
  std::condition_variable_any advanced_;
  std::vector<Buffer> buffers_;
  std::size_t head_ = 0;
  std::size_t buffered_ = 0;
  std::size_t finished_ = 0;
};

inline void list_subproblems(SolverPool& pool, const std::set<Solution, LexicographicOrder>& already_visited,
                             const SolutionFilter& is_wanted, const Solver::Visitor& visit) {
  const std::vector<Subproblem> subproblems = pool.split_shard(listing_subproblems);
  ReorderBuffer reorder_buffer(pool, subproblems.size(), visit);
  std::atomic<std::size_t> next = 0;
  pool.run([&](Solver& solver) {
    SolutionBatch batch;
    for (std::size_t index = 0; (index = next++) < subproblems.size();) {
      std::uint64_t found = 0;
      const auto collect = [&](SolutionView solution) {
        if (!is_wanted(solution) || already_visited.contains(solution)) return true;
        batch.push_back(static_cast<Option>(solution.size()));
        batch.insert(batch.end(), solution.begin(), solution.end());
        if (++found <= unbatched_solutions || batch.size() >= full_batch) {
          reorder_buffer.deliver(index, batch, false);
        }
        return true;
      };
      pool.call_solver(solver, [&] { return solver.for_each(collect, subproblems[index]); });
      reorder_buffer.deliver(index, batch, true);
    }
  });
}

/// An exception from the visitor is held until every thread has stopped, so that it cannot be mistaken for
/// one from the search, or be hidden by one.
class ParallelListing {
 public:
  ParallelListing(SolverPool& pool, const Solver::Visitor& visit, const SolutionFilter& is_wanted)
      : pool_(pool), visit_(visit), is_wanted_(is_wanted) {}

  /// Returns the number of calls of `visit`.
  std::uint64_t run() {
    if (!list_on_one_thread(0) && !decide_uniqueness_on_one_thread() && !list_on_one_thread_for_longer()) {
      list_subproblems(pool_, early_, is_wanted_,
                       [this](SolutionView solution) { return visit_solution(solution); });
    }
    if (failure_) std::rethrow_exception(failure_);
    return visited_;
  }

 private:
  bool visit_solution(SolutionView solution) {
    ++visited_;
    try {
      return wants_more_ = visit_(solution);
    } catch (...) {
      failure_ = std::current_exception();
      return wants_more_ = false;
    }
  }

  [[nodiscard]] bool can_remember() const {
    return remembered_ < max_remembered + pool_.problem().option_count();
  }

  /// Gives `search` a solver for the whole problem, but gives up after a few milliseconds' worth of guesses
  /// plus `more_guesses`, so that a short search needs no threads and no split. With shards, it does nothing.
  template <class Call, class Result = std::invoke_result_t<Call, Solver&>>
  std::optional<Result> try_on_one_thread(const Call& search, std::uint64_t more_guesses) {
    if (pool_.options().shard.count > 1) return std::nullopt;
    Solver solver(pool_.problem(), pool_.options().solver);
    // The limit grows with the problem: a large one costs more to split, and needs many guesses to reach even
    // its first solution.
    const std::uint64_t guesses = 5000 + pool_.problem().option_count() + more_guesses;
    try {
      return pool_.call_solver(
          solver, [&] { return search(solver); },
          std::min(pool_.limits().max_guesses.value_or(guesses), guesses));
    } catch (const Interrupted& interrupted) {
      if (interrupted.cause() != Interrupted::Cause::guesses) throw;
      return std::nullopt;
    }
  }

  /// Returns whether the listing is over.
  bool list_on_one_thread(std::uint64_t more_guesses) {
    const auto take = [&](SolutionView solution) {
      if (!is_wanted_(solution) || !early_.emplace(solution.begin(), solution.end()).second) return true;
      remembered_ += solution.size();
      return visit_solution(solution) && can_remember();
    };
    const auto list = [&](Solver& solver) { return solver.for_each(take, pool_.part()); };
    const bool ended = try_on_one_thread(list, more_guesses).has_value();
    return !wants_more_ || (ended && can_remember());
  }

  /// While there may be at most one solution, a split would lose the clauses that the search learns.
  bool decide_uniqueness_on_one_thread() {
    constexpr std::uint64_t guesses = 1'000'000;
    return early_.size() < 2 && can_remember() && list_on_one_thread(guesses);
  }

  /// In a huge search, the first subproblem may have no solution and never end, while a search of the whole
  /// problem soon finds a few. So that search gets a thousandth of the estimated work.
  bool list_on_one_thread_for_longer() {
    constexpr std::size_t enough_solutions = 64;
    constexpr std::size_t probes = 200;
    constexpr double fewest_guesses = 1e5;
    constexpr double most_guesses = 1e7;
    if (early_.size() >= enough_solutions || !can_remember()) return false;
    const auto estimate = [&](Solver& solver) { return solver.estimate(probes, pool_.part()).nodes; };
    const auto nodes = try_on_one_thread(estimate, static_cast<std::uint64_t>(most_guesses));
    if (!nodes) return false;
    const bool is_short = nodes->error == 0;  // The estimate searched the whole tree.
    if (!is_short && nodes->mean / 1000 < fewest_guesses) return false;
    return list_on_one_thread(
        static_cast<std::uint64_t>(std::clamp(nodes->mean / 1000, fewest_guesses, most_guesses)));
  }

  SolverPool& pool_;
  const Solver::Visitor& visit_;
  const SolutionFilter& is_wanted_;
  std::uint64_t visited_ = 0;
  bool wants_more_ = true;
  std::exception_ptr failure_;
  std::set<Solution, LexicographicOrder> early_;  ///< Found by a search of the whole problem.
  std::size_t remembered_ = 0;                    ///< How many options `early_` holds.
};

}  // namespace dlx::batch
