// Small puzzles with known answers.
#pragma once

#include <string>

namespace dlx::test {

inline const std::string puzzle =
    "....1...6.1...2...3..8....7841..7.....71....3.3...9...1...4..8.7...36....6......9";
inline const std::string solution =
    "278513946419672358356894127841367295927158463635429871193745682782936514564281739";
inline const std::string two_solutions =
    "2.85.39464.96.2358356894127841367295927158463635429871193745682782936514564281739";
inline const std::string clashing = '1' + puzzle.substr(1);
inline const std::string unsolvable = '4' + puzzle.substr(1);  ///< Its one repair is r1c1 4->2.
inline const std::string mistyped_grid = '9' + solution.substr(1);

inline const std::string three_solutions =
    "........6.1...2...3..8....7841..7.....71....3.3...9...1...4..8.7...36....6......9";
inline const std::string many_solutions = puzzle.substr(0, 80) + '.';  ///< 74 of them.
inline const std::string other_solution =                              ///< Of `two_solutions`.
    "218573946479612358356894127841367295927158463635429871193745682782936514564281739";
inline const std::string empty_grid(81, '.');

/// It takes the backtracking engine many seconds, since its first row is 987654321.
inline const std::string slow_puzzle =
    "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9";

/// Sudoku Explainer rates it 9.6.
inline const std::string needs_nested_chains =
    "....9..42.....83...3......91.....8...7...3.....4.5..6...542.........1.....963...4";

inline std::string with(std::string grid, std::size_t cell, char symbol) {
  grid[cell] = symbol;
  return grid;
}

}  // namespace dlx::test
