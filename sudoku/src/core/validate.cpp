#include "core/validate.hpp"

#include <algorithm>

namespace dlx::sudoku {
namespace {

Digit highest_of(GridView digits) {
  Digit highest = blank;
  for (const Digit digit : digits) highest = std::max(highest, digit);
  return highest;
}

}  // namespace

int checked_size(std::int64_t size) {
  require(size >= Rules::min_size && size <= Rules::max_size, "a grid's size must be from 4 to 25, not ",
          size);
  return static_cast<int>(size);
}

void validate(GridView grid, int size) {
  require(std::ssize(grid) == size * size && highest_of(grid) <= size, "a grid of size ", size, " needs ",
          size * size, " cells, and no digit above its size");
}

void validate(const Puzzles& puzzles, const Rules& rules) {
  const Grids& givens = puzzles.givens;
  const GridView digits(givens.empty() ? nullptr : givens[0].data(), givens.size() * givens.cells());
  require(givens.cells() == rules.cells() && highest_of(digits) <= rules.size(),
          "the puzzles do not fit the rules: each needs ", rules.cells(), " cells, and no digit above ",
          rules.size());
  const auto fits = [&](const Exclusion& exclusion) {
    return exclusion.puzzle < puzzles.givens.size() && exclusion.cell < rules.cells() &&
           exclusion.digit != blank && exclusion.digit <= rules.size();
  };
  require(std::ranges::all_of(puzzles.exclusions, fits) &&
              std::ranges::is_sorted(puzzles.exclusions, {}, &Exclusion::puzzle),
          "each exclusion must name an existing puzzle, cell and digit, in order of puzzle");
}

void validate(PuzzleView puzzle, const Rules& rules) {
  Puzzles alone{Grids(puzzle.givens.size())};
  puzzle.append_to(alone);
  validate(alone, rules);
}

PuzzleView checked_puzzle(const Puzzles& puzzles, std::size_t index, const Rules& rules) {
  require(index < puzzles.givens.size(), "the batch has no puzzle at index ", index);
  const PuzzleView puzzle = puzzle_at(puzzles, index);
  validate(puzzle, rules);
  return puzzle;
}

void Grids::push_back(GridView grid) {
  require(grid.size() == cells_, "the grid has ", grid.size(), " cells, not ", cells_,
          ": make the batch as Grids(rules.cells())");
  resize(size_ + 1);
  std::ranges::copy(grid, (*this)[size_ - 1].begin());
}

}  // namespace dlx::sudoku
