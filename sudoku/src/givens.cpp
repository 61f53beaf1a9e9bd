#include "givens.hpp"

#include "digit_set.hpp"

namespace dlx::sudoku {

std::vector<Clash> all_clashes(const Rules& rules, GridView givens) {
  std::vector<Clash> clashes;
  for (const std::vector<Cell>& house : rules.houses()) {
    DigitSet seen = 0;
    for (const Cell second : house) {
      if ((seen & only(givens[second])) != 0) {
        for (const Cell first : house) {
          if (first < second && givens[first] == givens[second]) clashes.push_back({first, second});
        }
      }
      seen |= only(givens[second]);
    }
  }
  return clashes;
}

}  // namespace dlx::sudoku
