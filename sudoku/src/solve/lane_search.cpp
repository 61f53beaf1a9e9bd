#include "solve/lane_search.hpp"

#include <algorithm>
#include <utility>

namespace dlx::sudoku {
namespace {

using simd::Board;

/// Each guess decides a cell, so a path has at most one alternative for each cell.
constexpr std::size_t max_depth = simd::cell_count + 1;

/// While puzzles are waiting, a lane that overspends holds nobody up, and need not be noticed at once.
constexpr unsigned rounds_between_reviews = 32;

/// With more than this, exact cover may well count faster.
constexpr std::uint64_t dead_ends_per_solution = 32;

}  // namespace

Lanes::Lanes(const Rules& rules, const SolverOptions& options)
    : options_(options),
      kernel_(simd::make_kernel(rules)),
      lane_count_(kernel_->lanes()),
      level_(lane_count_ + 1),
      stacks_(std::make_unique_for_overwrite<Board[]>(max_depth * level_)) {
  for (int lane = 0; lane < lane_count_; ++lane) lanes_[lane].board = kernel_->board(lane);
}

std::vector<std::size_t> Lanes::search(const Task& task) {
  task_ = task;
  telling_solutions_ = std::min(task.limit, Tally::telling_solutions);
  queue_ = PuzzleQueue(*task.puzzles);
  idle_.clear();
  for (int lane = 0; lane < lane_count_; ++lane) {
    busy_.insert(lane);
    take_next_puzzle(lane);
  }

  auto round_start = Clock::now();
  for (unsigned rounds = 1; std::ssize(idle_) < lane_count_; ++rounds) {
    if (options_.stop.stop_requested()) {
      abandon_batch();
      break;
    }
    const simd::RoundResult round = kernel_->run_round(busy_);
    round.stalled.for_each([&](int lane) { guess(lane); });
    round.failed.for_each([&](int lane) {
      ++lanes_[lane].done.dead_ends;
      backtrack(lane);
    });
    round.solved.for_each([&](int lane) { take_solution(lane); });
    if (queue_.empty() || options_.timeout || rounds % rounds_between_reviews == 0) {
      busy_.for_each([&](int lane) {
        if (busy_.contains(lane) && lanes_[lane].earlier == no_lane) review_chain(lane);
      });
    }
    if (options_.timeout) charge_time(round_start);
    if (!idle_.empty()) share_work();
  }
  std::ranges::sort(unfinished_);
  return std::exchange(unfinished_, {});
}

inline void Lanes::start(int lane, std::size_t puzzle) {
  Lane& starter = lanes_[lane];
  starter.bottom = starter.top = &stacks_[lane];
  starter.done = {};
  starter.beyond = {};  // Copying one to the other would wait for the stores.
  starter.puzzle = puzzle;
  starter.earlier = starter.later = no_lane;
  starter.is_shared = starter.is_near_end = false;
}

inline void Lanes::take_next_puzzle(int lane) {
  if (queue_.empty()) {
    busy_.erase(lane);
    idle_.push_back(lane);
    return;
  }
  start(lane, queue_.next_index());
  const PuzzleView puzzle = queue_.pop();
  kernel_->read_givens(puzzle.givens, lane);
  for (const Exclusion& exclusion : puzzle.exclusions) {
    lanes_[lane].board.exclude(exclusion.cell, exclusion.digit);
  }
}

inline void Lanes::guess(int lane) {
  lanes_[lane].board.guess(*std::exchange(lanes_[lane].top, lanes_[lane].top + level_));
  ++lanes_[lane].done.guesses;
}

inline void Lanes::backtrack(int lane) {
  if (lanes_[lane].top == lanes_[lane].bottom) return release(lane);
  lanes_[lane].board.assign(*(lanes_[lane].top -= level_));
}

inline void Lanes::take_solution(int lane) {
  if (precedes_all_solutions(lane)) {
    kernel_->write_solution(lane, task_.answers->solutions[lanes_[lane].puzzle]);
  }
  lanes_[lane].done.add_solution();
  lanes_[lane].done.solutions >= task_.limit ? release(lane) : backtrack(lane);
}

inline void Lanes::release(int lane) {
  lanes_[lane].is_shared ? leave_chain(lane) : conclude(lanes_[lane].puzzle, lanes_[lane].done);
  take_next_puzzle(lane);
}

/// The lane leaves its tally to a neighbour. The last to leave concludes the puzzle.
void Lanes::leave_chain(int lane) {
  Lane& leaver = lanes_[lane];
  Tally& tally = leaver.done += leaver.beyond;
  if (leaver.later != no_lane) lanes_[leaver.later].earlier = leaver.earlier;
  if (leaver.earlier != no_lane) {
    lanes_[leaver.earlier].later = leaver.later;
    lanes_[leaver.earlier].beyond += tally;
  } else if (leaver.later != no_lane) {
    lanes_[leaver.later].done = tally += lanes_[leaver.later].done;
  } else {
    conclude(leaver.puzzle, tally);
  }
}

/// What was found beyond the budget is ignored, since another batch might not have got so far.
inline void Lanes::conclude(std::size_t puzzle, const Tally& tally) {
  Outcome& outcome = task_.answers->outcomes[puzzle];
  outcome.guesses = tally.guesses_to_find(telling_solutions_);
  outcome.solutions = std::min(tally.solutions, task_.limit);
  if (outcome.status == Status::timeout) return;
  if (outcome.guesses > task_.budget) {
    outcome.guesses = task_.budget;
    outcome.solutions = tally.guesses_to_find(1) <= task_.budget ? 1 : 0;
    unfinished_.push_back(puzzle);
  } else if (tally.has_gap && outcome.solutions < task_.limit) {
    unfinished_.push_back(puzzle);
  }
}

/// Frees the lanes that lie beyond the telling solutions or the budget, unless a count still wants them.
void Lanes::review_chain(int first) {
  Tally tally;
  int first_needless = no_lane;
  for (int lane = first; lane != no_lane; lane = lanes_[lane].later) {
    tally += lanes_[lane].done;
    const bool is_settled = tally.solutions >= telling_solutions_ || tally.guesses > task_.budget;
    if (is_settled && first_needless == no_lane) first_needless = lane;
    tally += lanes_[lane].beyond;
  }
  if (first_needless == no_lane || is_worth_counting(tally)) return;
  for (int lane = first; lane != first_needless; lane = lanes_[lane].later) lanes_[lane].is_near_end = true;
  cut_chain(first_needless);
}

/// Frees this lane, if it is one, and all later ones.
void Lanes::cut_chain(int lane) {
  while (lane != no_lane) {
    const int later = lanes_[lane].later;
    lanes_[lane].done.has_gap = true;
    release(lane);
    lane = later;
  }
}

void Lanes::share_work() {
  busy_.for_each([&](int lane) {
    if (idle_.empty() || lanes_[lane].bottom == lanes_[lane].top) return;
    const int taker = idle_.back();
    idle_.pop_back();
    busy_.insert(taker);
    hand_over(lane, taker);
  });
}

/// The oldest alternative is the most work for one handing over. But it is also the last in order, and likely
/// to be needless if the search is near its end: then the taker gets them all, and starts on the newest.
void Lanes::hand_over(int from, int to) {
  Lane& giver = lanes_[from];
  Lane& taker = lanes_[to];
  start(to, giver.puzzle);
  do {
    *std::exchange(taker.top, taker.top + level_) = *std::exchange(giver.bottom, giver.bottom + level_);
  } while (giver.is_near_end && giver.bottom != giver.top);
  backtrack(to);

  taker.is_shared = giver.is_shared = true;
  taker.is_near_end = giver.is_near_end;
  std::swap(taker.beyond, giver.beyond);
  taker.earlier = from;
  taker.later = std::exchange(giver.later, to);
  if (taker.later != no_lane) lanes_[taker.later].earlier = to;
}

/// The busy lanes split a round's time, so that a puzzle is not charged for its neighbours.
void Lanes::charge_time(Clock::time_point& round_start) {
  const auto now = Clock::now();
  const Seconds elapsed = now - std::exchange(round_start, now);
  const Seconds share = elapsed / std::max<std::size_t>(lane_count_ - idle_.size(), 1);
  busy_.for_each([&](int lane) {
    if (!busy_.contains(lane)) return;
    const std::size_t puzzle = lanes_[lane].puzzle;
    if (task_.spent[puzzle] > *options_.timeout) {
      task_.answers->outcomes[puzzle].status = Status::timeout;
      cut_chain(lane);
    }
    task_.spent[puzzle] += share;
  });
}

void Lanes::abandon_batch() {
  std::vector<Outcome>& outcomes = task_.answers->outcomes;
  busy_.for_each([&](int lane) { outcomes[lanes_[lane].puzzle].status = Status::timeout; });
  for (Outcome& outcome : std::span(outcomes).subspan(queue_.next_index())) outcome.status = Status::timeout;
}

inline bool Lanes::precedes_all_solutions(int lane) const {
  if (lanes_[lane].done.solutions > 0) return false;
  while ((lane = lanes_[lane].earlier) != no_lane) {
    if (lanes_[lane].done.solutions + lanes_[lane].beyond.solutions > 0) return false;
  }
  return true;
}

bool Lanes::is_worth_counting(const Tally& tally) const {
  return task_.limit > telling_solutions_ && tally.solutions < task_.limit && !tally.has_gap &&
         tally.dead_ends <= task_.budget + dead_ends_per_solution * tally.solutions;
}

}  // namespace dlx::sudoku
