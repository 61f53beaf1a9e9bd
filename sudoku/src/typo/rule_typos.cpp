// Finds a mistyped number in a rule, by solving with other numbers in its place.
#include <dlx/sudoku/variants.hpp>

#include "core/deadline.hpp"
#include "solve/cover_search.hpp"
#include "variants/rule.hpp"

namespace dlx::sudoku {
namespace {

/// The constraint with each other number that it may have, or with one of its digits replaced.
std::vector<RuleChange> possible_changes(const Constraint& constraint, const Rules& rules) {
  const Rule& rule = rule_named(constraint.name);
  const int size = rules.size();
  std::vector<RuleChange> changes;
  if (rule.takes_number()) {
    const int highest = size * std::max(size, static_cast<int>(constraint.cells.size()));
    for (int number = rule.usual_number == 0 ? 1 : 0; number <= highest; ++number) {
      if (number == constraint.number) continue;
      changes.push_back({constraint, {constraint.name, number, constraint.cells}, constraint.number, number});
    }
  }
  const std::vector<int>& digits = constraint.digits;
  for (auto old = digits.begin(); old != digits.end(); ++old) {
    for (int digit = 1; digit <= size && std::find(digits.begin(), old, *old) == old; ++digit) {
      if (digit == *old) continue;
      changes.push_back({constraint, constraint, *old, digit});
      changes.back().after.digits[old - digits.begin()] = digit;
    }
  }
  return changes;
}

/// Its calls throw Interrupted.
class RuleTypoSearch {
 public:
  RuleTypoSearch(const Rules& rules, PuzzleView puzzle, const Limits& limits)
      : rules_(rules), puzzle_(puzzle), deadline_(limits), solution_(rules.cells()) {}

  /// Appends the repairs of one constraint. `key` may be empty.
  void add_repairs(std::size_t index, GridView key, std::vector<RuleChange>& repairs) {
    const Constraint& constraint = rules_.constraints()[index];
    const Rule& rule = rule_named(constraint.name);
    const bool is_cage = rule.usual_number == 0;
    if (!rule.has_clue || (is_cage && constraint.number == 0)) return;

    // Most constraints are cleared at once, since the puzzle has no solution even without their number.
    Grid only_solution(key.begin(), key.end());
    if (key.empty()) {
      const std::uint64_t solutions = count_with(
          index, is_cage ? std::optional(Constraint{constraint.name, 0, constraint.cells}) : std::nullopt);
      if (solutions == 0) return;
      if (solutions == 1) only_solution = solution_;
    }
    for (RuleChange& change : possible_changes(constraint, rules_)) {
      if (!only_solution.empty() && !rule.holds(change.after, rules_, only_solution)) continue;
      if (count_with(index, change.after) != 1) continue;
      if (only_solution.empty() || solution_ == only_solution) repairs.push_back(std::move(change));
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
  validate(puzzle.givens, rules.size());
  RuleTypoSearch search(rules, puzzle, limits);
  std::vector<RuleChange> repairs;
  try {
    if (key.empty()) {
      for (std::size_t index = 0; index < rules.constraints().size(); ++index)
        search.add_repairs(index, key, repairs);
    } else if (const std::optional<std::size_t> broken = rules.find_breach(key)) {
      search.add_repairs(*broken, key, repairs);
    }
  } catch (const Interrupted&) {
    return std::nullopt;
  }
  return repairs;
}

}  // namespace dlx::sudoku
