// Tells damaged puzzles from other text, so that none is skipped as a title.
#pragma once

#include <cstddef>
#include <string_view>

#include "text/symbols.hpp"

namespace dlx::sudoku::text {

/// How much of some text could be cells.
struct Tally {
  std::size_t cells = 0;
  std::size_t blanks = 0;  ///< Among the cells.
  std::size_t strays = 0;  ///< Bytes of words that are no cell.

  void add_word(std::string_view word, const Symbols& symbols);
};

Tally tally_cells(std::string_view text, const Symbols& symbols);

/// Whether one word is a puzzle, perhaps a damaged one.
bool resembles_puzzle_word(std::string_view word, const Symbols& symbols);

/// Whether a line or field is a puzzle or holds one, perhaps a damaged one.
bool resembles_puzzle(std::string_view text, const Symbols& symbols);

/// Whether the text has a long number as a spreadsheet shows it: `7.49E+80`.
bool has_exponent(std::string_view text);

}  // namespace dlx::sudoku::text
