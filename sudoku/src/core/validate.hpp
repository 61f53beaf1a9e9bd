// Checks the grids, puzzles and other arguments that callers of the library pass in.
#pragma once

#include <concepts>
#include <cstdint>
#include <dlx/sudoku/grid.hpp>
#include <dlx/sudoku/puzzle_view.hpp>
#include <dlx/sudoku/rules.hpp>
#include <stdexcept>
#include <string>

namespace dlx::sudoku {

inline std::string message_part(std::string_view text) { return std::string(text); }
std::string message_part(std::integral auto number) { return std::to_string(number); }

/// Throws std::invalid_argument unless the condition holds. The message is the parts: strings and numbers.
void require(bool condition, const auto&... parts) {
  if (!condition) throw std::invalid_argument((message_part(parts) + ...));
}

/// Throws std::invalid_argument, with a message for users, unless a grid may have that size.
int checked_size(std::int64_t size);

/// Throws std::invalid_argument unless the grid has `size` rows and no higher digit.
void validate(GridView grid, int size);

/// Throws std::invalid_argument unless every cell, digit and exclusion fits `rules`.
void validate(const Puzzles& puzzles, const Rules& rules);
void validate(PuzzleView puzzle, const Rules& rules);

/// One puzzle of a batch. Throws std::invalid_argument unless it exists and fits the rules.
PuzzleView checked_puzzle(const Puzzles& puzzles, std::size_t index, const Rules& rules);

}  // namespace dlx::sudoku
