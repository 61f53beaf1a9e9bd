// Finds the cells of a row or a puzzle in text, and says what is wrong where it cannot.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "text/symbols.hpp"

namespace dlx::sudoku::text {

/// Each cell's own text, as a view into the record, so that it can be replaced in place.
using Cells = std::vector<std::string_view>;

/// Whether `text` is exactly `count` cells: one to a word or field, or else one to a character.
/// Those of a candidates puzzle are its 729 marks. `cells` is overwritten either way.
bool split_cells(std::string_view text, std::size_t count, const Symbols& symbols, Cells& cells);

/// The first blank among `cells`, as it was written.
std::optional<std::string_view> first_blank(const Cells& cells, const Symbols& symbols);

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

/// Why `split_cells` refused `text`, which `subject` names: "the puzzle", "row 3".
std::string explain_cells(std::string_view subject, std::string_view text, std::size_t count,
                          const Symbols& symbols);

/// "1 row", "8 rows".
std::string counted(std::size_t count, std::string_view noun);

}  // namespace dlx::sudoku::text
