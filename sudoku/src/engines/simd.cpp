// The scalar half of the simd engine: a depth-first search in each lane, all advanced by the same rounds.
//
// A lane that stalls guesses, and keeps the alternative on its stack. A lane that fails takes up its latest
// alternative, and a lane that has none takes the next puzzle. Once no puzzle is waiting, idle lanes take
// alternatives from busy ones, so that the last puzzles of a batch, or one long count, use the whole vector.
#include <algorithm>
#include <array>
#include <chrono>
#include <limits>
#include <utility>
#include <vector>

#include "engines/engine.hpp"
#include "simd/kernel.hpp"

namespace dlx::sudoku {
namespace {

using simd::Board;
using simd::max_lanes;
using Clock = std::chrono::steady_clock;

/// The lanes that share a puzzle hold disjoint ranges of ranks, in the order in which one lane alone would
/// have done their work. The first solution is that of the lowest rank, so sharing never changes it.
using Rank = std::uint64_t;
constexpr Rank no_rank = std::numeric_limits<Rank>::max();

/// Each guess decides a cell, so a path has at most one board for each cell, and its root.
constexpr std::size_t max_depth = simd::cell_count + 1;

/// Stacks are interleaved, so that the shallow levels of all lanes share a few pages.
constexpr std::size_t level = max_lanes + 1;

struct Lane {
  std::size_t puzzle = 0;
  Board* bottom = nullptr;  ///< The oldest board that is still this lane's to search.
  Rank first_rank = 0;
  Rank end_rank = 0;
};

class SimdEngine final : public BatchEngine {
 public:
  explicit SimdEngine(const SolverOptions& options) : options_(options) {
    std::fill_n(stacks_.get(), max_lanes, Board{});
  }

  void search(const Puzzles& puzzles, std::uint64_t limit, Answers& answers) override {
    start_batch(puzzles, limit, answers);
    auto round_start = Clock::now();
    while (idle_.size() < lane_count_) {
      if (options_.stop.stop_requested()) return abandon_batch();
      const simd::RoundResult round = kernel_->run_round(tops_.data(), busy_);
      round.stalled.for_each([&](int lane) { guess(lane); });
      round.failed.for_each([&](int lane) { backtrack(lane); });
      round.solved.for_each([&](int lane) { take_solution(lane); });
      if (options_.timeout) charge_time(round_start);
      if (queue_.empty()) share_work();
    }
  }

 private:
  void start_batch(const Puzzles& puzzles, std::uint64_t limit, Answers& answers) {
    queue_ = PuzzleQueue(puzzles);
    limit_ = limit;
    answers_ = &answers;
    solution_ranks_.assign(puzzles.givens.size(), no_rank);
    if (options_.timeout) time_spent_.assign(puzzles.givens.size(), {});
    idle_.clear();
    for (int lane = 0; lane != static_cast<int>(lane_count_); ++lane) {
      busy_.insert(lane);
      take_next_puzzle(lane);
    }
  }

  void take_next_puzzle(int lane) {
    Board* root = tops_[lane] = &stacks_[lane];
    if (queue_.empty()) {
      busy_.erase(lane);
      idle_.push_back(lane);
      return;
    }
    lanes_[lane] = {queue_.next_index(), root, 0, no_rank};
    const PuzzleView puzzle = queue_.pop();
    kernel_->read_givens(puzzle.givens, *root);
    for (const Exclusion& exclusion : puzzle.exclusions) root->exclude(exclusion.cell, exclusion.digit);
  }

  void guess(int lane) {
    Board* alternative = tops_[lane];
    alternative->split_off(*(tops_[lane] += level));
    ++outcome_of(lane).guesses;
  }

  void backtrack(int lane) {
    if (tops_[lane] == lanes_[lane].bottom) return take_next_puzzle(lane);
    tops_[lane] -= level;
  }

  void take_solution(int lane) {
    if (may_find_first_solution(lane)) {
      solution_ranks_[lanes_[lane].puzzle] = lanes_[lane].first_rank;
      kernel_->write_solution(*tops_[lane], answers_->solutions[lanes_[lane].puzzle]);
    }
    std::uint64_t& solutions = outcome_of(lane).solutions;
    if (solutions < limit_) ++solutions;
    solutions == limit_ ? take_next_puzzle(lane) : backtrack(lane);
  }

  /// Frees the lanes whose work has become needless, then gives idle lanes the oldest alternatives.
  void share_work() {
    busy_.for_each([&](int lane) {
      if (is_needless(lane)) take_next_puzzle(lane);
    });
    busy_.for_each([&](int lane) {
      Lane& giver = lanes_[lane];
      const Rank middle = giver.first_rank + (giver.end_rank - giver.first_rank) / 2;
      const bool order_kept = middle != giver.first_rank || !may_find_first_solution(lane);
      if (idle_.empty() || giver.bottom == tops_[lane] || !order_kept) return;

      const int taker = idle_.back();
      idle_.pop_back();
      busy_.insert(taker);
      *tops_[taker] = *giver.bottom;
      lanes_[taker] = {giver.puzzle, tops_[taker], middle, giver.end_rank};
      giver.bottom += level;
      giver.end_rank = middle;
    });
  }

  /// The busy lanes split a round's time, so that a puzzle is not charged for its neighbours.
  void charge_time(Clock::time_point& round_start) {
    const auto now = Clock::now();
    const auto elapsed = std::chrono::duration<double>(now - std::exchange(round_start, now));
    const auto share = elapsed / std::max<std::size_t>(lane_count_ - idle_.size(), 1);
    busy_.for_each([&](int lane) {
      auto& spent = time_spent_[lanes_[lane].puzzle];
      if (spent > *options_.timeout && !is_needless(lane)) {
        outcome_of(lane).status = Status::timeout;
        take_next_puzzle(lane);
      }
      spent += share;
    });
  }

  void abandon_batch() {
    busy_.for_each([&](int lane) { outcome_of(lane).status = Status::timeout; });
    for (Outcome& outcome : std::span(answers_->outcomes).subspan(queue_.next_index())) {
      outcome.status = Status::timeout;
    }
  }

  Outcome& outcome_of(int lane) { return answers_->outcomes[lanes_[lane].puzzle]; }

  [[nodiscard]] bool may_find_first_solution(int lane) const {
    return lanes_[lane].first_rank < solution_ranks_[lanes_[lane].puzzle];
  }

  bool is_needless(int lane) {
    return outcome_of(lane).solutions == limit_ && !may_find_first_solution(lane);
  }

  const SolverOptions& options_;
  std::unique_ptr<simd::Kernel> kernel_ = simd::make_kernel();
  std::size_t lane_count_ = kernel_->lanes();
  std::unique_ptr<Board[]> stacks_ = std::make_unique_for_overwrite<Board[]>(max_depth * level);

  std::array<Board*, max_lanes> tops_{};  ///< The board that each lane is working on.
  std::array<Lane, max_lanes> lanes_{};
  simd::LaneSet busy_;
  std::vector<int> idle_;

  PuzzleQueue queue_;
  std::uint64_t limit_ = 0;
  Answers* answers_ = nullptr;
  std::vector<Rank> solution_ranks_;  ///< By puzzle: the rank of the solution in `answers_`.
  std::vector<std::chrono::duration<double>> time_spent_;
};

}  // namespace

std::unique_ptr<BatchEngine> make_simd_engine(const SolverOptions& options) {
  return std::make_unique<SimdEngine>(options);
}

}  // namespace dlx::sudoku
