// Counts on every thread. A sum does not depend on how it is divided, so pieces are split further
// whenever the clock says that this would help.
#include <algorithm>
#include <condition_variable>
#include <list>

#include "cover/checkpoint.hpp"
#include "cover/crew.hpp"

namespace dlx::batch {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

constexpr std::size_t pieces_for_each_thread = 16;
constexpr std::size_t pieces_for_each_split = 8;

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
  Counting(Crew& crew, CountState state, const CheckpointFile* file, Seconds save_every)
      : crew_(crew),
        file_(file),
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
    throw Interrupted("the search was stopped");
  }

  [[nodiscard]] bool is_too_large(const Share& share) const {
    if (share.parts >= max_parts) return false;
    if (fraction_done_ == 0) {
      return share.parts < first_parts && (file_ != nullptr || crew_.options().on_progress);
    }
    const Seconds expected = time_spent_ * fraction_of(share) / fraction_done_;
    const bool threads_may_idle = crew_.threads() > 1 && waiting_.size() < 2 * crew_.threads();
    return expected > shortest_piece && (threads_may_idle || expected > std::min(longest_piece, save_every_));
  }

  /// Returns false if the piece would not divide.
  bool split(Solver& solver, Place share, std::unique_lock<std::mutex>& lock) {
    ++splitting_;
    lock.unlock();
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
    if (file_ == nullptr) return;
    CountState state{counted_, {running_.begin(), running_.end()}};
    state.pending.insert(state.pending.end(), waiting_.begin(), waiting_.end());
    file_->save(state);
    saved_at_ = Clock::now();
  }

  Crew& crew_;
  const CheckpointFile* file_;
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

}  // namespace

Count count_in_parallel(Crew& crew, const std::optional<Checkpoint>& checkpoint) {
  if (checkpoint) {
    const CheckpointFile file(checkpoint->path, crew.problem(), crew.options().shard);
    std::optional<CountState> saved = file.load();
    return Counting(crew, saved ? std::move(*saved) : fresh_state(crew), &file, checkpoint->every).run();
  }
  Count total;
  const auto count_whole = [&](Solver& solver) { total = solver.count(); };
  if (crew.threads() == 1 && crew.options().shard.count == 1 && !crew.options().on_progress) {
    crew.run_alone(count_whole);
  } else if (!crew.try_alone(count_whole)) {
    total = Counting(crew, fresh_state(crew), nullptr, longest_piece).run();
  }
  return total;
}

}  // namespace dlx::batch
