// Finds a mistyped number in a rule, by solving with other numbers in its place.
#include <dlx/sudoku/variants.hpp>

#include "core/deadline.hpp"
#include "solve/cover_search.hpp"
#include "variants/rule.hpp"

namespace dlx::sudoku {
namespace {

/// Its calls throw Interrupted.
class RuleTypoSearch {
 public:
  RuleTypoSearch(const Rules& rules, PuzzleView puzzle, const Limits& limits)
      : rules_(rules), puzzle_(puzzle), deadline_(limits), solution_(rules.cells()) {}

  /// Appends the repairs of one constraint. `key` may be empty.
  void add_repairs(std::size_t index, GridView key, std::vector<RuleChange>& repairs) {
    const Constraint& constraint = rules_.constraints()[index];
    const Rule& rule = rule_named(constraint.name);
    const bool is_cage = constraint.name == "Cage";  // With 0 it has no sum, but its digits still differ.
    if (!rule.has_clue || (is_cage && constraint.number == 0)) return;

    // Most constraints are cleared at once, since the puzzle has no solution even without their number.
    Grid only_solution(key.begin(), key.end());
    if (key.empty()) {
      const std::uint64_t solutions = count_with(
          index, is_cage ? std::optional(Constraint{constraint.name, 0, constraint.cells}) : std::nullopt);
      if (solutions == 0) return;
      if (solutions == 1) only_solution = solution_;
    }
    Constraint changed = constraint;
    const auto try_each = [&](int& number, int lowest, int highest) {
      const int from = number;
      for (number = lowest; number <= highest; ++number) {
        if (deadline_.passed()) throw Interrupted(Interrupted::Cause::timeout);
        if (number == from || (!only_solution.empty() && !rule.holds(changed, rules_, only_solution))) {
          continue;
        }
        if (count_with(index, changed) == 1 && (only_solution.empty() || solution_ == only_solution)) {
          repairs.push_back({constraint, changed, from, number});
        }
      }
      number = from;
    };
    const int size = rules_.size();
    if (rule.takes_number()) {
      try_each(changed.number, is_cage ? 1 : 0,
               size * std::max(size, static_cast<int>(changed.cells.size())));
    }
    for (auto digit = changed.digits.begin(); digit != changed.digits.end(); ++digit) {
      if (std::find(changed.digits.begin(), digit, *digit) == digit) try_each(*digit, 1, size);
    }
  }

 private:
  /// The number of solutions, up to 2, with one constraint replaced or left out.
  std::uint64_t count_with(std::size_t index, const std::optional<Constraint>& replacement) {
    if (deadline_.passed()) throw Interrupted(Interrupted::Cause::timeout);
    std::vector<Constraint> constraints = rules_.constraints();
    constraints.erase(constraints.begin() + static_cast<std::ptrdiff_t>(index));
    if (replacement) constraints.push_back(*replacement);
    const auto [outcome, interruption] =
        CoverSearch(Model(Primitives(rules_, constraints))).solve(puzzle_, 2, deadline_.limits(), solution_);
    if (interruption) throw Interrupted(*interruption);
    return outcome.solutions;
  }

  const Rules& rules_;
  PuzzleView puzzle_;
  Deadline deadline_;
  Grid solution_;
};

}  // namespace

std::optional<std::vector<RuleChange>> find_rule_typos(const Rules& rules, PuzzleView puzzle, GridView key,
                                                       const Limits& limits) {
  validate(puzzle, rules);
  RuleTypoSearch search(rules, puzzle, limits);
  std::vector<RuleChange> repairs;
  try {
    if (key.empty()) {
      for (std::size_t index = 0; index < rules.constraints().size(); ++index) {
        search.add_repairs(index, key, repairs);
      }
    } else if (const std::optional<std::size_t> broken = rules.find_breach(key)) {
      search.add_repairs(*broken, key, repairs);
    }
  } catch (const Interrupted&) {
    return std::nullopt;
  }
  return repairs;
}

}  // namespace dlx::sudoku
