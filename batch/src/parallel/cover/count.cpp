// Counts on every thread. A sum does not depend on how it is divided, so pieces are split further
// whenever the clock says that this would help.
#include "parallel/cover/searches.hpp"

#include <algorithm>
#include <condition_variable>
#include <list>

namespace dlx::batch {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

constexpr std::size_t pieces_for_each_thread = 16;
constexpr std::size_t pieces_for_each_split = 8;
constexpr std::size_t most_factors = 64;

/// Pieces take at most about this long, so that progress shows and little is lost to a kill.
constexpr Seconds longest_piece(1);
/// A shorter piece would not repay the cost of starting it.
constexpr Seconds shortest_piece(0.004);
/// Until some piece has been timed, a count that saves or shows its progress takes pieces this small.
constexpr std::uint64_t first_parts = 1 << 14;
constexpr std::uint64_t max_parts = std::uint64_t{1} << 48;

double fraction_of(const Share& share) { return 1 / static_cast<double>(share.parts); }

/// At every moment, the whole count is `counted_` plus the counts of `waiting_` and `running_`.
class Counting {
 public:
  Counting(Crew& crew, CountState state, SaveCount save, Seconds save_every)
      : crew_(crew),
        save_(std::move(save)),
        save_every_(save_every),
        counted_(std::move(state.counted)),
        waiting_(state.pending.begin(), state.pending.end()) {
    for (const Share& share : waiting_) fraction_at_start_ += fraction_of(share);
  }

  Count run() {
    save();  // A path that cannot be written shows now, not after an hour.
    try {
      crew_.run([this](Solver& solver) { work(solver); });
    } catch (const Interrupted&) {
      save();
      throw;
    }
    save();
    return counted_;
  }

 private:
  using Place = std::list<Share>::iterator;

  void work(Solver& solver) {
    std::unique_lock lock(mutex_);
    while (split_ended_.wait(lock, crew_.stop(), [&] { return !waiting_.empty() || splitting_ == 0; })) {
      if (waiting_.empty()) return;
      running_.splice(running_.begin(), waiting_, waiting_.begin());
      const auto share = running_.begin();
      if (!is_too_large(*share) || !split(solver, share, lock)) count(solver, share, lock);
    }
    throw Interrupted(Interrupted::Cause::stop);
  }

  [[nodiscard]] bool is_too_large(const Share& share) const {
    if (share.parts >= max_parts) return false;
    if (fraction_done_ == 0) {
      return share.parts < first_parts && (save_ || crew_.options().on_progress);
    }
    const Seconds expected = time_spent_ * fraction_of(share) / fraction_done_;
    const bool threads_may_idle = crew_.threads() > 1 && waiting_.size() < 2 * crew_.threads();
    return expected > shortest_piece && (threads_may_idle || expected > std::min(longest_piece, save_every_));
  }

  /// Returns false if the piece would not divide.
  bool split(Solver& solver, Place share, std::unique_lock<std::mutex>& lock) {
    ++splitting_;
    lock.unlock();
    solver.set_limits(crew_.limits());
    std::vector<Subproblem> pieces = solver.split(pieces_for_each_split, share->part);
    lock.lock();
    --splitting_;
    split_ended_.notify_all();
    if (pieces.size() < 2) return false;
    const auto place = waiting_.begin();
    for (Subproblem& piece : pieces) waiting_.insert(place, {std::move(piece), share->parts * pieces.size()});
    running_.erase(share);
    return true;
  }

  void count(Solver& solver, Place share, std::unique_lock<std::mutex>& lock) {
    lock.unlock();
    const auto started = Clock::now();
    Count solutions;
    crew_.tally(solver, [&] { solutions = solver.count(share->part); });
    const auto ended = Clock::now();
    lock.lock();
    counted_ += solutions;
    time_spent_ += ended - started;
    fraction_done_ += fraction_of(*share);
    running_.erase(share);
    if (ended - saved_at_ >= save_every_) save();
    crew_.report_progress(std::min(fraction_done_ / fraction_at_start_, 1.0));
  }

  void save() {
    if (!save_) return;
    CountState state{counted_, {running_.begin(), running_.end()}};
    state.pending.insert(state.pending.end(), waiting_.begin(), waiting_.end());
    save_(state);
    saved_at_ = Clock::now();
  }

  Crew& crew_;
  SaveCount save_;
  Seconds save_every_;
  Clock::time_point saved_at_;

  std::mutex mutex_;
  std::condition_variable_any split_ended_;
  Count counted_;
  std::list<Share> waiting_;
  std::list<Share> running_;
  int splitting_ = 0;

  double fraction_at_start_ = 0;
  double fraction_done_ = 0;
  Seconds time_spent_{0};
};

CountState fresh_state(Crew& crew) {
  CountState state;
  std::vector<Subproblem> pieces = crew.pieces(pieces_for_each_thread * crew.threads());
  for (Subproblem& piece : pieces) state.pending.push_back({std::move(piece), pieces.size()});
  return state;
}

bool is_untouched(const CountState& state) {
  if (state.pending.size() != 1) return false;
  const Subproblem& part = state.pending.front().part;
  return part.forced.empty() && part.excluded.empty();
}

/// The pieces of a whole would each count every factor but one again, so each factor has its own search.
Count count_factors(Crew& crew, const std::vector<Problem>& factors) {
  // One without a solution must show before the count of another begins, which may never end.
  for (const Problem& factor : factors) {
    bool solvable = false;
    Crew(crew, factor, 0, 1).run_alone([&](Solver& solver) { solvable = solver.first().has_value(); });
    if (!solvable) return 0;
  }
  Count product = 1;
  for (std::size_t index = 0; index < factors.size(); ++index) {
    Crew factor_crew(crew, factors[index], index, factors.size());
    product *= count_in_parallel(factor_crew);
  }
  return product;
}

}  // namespace

Count resume_count(Crew& crew, std::optional<CountState> saved, const SaveCount& save, Seconds save_every) {
  if (!saved && crew.options().shard.count == 1) save(saved.emplace(CountState{0, {Share{}}}));
  if (saved && is_untouched(*saved)) {
    const auto finish = [&](Solver& solver) { saved->counted += solver.count(); };
    saved->pending = crew.try_alone(finish) ? std::vector<Share>() : fresh_state(crew).pending;
  }
  return Counting(crew, saved ? std::move(*saved) : fresh_state(crew), save, save_every).run();
}

Count count_in_parallel(Crew& crew) {
  const ParallelOptions& options = crew.options();
  Count total;
  const auto count_whole = [&](Solver& solver) { total = solver.count(); };
  if (crew.threads() == 1 && options.shard.count == 1 && !options.on_progress) {
    crew.run_alone(count_whole);
    return total;
  }
  if (crew.try_alone(count_whole)) return total;
  std::vector<Problem> factors;
  if (options.shard.count == 1 && options.solver.memo_bytes != 0) {
    crew.run_alone([&](Solver& solver) { factors = solver.factor(most_factors); });
  }
  if (factors.size() > 1) return count_factors(crew, factors);
  return Counting(crew, fresh_state(crew), nullptr, longest_piece).run();
}

}  // namespace dlx::batch
