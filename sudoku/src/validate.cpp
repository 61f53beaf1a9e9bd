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

PuzzleView valid_puzzle(const Puzzles& puzzles, std::size_t index, const Rules& rules) {
  if (index >= puzzles.givens.size()) throw std::invalid_argument("there is no puzzle of that index");
  const PuzzleView puzzle = puzzle_at(puzzles, index);
  Puzzles alone{Grids(puzzles.givens.cells())};
  alone.givens.push_back(puzzle.givens);
  for (const Exclusion& exclusion : puzzle.exclusions) {
    alone.exclusions.push_back({exclusion.puzzle - index, exclusion.cell, exclusion.digit});
  }
  validate(alone, rules);
  return puzzle;
}

}  // namespace dlx::sudoku
