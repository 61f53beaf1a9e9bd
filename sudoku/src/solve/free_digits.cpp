#include "solve/free_digits.hpp"

namespace dlx::sudoku {

DigitSet interchangeable_digits(const Rules& rules, PuzzleView puzzle) {
  DigitSet interchangeable = rules.houses_suffice() ? all_digits(rules.size()) : 0;
  for (const Digit given : puzzle.givens) interchangeable &= ~only(given);
  for (const Exclusion& exclusion : puzzle.exclusions) interchangeable &= ~only(exclusion.digit);
  return interchangeable;
}

}  // namespace dlx::sudoku
