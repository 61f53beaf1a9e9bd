// Grids and puzzles for tests, and a check of solutions that shares no code with the library.
#pragma once

#include <algorithm>
#include <dlx/sudoku/solver.hpp>
#include <initializer_list>
#include <numeric>
#include <random>
#include <string>
#include <string_view>

#include "puzzles.hpp"

namespace samples {

using namespace dlx::sudoku;
using dlx::test::empty_grid;
using dlx::test::puzzle;
using dlx::test::solution;

inline Grid grid_of(std::string_view digits) {
  Grid grid;
  for (const char digit : digits) grid.push_back(digit == '.' ? blank : digit - '0');
  return grid;
}

inline std::string text_of(GridView grid) {
  std::string text;
  for (const Digit digit : grid) text += digit == blank ? '.' : static_cast<char>('0' + digit);
  return text;
}

inline Puzzles batch_of(std::initializer_list<std::string_view> lines) {
  Puzzles puzzles{Grids(lines.begin()->size())};
  for (const std::string_view line : lines) puzzles.givens.push_back(grid_of(line));
  return puzzles;
}

inline std::vector<int> shuffled_numbers(std::size_t count, std::mt19937& random) {
  std::vector<int> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0);
  // Not std::shuffle, whose order differs between standard libraries.
  for (std::size_t left = count; left > 1; --left) std::swap(numbers[left - 1], numbers[random() % left]);
  return numbers;
}

/// The same classic puzzle with its digits, bands, stacks, rows and columns shuffled, and perhaps transposed.
inline Grid random_equivalent(GridView grid, std::mt19937& random) {
  const auto shuffled_lines = [&] {
    std::vector<int> lines;
    for (const int chute : shuffled_numbers(3, random)) {
      for (const int line : shuffled_numbers(3, random)) lines.push_back(3 * chute + line);
    }
    return lines;
  };
  const auto rows = shuffled_lines();
  const auto columns = shuffled_lines();
  const auto digits = shuffled_numbers(9, random);
  const bool transposed = random() % 2 == 0;
  Grid equivalent(81);
  for (int cell = 0; cell < 81; ++cell) {
    const int row = rows[cell / 9];
    const int column = columns[cell % 9];
    const Digit digit = grid[transposed ? 9 * column + row : 9 * row + column];
    equivalent[cell] = digit == blank ? blank : digits[digit - 1] + 1;
  }
  return equivalent;
}

inline bool solves_classic(GridView grid, GridView givens) {
  for (int a = 0; a < 81; ++a) {
    if (grid[a] < 1 || grid[a] > 9 || (givens[a] != blank && givens[a] != grid[a])) return false;
    for (int b = 0; b < a; ++b) {
      const bool peers = a / 9 == b / 9 || a % 9 == b % 9 || (a / 27 == b / 27 && a % 9 / 3 == b % 9 / 3);
      if (peers && grid[a] == grid[b]) return false;
    }
  }
  return true;
}

/// From `fewest` to `most` clues of one full grid. A third of them have a wrong clue that clashes with none.
inline Puzzles damaged_grids(const Rules& rules, std::size_t count, int fewest, int most,
                             std::mt19937& random) {
  const Grid full = Solver(rules, {.engine = Engine::dlx}).solve(Grid(rules.cells()), 1).solution;
  Puzzles puzzles{Grids(rules.cells())};
  while (puzzles.givens.size() < count) {
    Grid grid(rules.cells());
    std::vector<int> cells = shuffled_numbers(rules.cells(), random);
    cells.resize(fewest + random() % (most - fewest + 1));
    for (const int cell : cells) grid[cell] = full[cell];
    if (puzzles.givens.size() % 3 == 0) grid[random() % grid.size()] = 1 + random() % rules.size();
    if (!rules.find_clash(grid)) puzzles.givens.push_back(grid);
  }
  return puzzles;
}

/// Classic puzzles with one solution each and no clue to spare, made with the dlx engine.
inline std::vector<Grid> minimal_puzzles(int count, std::mt19937& random) {
  Solver solver(Rules(), {.engine = Engine::dlx});
  Answers answers;
  std::vector<Grid> made;
  while (std::ssize(made) < count) {
    Puzzles trial = batch_of({std::string(81, '.')});
    const auto givens = trial.givens[0];
    const auto places = shuffled_numbers(81, random);
    for (Digit digit = 1; digit <= 9; ++digit) givens[places[digit]] = digit;
    solver.solve(trial, answers, 1);
    std::ranges::copy(answers.solutions[0], givens.begin());
    for (const int cell : shuffled_numbers(81, random)) {
      const Digit clue = givens[cell];
      givens[cell] = blank;
      solver.solve(trial, answers);
      if (answers.outcomes[0].status != Status::unique) givens[cell] = clue;
    }
    made.emplace_back(givens.begin(), givens.end());
  }
  return made;
}

}  // namespace samples
