#include "rate/logic_solver.hpp"

#include <algorithm>

#include "rate/techniques.hpp"

namespace dlx::sudoku::logic {
namespace {

struct Rung {
  Technique technique;  ///< The easiest that it finds.
  void (*find)(const Hunt&);
  int size = 0;

  /// Once a puzzle is rated this high, the rungs up to there do all that this one does.
  Tenths needless_from = unbounded;
};

using enum Technique;

constexpr auto rungs = std::to_array<Rung>({
    {full_house, find_full_houses, 0, 15},
    {hidden_single, find_hidden_singles_in_boxes},
    {hidden_single, find_hidden_singles_in_lines},
    {direct_pointing, find_direct_locked_digits, 0, 26},
    {direct_claiming, find_direct_locked_digits, 0, 28},
    {direct_hidden_pair, find_direct_hidden_sets, 2, 34},
    {naked_single, find_naked_singles},
    {direct_hidden_triple, find_direct_hidden_sets, 3, 40},
    {pointing, find_locked_digits},
    {claiming, find_locked_digits},
    {naked_pair, find_naked_sets, 2},
    {x_wing, find_fish, 2},
    {hidden_pair, find_hidden_sets, 2},
    {naked_triple, find_naked_sets, 3},
    {swordfish, find_fish, 3},
    {hidden_triple, find_hidden_sets, 3},
    {xy_wing, find_wings, 2},
    {xyz_wing, find_wings, 3},
    {unique_rectangle, find_unique_loops},
    {naked_quad, find_naked_sets, 4},
    {jellyfish, find_fish, 4},
    {hidden_quad, find_hidden_sets, 4},
    {bug, find_bug},
    {aligned_pair, find_aligned_exclusions, 2},
    {x_cycle, find_simple_chains},
    {aligned_triple, find_aligned_exclusions, 3},
    {nishio, find_nishio},
    {multiple_chains, find_multiple_chains},
    {dynamic_chains, find_dynamic_chains},
});

}  // namespace

Difficulty Ladder::rate(PuzzleView puzzle, GridView solution, const Deadline& deadline, double enough) {
  findings_.begin(stride_ = Stride::all_at_once, nullptr, {});
  return solve(puzzle, solution, deadline, enough);
}

/// A person takes one step and then looks for the easiest again. Now and then that way has another hardest
/// step than the rating's, since an elimination can spoil a unique rectangle or reroute a chain. Then the
/// rating's own steps are given.
Explanation Ladder::explain(PuzzleView puzzle, GridView solution, const Deadline& deadline,
                            std::string_view symbols) {
  Explanation explanation{rate(puzzle, solution, deadline), {}};
  for (const Stride stride : {Stride::one_by_one, Stride::all_at_once}) {
    explanation.steps.clear();
    findings_.begin(stride_ = stride, &explanation.steps, symbols);
    const Difficulty found = solve(puzzle, solution, deadline, RatingRange().highest);
    if (found.status == Status::timeout) return {found, {}};
    const auto is_hardest = [&](const Step& step) {
      return step.technique == explanation.technique && step.rating == explanation.rating;
    };
    const bool is_stuck = explanation.technique == nested_chains;
    if (found.rating == explanation.rating && (found.technique == nested_chains) == is_stuck &&
        (is_stuck || std::ranges::any_of(explanation.steps, is_hardest))) {
      break;
    }
  }
  return explanation;
}

Difficulty Ladder::solve(PuzzleView puzzle, GridView solution, const Deadline& deadline, double enough) {
  board_.load(puzzle, solution);
  std::array<Board::Time, rungs.size()> fruitless_at{};
  while (!board_.is_full() && to_rating(findings_.rating()) <= enough) {
    for (std::size_t index = 0; index < rungs.size() && findings_.empty(); ++index) {
      const Rung& rung = rungs[index];
      if (stride_ == Stride::all_at_once && findings_.rating() >= rung.needless_from) continue;
      const double least = to_rating(base_rating(rung.technique));
      if (least > enough) return {Status::unique, least, rung.technique};
      rung.find({board_, geometry_, findings_, workshop_, deadline, rung.technique, rung.size,
                 fruitless_at[index]});
      if (findings_.empty()) fruitless_at[index] = board_.now();
    }
    if (deadline.passed()) return {Status::timeout};
    if (findings_.empty()) {
      return {Status::unique, to_rating(std::max(findings_.rating(), base_rating(nested_chains))),
              nested_chains};
    }
    findings_.take();
  }
  return {Status::unique, to_rating(findings_.rating()), findings_.technique()};
}

}  // namespace dlx::sudoku::logic
