// Checks learned clauses by reverse unit propagation, as a checker of DRUP proofs does. It shares no logic
// with the search: it reads the rules from the Problem, and propagates them by plain repeated passes.
#pragma once

#include <algorithm>
#include <dlx/problem.hpp>
#include <map>
#include <vector>

#include "learning/formula.hpp"

namespace dlx::test {

class ClauseChecker {
 public:
  /// It takes from `formula` only what each variable stands for.
  ClauseChecker(const Problem& problem, const Formula& formula) : variables_(formula.variable_count()) {
    std::vector<Rule> items;
    for (Item item = 0; item < problem.item_count(); ++item) {
      items.push_back({{}, problem.multiplicity(item).min, problem.multiplicity(item).max});
    }
    for (const Option option : formula.chosen) {
      for (const Use use : problem.uses(option)) {
        items[use.item].least -= use.colour == no_colour ? 1 : 0;
        items[use.item].most -= use.colour == no_colour ? 1 : 0;
      }
    }
    std::map<std::pair<Item, Colour>, std::vector<Literal>> givers;
    Variable variable = 0;
    for (const Option option : formula.options) {
      for (const auto [item, colour] : problem.uses(option)) {
        (colour == no_colour ? items[item].literals : givers[{item, colour}]).push_back(positive(variable));
      }
      ++variable;
    }
    for (const auto [item, colour] : formula.colours) {
      const Literal is_given = positive(variable++);
      items[item].literals.push_back(is_given);
      std::vector<Literal> some_giver = givers.at({item, colour});
      for (const Literal giver : some_giver) assume({negation(giver), is_given});
      some_giver.push_back(negation(is_given));
      assume(some_giver);
    }
    rules_.insert(rules_.end(), items.begin(), items.end());
  }

  void assume(const std::vector<Literal>& clause) { rules_.push_back({clause, 1, std::ssize(clause)}); }

  /// Whether making all its literals false leads to a contradiction. The empty clause proves that there is
  /// no solution.
  [[nodiscard]] bool follows(const std::vector<Literal>& clause) const {
    std::vector<bool> is_true(2 * std::size_t{variables_});
    for (const Literal literal : clause) is_true[negation(literal)] = true;
    for (bool changed = true; std::exchange(changed, false);) {
      for (const auto& [literals, least, most] : rules_) {
        std::int64_t sure = 0;
        std::int64_t possible = 0;
        for (const Literal literal : literals) {
          sure += is_true[literal] ? 1 : 0;
          possible += is_true[negation(literal)] ? 0 : 1;
        }
        if (sure > most || possible < least) return true;
        if (sure == possible || (sure < most && possible > least)) continue;
        for (const Literal literal : literals) {
          if (is_true[literal] || is_true[negation(literal)]) continue;
          is_true[sure == most ? negation(literal) : literal] = changed = true;
        }
      }
    }
    return false;
  }

 private:
  /// From `least` to `most` of the literals are true.
  struct Rule {
    std::vector<Literal> literals;
    std::int64_t least;
    std::int64_t most;
  };

  Variable variables_;
  std::vector<Rule> rules_;
};

}  // namespace dlx::test
