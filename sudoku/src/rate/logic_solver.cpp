#include "rate/logic_solver.hpp"

#include <algorithm>

namespace dlx::sudoku::rate {
namespace {

struct Finder {
  Technique technique;  ///< The easiest that it finds.
  void (*find)(const TechniqueContext&);
  int size = 0;

  /// Once a puzzle's rating is this high, other finders within that rating find all that this one does.
  Tenths skip_from = unbounded;
};

using enum Technique;

constexpr auto finders = std::to_array<Finder>({
    {full_house, find_full_houses, 0, 15},
    {hidden_single, find_hidden_singles_in_boxes},
    {hidden_single, find_hidden_singles_in_lines},
    {direct_pointing, find_locked_digits, 0, 26},
    {direct_claiming, find_locked_digits, 0, 28},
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

constexpr bool is_chain(Technique technique) { return technique >= x_cycle && technique != aligned_triple; }

}  // namespace

Difficulty LogicSolver::rate(PuzzleView puzzle, GridView solution, const Deadline& deadline,
                             double max_rating) {
  return solve(puzzle, solution, deadline, max_rating, {board_, StepMode::all_at_once});
}

/// A person takes one step and then looks for the easiest again. Occasionally that path has a different
/// hardest step from the rating's, since an elimination can spoil a unique rectangle or reroute a chain. Then
/// the steps that gave the rating are returned instead.
Explanation LogicSolver::explain(PuzzleView puzzle, GridView solution, const Deadline& deadline,
                                 std::string_view symbols) {
  Explanation explanation{rate(puzzle, solution, deadline), {}};
  for (const StepMode mode : {StepMode::one_by_one, StepMode::all_at_once}) {
    explanation.steps.clear();
    const Difficulty found =
        solve(puzzle, solution, deadline, RatingRange().highest, {board_, mode, &explanation.steps, symbols});
    if (found.status == Status::timeout) return {found, {}};
    const auto is_hardest = [&](const Step& step) {
      return step.technique == explanation.technique && step.rating == explanation.rating;
    };
    if (found.rating == explanation.rating && found.is_exact() == explanation.is_exact() &&
        (!found.is_exact() || std::ranges::any_of(explanation.steps, is_hardest))) {
      break;
    }
  }
  return explanation;
}

Difficulty LogicSolver::solve(PuzzleView puzzle, GridView solution, const Deadline& deadline,
                              double max_rating, StepCollector collector) {
  board_.load(puzzle, solution);
  std::array<Board::Time, finders.size()> found_nothing_at{};
  while (!board_.is_full() && to_rating(collector.rating()) <= max_rating) {
    for (std::size_t index = 0; index < finders.size() && collector.empty(); ++index) {
      const Finder& finder = finders[index];
      if (collector.mode() == StepMode::all_at_once && collector.rating() >= finder.skip_from) continue;
      const double least = to_rating(base_rating(finder.technique));
      if (least > max_rating) return {Status::unique, least, finder.technique};
      if (is_chain(finder.technique)) graph_.update(board_);
      finder.find({board_, geometry_, collector, graph_, deadline, finder.technique, finder.size,
                   found_nothing_at[index]});
      if (collector.empty()) found_nothing_at[index] = board_.now();
    }
    if (deadline.passed()) return {Status::timeout};
    if (collector.empty()) {
      return {Status::unique, to_rating(std::max(collector.rating(), base_rating(nested_chains))),
              nested_chains};
    }
    collector.apply_steps();
  }
  return {Status::unique, to_rating(collector.rating()), collector.technique()};
}

}  // namespace dlx::sudoku::rate
