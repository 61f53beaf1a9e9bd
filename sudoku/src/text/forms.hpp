// What each form does by itself: finding its records, and the puzzle within one.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "text/csv.hpp"
#include "text/records.hpp"

namespace dlx::sudoku::text {

struct PuzzleInLine {
  std::string_view text;  ///< The likeliest word, or else the whole line.
  bool has_rival = false;
};

/// Finds the puzzle among the other words of a line.
PuzzleInLine find_puzzle(std::string_view line, const Symbols& symbols);

/// Whether a line or row is no record: empty, a comment, a ruled line, a repeated header, other markup.
bool is_skipped(const Layout& layout, std::string_view line);

/// Whether a table's row begins on this line, whatever came before: it holds a puzzle, and pairs its quotes.
bool begins_row(std::string_view line, const Symbols& symbols);

/// The next row of a table, which goes on over line ends inside quotes.
std::optional<std::string_view> next_row(Lines& lines, char separator, const Symbols& symbols,
                                         Fields& fields);

/// What a row holds in one column, or in the spread that begins there. It is a null view if the row is too
/// short, or for a spread too long: its cells could then have slipped into other columns.
std::string_view row_content(const Layout& layout, const Fields& fields, std::size_t column);

void cut_drawn(std::string_view text, bool at_end, const Layout& layout, Cut& cut);

/// The cells of a grid that `cut_drawn` found.
bool locate_drawn_cells(std::string_view grid, const Symbols& symbols, Cells& cells);

/// Reads a grid whose rows all have labels. Only their order tells them from cells that are one too many.
bool locate_labelled_cells(std::string_view grid, const Symbols& symbols, Cells& cells);

void cut_arrays(std::string_view text, bool at_end, const Symbols& symbols, Cut& cut);

/// Whether a list of strings begins here.
bool opens_strings(std::string_view text);

/// `text` begins within such a list.
void cut_strings(std::string_view text, bool at_end, const Symbols& symbols, Cut& cut);

/// `key` names the member that holds the puzzle.
void cut_objects(std::string_view text, bool at_end, std::string_view key, Cut& cut);

}  // namespace dlx::sudoku::text
