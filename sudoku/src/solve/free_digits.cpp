#include "solve/free_digits.hpp"

namespace dlx::sudoku {

DigitSet free_digits(const Rules& rules, PuzzleView puzzle) {
  DigitSet free = rules.houses_suffice() ? all_digits(rules.size()) : 0;
  for (const Digit given : puzzle.givens) free &= ~only(given);
  for (const Exclusion& exclusion : puzzle.exclusions) free &= ~only(exclusion.digit);
  return free;
}

}  // namespace dlx::sudoku
