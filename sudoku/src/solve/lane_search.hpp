// A depth-first search in each vector lane, all advanced by the same rounds of the kernel.
//
// A lane that stalls guesses, and keeps the alternative on its stack. A lane that fails takes up its latest
// alternative, and a lane that has none takes the next puzzle. Once no puzzle is waiting, idle lanes take
// alternatives from busy ones, so that the last puzzles of a batch, or one long count, use the whole vector.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <dlx/sudoku/solver.hpp>
#include <memory>
#include <vector>

#include "core/deadline.hpp"
#include "core/puzzle_queue.hpp"
#include "solve/engine.hpp"
#include "solve/simd/kernel.hpp"

namespace dlx::sudoku {

/// Stretches that were searched side by side add up, in the search's order, to the tally of one search alone.
struct SearchCounts {
  std::uint64_t guesses = 0;
  std::uint64_t dead_ends = 0;
  std::uint64_t solutions = 0;
  std::array<std::uint64_t, solutions_for_status>
      guesses_before{};  ///< By solution, for those that were found.
  bool has_gap = false;  ///< Part of the stretch was left unsearched.

  void add_solution() {
    if (solutions < solutions_for_status) guesses_before[solutions] = guesses;
    ++solutions;
  }

  /// The guesses up to that many telling solutions, or all of them if there are fewer solutions.
  [[nodiscard]] std::uint64_t guesses_to_find(std::uint64_t count) const {
    return solutions < count ? guesses : guesses_before[count - 1];
  }

  SearchCounts& operator+=(const SearchCounts& later) {
    for (auto index = solutions; index < std::min(solutions_for_status, solutions + later.solutions);
         ++index) {
      guesses_before[index] = guesses + later.guesses_before[index - solutions];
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
    std::uint64_t budget = 0;    ///< The guesses in which each puzzle must show its status.
    Answers* answers = nullptr;  ///< As for `BatchEngine::search`.
    std::span<Seconds> spent{};  ///< By puzzle, and added to. Empty unless there is a timeout.
  };

  /// `options` must outlive the lanes.
  LaneSearch(const Rules& rules, const SolverOptions& options);

  /// Returns, in rising order, the puzzles that are unfinished though they had time left. Their answers
  /// hold what was found within the budget. A count that has shown its status goes on while it bears fruit.
  ///
  /// How far an unfinished count got beyond two solutions depends on the batch. Nothing else does.
  std::vector<std::size_t> search(const Task& task);

 private:
  static constexpr int no_lane = -1;

  /// The lanes that share a puzzle form a chain, in the order in which one lane would have done their work.
  struct alignas(64) Lane {
    simd::LaneBoard board{};
    simd::Board* bottom = nullptr;  ///< The oldest alternative that is still this lane's to search.
    simd::Board* top = nullptr;     ///< Where its next alternative goes.
    SearchCounts done{};            ///< Up to the board in hand.
    std::size_t puzzle = 0;
    int earlier = no_lane;
    int later = no_lane;
    bool is_shared = false;    ///< It has been in a chain with others since it took the puzzle.
    bool is_near_end = false;  ///< Later lanes of the chain have been found needless.
    SearchCounts
        done_after{};  ///< Finished work between the end of this lane's and the start of the later lane's.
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

  [[nodiscard]] bool precedes_all_solutions(int lane) const;
  [[nodiscard]] bool is_worth_counting(const SearchCounts& counts) const;

  const SolverOptions& options_;
  std::unique_ptr<simd::Kernel> kernel_;
  int lane_count_;

  /// Stacks are interleaved, so that the shallow levels of all lanes share a few pages.
  std::size_t stack_stride_;
  std::unique_ptr<simd::Board[]> stacks_;

  std::array<Lane, simd::max_lanes> lanes_{};
  simd::LaneSet busy_;
  std::vector<int> idle_;

  Task task_;
  std::uint64_t solutions_for_status_ = 0;  ///< As many as show a status under the task's limit.
  PuzzleQueue queue_;
  std::vector<std::size_t> unfinished_;
};

}  // namespace dlx::sudoku
