#include "generate/clue_remover.hpp"

#include <algorithm>
#include <utility>

namespace dlx::sudoku {
namespace {

/// A batch of trials ends with a few lanes running alone, so it should be many times as wide as the vector.
constexpr std::size_t drafts_per_lane = 16;

}  // namespace

/// Until one puzzle has shown that the clue count is within reach, failing should cost the work of one.
std::size_t Digger::capacity() const {
  const bool in_doubt = !plan_->clue_counts.empty() && !reached_clues_;
  return trials_.lanes() == 1 || in_doubt ? 1 : drafts_per_lane * trials_.lanes();
}

void Digger::dig(std::size_t count, const Begin& begin, const Deliver& deliver) {
  busy_ = 0;
  auto since = Clock::now();
  for (std::size_t next = 0; (next < count || busy_ > 0) && !options_->stop.stop_requested();) {
    for (; next < count && busy_ < capacity(); ++next) start(begin(next), next);
    run_trials();
    collect(since, deliver);
  }
}

void Digger::start(Random random, std::size_t index) {
  if (busy_ == tasks_.size()) tasks_.push_back({Draft(*plan_)});
  Task& task = tasks_[busy_++];
  task.index = index;
  task.time_spent = {};
  task.draft.begin(random);
}

void Digger::run_trials() {
  const std::span running(tasks_.data(), busy_);
  const std::size_t width = std::max<std::size_t>(trials_.lanes() / busy_, 1);
  trials_.clear();
  for (Task& task : running) {
    if (task.draft.stage() == Draft::Stage::digging) task.draft.propose(trials_, width);
  }
  trials_.run();
  for (Task& task : running) {
    if (task.draft.stage() == Draft::Stage::digging) task.draft.advance(trials_);
  }
}

/// Hands over the drafts that have ended. They share the time since `since` with the rest.
void Digger::collect(Clock::time_point& since, const Deliver& deliver) {
  const auto now = Clock::now();
  const Seconds share = Seconds(now - std::exchange(since, now)) / busy_;
  for (std::size_t slot = busy_; slot-- > 0;) {
    Task& task = tasks_[slot];
    task.time_spent += share;
    const bool late = options_->timeout && task.time_spent > *options_->timeout;
    if (task.draft.stage() == Draft::Stage::digging && !late) continue;
    if (task.draft.stage() == Draft::Stage::finished) {
      deliver(task.index, task.draft, task.time_spent);
      reached_clues_ = true;
    }
    std::swap(task, tasks_[--busy_]);
  }
}

}  // namespace dlx::sudoku
