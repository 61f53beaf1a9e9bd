#include "generate/clue_remover.hpp"

#include <algorithm>
#include <utility>

namespace dlx::sudoku {
namespace {

/// A batch of checks ends with a few lanes running alone, so it should be many times as wide as the vector.
constexpr std::size_t puzzles_per_lane = 16;

}  // namespace

/// Until one puzzle reaches the clue count they are made singly, so that an unreachable count fails quickly.
std::size_t ClueRemover::capacity() const {
  const bool may_be_unreachable = !setup_->clue_counts.empty() && !reached_clues_;
  return checks_.lanes() == 1 || may_be_unreachable ? 1 : puzzles_per_lane * checks_.lanes();
}

void ClueRemover::generate(std::size_t count, const RandomFor& random_for, const Deliver& deliver) {
  busy_ = 0;
  auto since = Clock::now();
  for (std::size_t next = 0; (next < count || busy_ > 0) && !options_->stop.stop_requested();) {
    for (; next < count && busy_ < capacity(); ++next) start(random_for(next), next);
    run_checks();
    collect(since, deliver);
  }
}

void ClueRemover::start(Random random, std::size_t index) {
  if (busy_ == tasks_.size()) tasks_.push_back({PuzzleInProgress(*setup_)});
  Task& task = tasks_[busy_++];
  task.index = index;
  task.time_spent = {};
  task.puzzle.begin(random);
}

void ClueRemover::run_checks() {
  const std::span running(tasks_.data(), busy_);
  const std::size_t width = std::max<std::size_t>(checks_.lanes() / busy_, 1);
  checks_.clear();
  for (Task& task : running) {
    if (task.puzzle.stage() == PuzzleInProgress::Stage::removing) task.puzzle.add_checks(checks_, width);
  }
  checks_.run();
  for (Task& task : running) {
    if (task.puzzle.stage() == PuzzleInProgress::Stage::removing) task.puzzle.apply_results(checks_);
  }
}

/// Divides the time since `since` among the puzzles, delivers finished ones, and drops late ones.
void ClueRemover::collect(Clock::time_point& since, const Deliver& deliver) {
  const auto now = Clock::now();
  const Seconds share = Seconds(now - std::exchange(since, now)) / busy_;
  for (std::size_t slot = busy_; slot-- > 0;) {
    Task& task = tasks_[slot];
    task.time_spent += share;
    const bool late = options_->timeout && task.time_spent > *options_->timeout;
    if (task.puzzle.stage() == PuzzleInProgress::Stage::removing && !late) continue;
    if (task.puzzle.stage() == PuzzleInProgress::Stage::finished) {
      deliver(task.index, task.puzzle, task.time_spent);
      reached_clues_ = true;
    }
    std::swap(task, tasks_[--busy_]);
  }
}

}  // namespace dlx::sudoku
