#include "solve/lane_search.hpp"

#include <algorithm>
#include <utility>

namespace dlx::sudoku {
namespace {

/// While puzzles are waiting, a lane that is over budget delays no other, so it can be noticed late.
constexpr unsigned rounds_between_prunings = 32;

/// With more dead ends than this, exact cover may well count faster.
constexpr std::uint64_t dead_ends_per_solution = 32;

}  // namespace

LaneSearch::LaneSearch(const Rules& rules, const SolverOptions& options)
    : options_(options),
      kernel_(simd::make_kernel(rules)),
      lane_count_(kernel_->lanes()),
      cells_(rules.cells()),
      board_strips_(kernel_->shape().strips()),
      stack_stride_((lane_count_ + 1) * board_strips_) {
  for (int lane = 0; lane < lane_count_; ++lane) lanes_[lane].board = kernel_->board(lane);
}

std::vector<std::size_t> LaneSearch::search(const Task& task) {
  task_ = task;
  solutions_for_status_ = std::min(task.limit, solutions_for_status);
  next_puzzle_ = 0;
  exclusions_ = task.puzzles->exclusions;
  idle_.clear();
  for (int lane = 0; lane < lane_count_; ++lane) {
    busy_.insert(lane);
    take_next_puzzle(lane);
  }

  auto round_start = Clock::now();
  for (unsigned rounds = 1; std::ssize(idle_) < lane_count_; ++rounds) {
    if (options_.stop.stop_requested()) {
      time_out_batch();
      break;
    }
    const simd::RoundResult round = kernel_->run_round(busy_);
    round.stalled.for_each([&](int lane) { guess(lane); });
    round.failed.for_each([&](int lane) {
      ++lanes_[lane].done.dead_ends;
      backtrack(lane);
    });
    round.solved.for_each([&](int lane) { take_solution(lane); });
    if (none_waiting() || options_.timeout || rounds % rounds_between_prunings == 0) {
      busy_.for_each([&](int lane) {
        if (busy_.contains(lane) && lanes_[lane].earlier == no_lane) prune_shared_search(lane);
      });
    }
    if (options_.timeout) charge_time(round_start);
    if (!idle_.empty()) share_work();
  }
  std::ranges::sort(unfinished_);
  return std::exchange(unfinished_, {});
}

inline void LaneSearch::start(int lane, std::size_t puzzle) {
  Lane& state = lanes_[lane];
  state.bottom = state.top = lane * board_strips_;
  state.done = {};
  state.done_after = {};  // Copying `done` here would have to wait for the stores above.
  state.puzzle = puzzle;
  state.earlier = state.later = no_lane;
  state.is_shared = state.is_near_end = false;
}

inline void LaneSearch::take_next_puzzle(int lane) {
  while (!none_waiting() && has_few_clues(next_puzzle_)) unfinished_.push_back(next_puzzle_++);
  if (none_waiting()) {
    busy_.erase(lane);
    idle_.push_back(lane);
    return;
  }
  const std::size_t puzzle = next_puzzle_++;
  start(lane, puzzle);
  kernel_->read_givens(task_.puzzles->givens[puzzle], lane);
  for (; !exclusions_.empty() && exclusions_[0].puzzle <= puzzle; exclusions_ = exclusions_.subspan(1)) {
    if (exclusions_[0].puzzle == puzzle) kernel_->exclude(exclusions_[0].cell, exclusions_[0].digit, lane);
  }
}

inline void LaneSearch::guess(int lane) {
  Lane& state = lanes_[lane];
  const std::size_t alternative = std::exchange(state.top, state.top + stack_stride_);
  if (alternative >= stacks_.size()) stacks_.resize(stacks_.size() + stack_stride_);
  ++state.done.guesses;
  state.board.copy_alternative({&stacks_[alternative], board_strips_}, cells_);
}

inline void LaneSearch::backtrack(int lane) {
  if (lanes_[lane].top == lanes_[lane].bottom) return release(lane);
  lanes_[lane].board.assign({&stacks_[lanes_[lane].top -= stack_stride_], board_strips_});
}

inline void LaneSearch::take_solution(int lane) {
  if (precedes_all_solutions(lane)) {
    kernel_->write_solution(lane, task_.answers->solutions[lanes_[lane].puzzle]);
  }
  lanes_[lane].done.add_solution();
  lanes_[lane].done.solutions >= task_.limit ? release(lane) : backtrack(lane);
}

inline void LaneSearch::release(int lane) {
  lanes_[lane].is_shared ? leave_shared_search(lane) : write_outcome(lanes_[lane].puzzle, lanes_[lane].done);
  take_next_puzzle(lane);
}

/// Passes the lane's counts to a neighbour in the list. The last lane to leave writes the puzzle's outcome.
void LaneSearch::leave_shared_search(int lane) {
  Lane& state = lanes_[lane];
  SearchCounts& counts = state.done += state.done_after;
  if (state.later != no_lane) lanes_[state.later].earlier = state.earlier;
  if (state.earlier != no_lane) {
    lanes_[state.earlier].later = state.later;
    lanes_[state.earlier].done_after += counts;
  } else if (state.later != no_lane) {
    lanes_[state.later].done = counts += lanes_[state.later].done;
  } else {
    write_outcome(state.puzzle, counts);
  }
}

/// What was found beyond the budget is ignored, since another batch might not have got so far.
inline void LaneSearch::write_outcome(std::size_t puzzle, const SearchCounts& counts) {
  Outcome& outcome = task_.answers->outcomes[puzzle];
  outcome.guesses = counts.guesses_to_find(solutions_for_status_);
  outcome.solutions = std::min(counts.solutions, task_.limit);
  if (outcome.status == Status::timeout) return;
  if (outcome.guesses > task_.budget) {
    outcome.guesses = task_.budget;
    outcome.solutions = counts.guesses_to_find(1) <= task_.budget ? 1 : 0;
    unfinished_.push_back(puzzle);
  } else if (counts.has_gap && outcome.solutions < task_.limit) {
    unfinished_.push_back(puzzle);
  }
}

/// Frees the lanes that work past a settled status or a spent budget, unless a count needs them.
void LaneSearch::prune_shared_search(int first) {
  SearchCounts counts;
  int first_unneeded = no_lane;
  std::uint64_t lanes = 0;
  for (int lane = first; lane != no_lane; lane = lanes_[lane].later, ++lanes) {
    counts += lanes_[lane].done;
    const bool is_past_end = counts.solutions >= solutions_for_status_ || counts.guesses > task_.budget;
    if (is_past_end && first_unneeded == no_lane) first_unneeded = lane;
    counts += lanes_[lane].done_after;
  }
  if (first_unneeded == no_lane || is_worth_counting(counts, lanes)) return;
  for (int lane = first; lane != first_unneeded; lane = lanes_[lane].later) lanes_[lane].is_near_end = true;
  release_from(first_unneeded);
}

/// Frees this lane and all later ones in its list.
void LaneSearch::release_from(int lane) {
  while (lane != no_lane) {
    const int later = lanes_[lane].later;
    lanes_[lane].done.has_gap = true;
    release(lane);
    lane = later;
  }
}

void LaneSearch::share_work() {
  busy_.for_each([&](int lane) {
    if (idle_.empty() || lanes_[lane].bottom == lanes_[lane].top) return;
    const int receiver = idle_.back();
    idle_.pop_back();
    busy_.insert(receiver);
    give_work(lane, receiver);
  });
}

/// The oldest alternative has the largest subtree, so usually that is given. But it is also the last in
/// depth-first order, and probably not needed if the search is near its end. Then the receiver gets all the
/// alternatives, and starts on the newest.
void LaneSearch::give_work(int from, int to) {
  Lane& donor = lanes_[from];
  Lane& receiver = lanes_[to];
  start(to, donor.puzzle);
  do {
    std::copy_n(&stacks_[donor.bottom], board_strips_, &stacks_[receiver.top]);
    donor.bottom += stack_stride_;
    receiver.top += stack_stride_;
  } while (donor.is_near_end && donor.bottom != donor.top);
  backtrack(to);

  receiver.is_shared = donor.is_shared = true;
  receiver.is_near_end = donor.is_near_end;
  std::swap(receiver.done_after, donor.done_after);
  receiver.earlier = from;
  receiver.later = std::exchange(donor.later, to);
  if (receiver.later != no_lane) lanes_[receiver.later].earlier = to;
}

/// The busy lanes split a round's time, so that a puzzle is not charged for its neighbours.
void LaneSearch::charge_time(Clock::time_point& round_start) {
  const auto now = Clock::now();
  const Seconds elapsed = now - std::exchange(round_start, now);
  const Seconds share = elapsed / std::max<std::size_t>(lane_count_ - idle_.size(), 1);
  busy_.for_each([&](int lane) {
    if (!busy_.contains(lane)) return;
    const std::size_t puzzle = lanes_[lane].puzzle;
    if (task_.spent[puzzle] > *options_.timeout) {
      task_.answers->outcomes[puzzle].status = Status::timeout;
      release_from(lane);
    }
    task_.spent[puzzle] += share;
  });
}

void LaneSearch::time_out_batch() {
  std::vector<Outcome>& outcomes = task_.answers->outcomes;
  busy_.for_each([&](int lane) { outcomes[lanes_[lane].puzzle].status = Status::timeout; });
  for (Outcome& outcome : std::span(outcomes).subspan(next_puzzle_)) outcome.status = Status::timeout;
}

inline bool LaneSearch::has_few_clues(std::size_t puzzle) const {
  return task_.min_clues > 0 &&
         cells_ - std::ranges::count(task_.puzzles->givens[puzzle], blank) < task_.min_clues;
}

inline bool LaneSearch::precedes_all_solutions(int lane) const {
  if (lanes_[lane].done.solutions > 0) return false;
  while ((lane = lanes_[lane].earlier) != no_lane) {
    if (lanes_[lane].done.solutions + lanes_[lane].done_after.solutions > 0) return false;
  }
  return true;
}

/// Each lane that shares the count may meet dead ends on the way to its first solution.
bool LaneSearch::is_worth_counting(const SearchCounts& counts, std::uint64_t lanes) const {
  return task_.limit > solutions_for_status_ && counts.solutions < task_.limit && !counts.has_gap &&
         counts.dead_ends <= task_.budget + dead_ends_per_solution * (counts.solutions + lanes - 1);
}

}  // namespace dlx::sudoku
