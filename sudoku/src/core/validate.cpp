#include "core/validate.hpp"

#include <algorithm>
#include <dlx/sudoku/grid.hpp>
#include <stdexcept>
#include <string>

namespace dlx::sudoku {
namespace {

Digit highest_of(GridView digits) {
  Digit highest = blank;
  for (const Digit digit : digits) highest = std::max(highest, digit);
  return highest;
}

}  // namespace

int checked_size(std::int64_t size) {
  if (size < Rules::min_size || size > Rules::max_size) {
    throw std::invalid_argument("a grid's size must be from 4 to 25, not " + std::to_string(size));
  }
  return static_cast<int>(size);
}

void validate(GridView grid, int size) {
  if (std::ssize(grid) != size * size || highest_of(grid) > size) {
    throw std::invalid_argument("a grid of size " + std::to_string(size) + " needs " +
                                std::to_string(size * size) + " cells, and no digit above its size");
  }
}

void validate(const Puzzles& puzzles, const Rules& rules) {
  const Grids& givens = puzzles.givens;
  const GridView digits(givens.empty() ? nullptr : givens[0].data(), givens.size() * givens.cells());
  if (givens.cells() != rules.cells() || highest_of(digits) > rules.size()) {
    throw std::invalid_argument("the puzzles do not fit the rules: each needs " +
                                std::to_string(rules.cells()) + " cells, and no digit above " +
                                std::to_string(rules.size()));
  }
  const auto fits = [&](const Exclusion& exclusion) {
    return exclusion.puzzle < puzzles.givens.size() && exclusion.cell < rules.cells() &&
           exclusion.digit != blank && exclusion.digit <= rules.size();
  };
  if (!std::ranges::all_of(puzzles.exclusions, fits) ||
      !std::ranges::is_sorted(puzzles.exclusions, {}, &Exclusion::puzzle)) {
    throw std::invalid_argument(
        "each exclusion must name an existing puzzle, cell and digit, in order of puzzle");
  }
}

PuzzleView checked_puzzle(const Puzzles& puzzles, std::size_t index, const Rules& rules) {
  if (index >= puzzles.givens.size()) {
    throw std::invalid_argument("the batch has no puzzle at index " + std::to_string(index));
  }
  const PuzzleView puzzle = puzzle_at(puzzles, index);
  Puzzles alone{Grids(puzzles.givens.cells())};
  puzzle.append_to(alone);
  validate(alone, rules);
  return puzzle;
}

void Grids::push_back(GridView grid) {
  if (grid.size() != cells_) {
    throw std::invalid_argument("the grid has " + std::to_string(grid.size()) + " cells, not " +
                                std::to_string(cells_) + ": make the batch as Grids(rules.cells())");
  }
  resize(size_ + 1);
  std::ranges::copy(grid, (*this)[size_ - 1].begin());
}

}  // namespace dlx::sudoku
