// What follows from a puzzle's givens without any search.
#pragma once

#include <dlx/sudoku/puzzle_view.hpp>
#include <dlx/sudoku/rules.hpp>
#include <vector>

#include "core/digit_set.hpp"

namespace dlx::sudoku {

/// Calls `visit(house, cell)` for each given whose digit an earlier cell of that house holds too.
template <class Visitor>
void for_each_repeat(const std::vector<std::vector<Cell>>& houses, GridView givens, Visitor visit) {
  for (const std::vector<Cell>& house : houses) {
    DigitSet seen = 0;
    for (const Cell cell : house) {
      if ((seen & only(givens[cell])) != 0) visit(house, cell);
      seen |= only(givens[cell]);
    }
  }
}

/// No puzzle with fewer givens has exactly one solution. Under houses alone, two digits that are never given
/// can be swapped, and classic rules need 17 givens (McGuire, Tugemann and Civario, 2012).
inline int fewest_givens(const Rules& rules) {
  if (rules.classic()) return 17;
  return rules.houses_suffice() ? rules.size() - 1 : 0;
}

}  // namespace dlx::sudoku
