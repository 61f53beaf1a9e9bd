#include "validate.hpp"

#include <algorithm>
#include <stdexcept>

namespace dlx::sudoku {
namespace {

Digit highest_digit(const Grids& grids) {
  if (grids.empty()) return blank;
  Digit highest = blank;
  for (const Digit digit : GridView(grids[0].data(), grids.size() * grids.cells())) {
    highest = std::max(highest, digit);
  }
  return highest;
}

}  // namespace

void validate(const Puzzles& puzzles, const Rules& rules) {
  if (puzzles.givens.cells() != rules.cells() || highest_digit(puzzles.givens) > rules.size()) {
    throw std::invalid_argument("the puzzles do not fit the rules' size");
  }
  const auto fits = [&](const Exclusion& exclusion) {
    return exclusion.puzzle < puzzles.givens.size() && exclusion.cell < rules.cells() &&
           exclusion.digit != blank && exclusion.digit <= rules.size();
  };
  if (!std::ranges::all_of(puzzles.exclusions, fits) ||
      !std::ranges::is_sorted(puzzles.exclusions, {}, &Exclusion::puzzle)) {
    throw std::invalid_argument("an exclusion is out of range or out of order");
  }
}

}  // namespace dlx::sudoku
