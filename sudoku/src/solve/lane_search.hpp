// A depth-first search in each vector lane. One round of the kernel advances all of them.
//
// A lane that makes no more progress guesses, and pushes the alternative on its stack. A lane that fails pops
// its latest alternative, and a lane that has none takes the next puzzle. Once no puzzle is waiting, idle
// lanes take alternatives from busy ones, so that the last puzzles of a batch, or one long count, use the
// whole vector.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <dlx/sudoku/solver.hpp>
#include <memory>
#include <vector>

#include "core/deadline.hpp"
#include "solve/engine.hpp"
#include "solve/simd/kernel.hpp"

namespace dlx::sudoku {

/// What one part of a depth-first search found. Adding the counts of parts that ran in different lanes, in
/// depth-first order, gives the counts of a single lane that searched them all.
struct SearchCounts {
  std::uint64_t guesses = 0;
  std::uint64_t dead_ends = 0;
  std::uint64_t solutions = 0;
  /// The guesses made before the first solution, and before the second.
  std::array<std::uint64_t, solutions_for_status> guesses_before{};
  bool has_gap = false;  ///< Some of this part was left unsearched.

  void add_solution() {
    if (solutions < solutions_for_status) guesses_before[solutions] = guesses;
    ++solutions;
  }

  /// The guesses before solution number `count`, which is 1 or 2; all of them if there are fewer solutions.
  [[nodiscard]] std::uint64_t guesses_to_find(std::uint64_t count) const {
    return solutions < count ? guesses : guesses_before[count - 1];
  }

  SearchCounts& operator+=(const SearchCounts& later) {
    for (auto next = solutions; next < std::min(solutions_for_status, solutions + later.solutions); ++next) {
      guesses_before[next] = guesses + later.guesses_before[next - solutions];
    }
    guesses += later.guesses;
    dead_ends += later.dead_ends;
    solutions += later.solutions;
    has_gap |= later.has_gap;
    return *this;
  }
};

class LaneSearch {
 public:
  struct Task {
    const Puzzles* puzzles = nullptr;
    std::uint64_t limit = 0;
    std::uint64_t budget = 0;    ///< The guesses that each puzzle may use to settle its status.
    Answers* answers = nullptr;  ///< As for `BatchEngine::search`.
    std::span<Seconds> spent{};  ///< Time so far, by puzzle. Empty unless there is a timeout.
    std::size_t min_clues = 0;   ///< A puzzle with fewer is returned unsearched.
  };

  /// `options` must outlive the search.
  LaneSearch(const Rules& rules, const SolverOptions& options);

  /// Returns, in rising order, the puzzles that ran out of guesses. Their answers hold what was found within
  /// the budget. A count whose status is settled goes on past the budget for as long as it keeps finding
  /// solutions.
  ///
  /// How far an unfinished count got beyond two solutions depends on the batch. Nothing else does.
  std::vector<std::size_t> search(const Task& task);

 private:
  static constexpr int no_lane = -1;

  /// Lanes that share a puzzle form a linked list, in the order in which one lane would do their work.
  struct alignas(64) Lane {
    simd::LaneBoard board{};
    std::size_t bottom = 0;  ///< The oldest alternative that is still this lane's to search.
    std::size_t top = 0;     ///< Where its next alternative goes.
    SearchCounts done{};     ///< The work up to its current board.
    std::size_t puzzle = 0;
    int earlier = no_lane;
    int later = no_lane;
    bool is_shared = false;     ///< It has shared its current puzzle with other lanes.
    bool is_near_end = false;   ///< Later lanes of the list have turned out not to be needed.
    SearchCounts done_after{};  ///< Finished work that comes after this lane's and before the later lane's.
  };

  void start(int lane, std::size_t puzzle);
  void take_next_puzzle(int lane);
  void guess(int lane);
  void backtrack(int lane);
  void take_solution(int lane);
  void release(int lane);
  void leave_shared_search(int lane);
  void write_outcome(std::size_t puzzle, const SearchCounts& counts);

  void prune_shared_search(int first);
  void release_from(int lane);
  void share_work();
  void give_work(int from, int to);
  void charge_time(Clock::time_point& round_start);
  void time_out_batch();

  [[nodiscard]] bool none_waiting() const { return next_puzzle_ == task_.puzzles->givens.size(); }
  [[nodiscard]] bool has_few_clues(std::size_t puzzle) const;
  [[nodiscard]] bool precedes_all_solutions(int lane) const;
  [[nodiscard]] bool is_worth_counting(const SearchCounts& counts, std::uint64_t lanes) const;

  const SolverOptions& options_;
  std::unique_ptr<simd::Kernel> kernel_;
  int lane_count_;
  std::size_t cells_;
  std::size_t board_strips_;

  /// Stacks are interleaved, so that the shallow levels of all lanes share a few pages. They grow a
  /// level at a time. A guess settles a digit's row or column in a box, so there are at most two for each
  /// cell.
  std::size_t stack_stride_;
  std::vector<simd::Strip> stacks_;

  std::array<Lane, simd::max_lanes> lanes_{};
  simd::LaneSet busy_;
  std::vector<int> idle_;

  Task task_;
  std::uint64_t solutions_for_status_ = 0;  ///< 1 or 2, depending on the task's limit.
  std::size_t next_puzzle_ = 0;
  std::span<const Exclusion>
      exclusions_;  ///< Of the waiting puzzles. `puzzle_at` would search for each one's.
  std::vector<std::size_t> unfinished_;
};

}  // namespace dlx::sudoku
