// Removes clues from many puzzles side by side, so that their uniqueness checks fill the solver's lanes.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <utility>
#include <vector>

#include "core/deadline.hpp"
#include "generate/puzzle_in_progress.hpp"

namespace dlx::sudoku {

class ClueRemover {
 public:
  using RandomFor = std::function<Random(std::size_t index)>;
  using Deliver = std::function<void(std::size_t index, const PuzzleInProgress& puzzle, Seconds time_spent)>;

  /// `setup` must outlive the remover.
  explicit ClueRemover(const GeneratorSetup& setup) : setup_(setup) {}

  /// How many puzzles it takes to keep the solver busy. Until one puzzle reaches the clue count they are
  /// made singly, so that an unreachable count fails quickly.
  [[nodiscard]] std::size_t capacity() const {
    const bool may_be_unreachable = !setup_.clue_counts.empty() && !reached_clues_;
    return checks_.lanes() == 1 || may_be_unreachable ? 1 : puzzles_per_lane * checks_.lanes();
  }

  /// Makes `count` puzzles, each from the random numbers that `random_for` gives, and delivers them as they
  /// finish. One that runs out of time is not delivered. Throws as `PuzzleInProgress::apply_results` does.
  void generate(std::size_t count, const RandomFor& random_for, const Deliver& deliver) {
    busy_ = 0;
    auto since = Clock::now();
    for (std::size_t next = 0; (next < count || busy_ > 0) && !options_.stop.stop_requested();) {
      for (; next < count && busy_ < capacity(); ++next) {
        if (busy_ == tasks_.size()) tasks_.push_back({PuzzleInProgress(setup_)});
        Task& task = tasks_[busy_++];
        task.index = next;
        task.time_spent = {};
        task.puzzle.begin(random_for(next));
      }
      run_checks();
      collect(since, deliver);
    }
  }

 private:
  /// A batch of checks ends with a few lanes running alone, so it should be many times as wide as the vector.
  static constexpr std::size_t puzzles_per_lane = 16;

  /// A puzzle, and its index in the call to `generate`.
  struct Task {
    PuzzleInProgress puzzle;
    std::size_t index = 0;
    Seconds time_spent{};
  };

  void run_checks() {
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
  void collect(Clock::time_point& since, const Deliver& deliver) {
    const auto now = Clock::now();
    const Seconds share = Seconds(now - std::exchange(since, now)) / busy_;
    for (std::size_t slot = busy_; slot-- > 0;) {
      Task& task = tasks_[slot];
      task.time_spent += share;
      const bool late = options_.timeout && task.time_spent > *options_.timeout;
      if (task.puzzle.stage() == PuzzleInProgress::Stage::removing && !late) continue;
      if (task.puzzle.stage() == PuzzleInProgress::Stage::finished) {
        deliver(task.index, task.puzzle, task.time_spent);
        reached_clues_ = true;
      }
      std::swap(task, tasks_[--busy_]);
    }
  }

  const GeneratorSetup& setup_;
  const SolverOptions& options_ = setup_.options.solver;
  UniquenessChecks checks_{setup_.rules, options_};
  std::vector<Task> tasks_;  ///< The first `busy_` are in use; the rest keep their memory for later.
  std::size_t busy_ = 0;
  bool reached_clues_ = false;
};

}  // namespace dlx::sudoku
