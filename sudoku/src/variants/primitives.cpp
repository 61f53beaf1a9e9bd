#include "variants/primitives.hpp"

#include <algorithm>

#include "variants/rule.hpp"

namespace dlx::sudoku {

Primitives::Primitives(const Rules& given) : rules(given) {
  for (const Constraint& constraint : rules.constraints()) {
    rule_named(constraint.name).model(constraint, *this);
  }
}

CellList without_repeats(CellList cells) {
  std::ranges::sort(cells);
  cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
  return cells;
}

}  // namespace dlx::sudoku
