// Finding puzzles within lines, rows and fields. Detection, scanning and reading all use these.
#pragma once

#include <stdexcept>

#include "cells/cells.hpp"
#include "text/csv.hpp"
#include "text/records.hpp"

namespace dlx::sudoku::text {

/// Stops reading the input: throws std::runtime_error, with a message for users.
[[noreturn]] inline void refuse_input(std::string_view message) {
  throw std::runtime_error(std::string(message));
}

// skipped.cpp: text that is not a record.

/// Whether a line begins with `#`, other than in an id such as `#12` or `#N/A` before a puzzle.
bool is_comment(std::string_view line, const Symbols& symbols);

/// Whether a line or row is not a record: it is empty, a comment, a border, a repeated header or markup.
bool is_skipped(const Layout& layout, std::string_view line);

/// Counts the lines of `text`, which begins on `line` and belongs to no record, and warns of grids in it.
void note_skipped(std::string_view text, std::size_t line, const Symbols& symbols, Notes& notes);

/// Whether text between or around the records has JSON keys. The first key of an object does not count, as it
/// only names the list of records.
bool has_outer_keys(std::string_view text);

inline constexpr std::string_view lost_keys_message =
    "the keys around the records would be lost: copy them into each record";
inline constexpr std::string_view lost_caption_message =
    "the caption below the grid would be lost: move it above the grid";

// lines.cpp: records that are lines or rows.

/// The first puzzle with its own rules in a line: one word, notation with spaces between its rules, or a JSON
/// object that fills the line. Empty if there is none before a comment.
std::string_view find_variant(std::string_view line);

/// Whether a word before any comment is a puzzle of digits and blanks, in any size.
bool holds_plain_puzzle(std::string_view line);

/// Whether the text is one web address.
bool is_link(std::string_view text);
inline constexpr std::string_view empty_link_message =
    "the link has no puzzle in it, and dlx downloads nothing: export the puzzle as f-puzzles JSON";

struct PuzzleInLine {
  std::string_view text;        ///< The likeliest word, or else the whole line.
  std::string_view solution{};  ///< A full grid beside it.
  bool has_second_puzzle = false;
  bool has_split_notation = false;  ///< More notation follows after a gap, and would be lost.
};

/// Finds the puzzle among the other words of a line.
PuzzleInLine find_puzzle(std::string_view line, const Symbols& symbols);

/// The next row of a table. It continues over line ends inside quotes, if those close as in RFC 4180.
std::optional<std::string_view> next_row(Lines& lines, char separator, Fields& fields);

/// What a row holds in one column, or in the wide grid that begins there. It is a null view if the row is too
/// short. For a wide grid the row must not be too long either, as its cells could have shifted.
std::string_view row_content(const Layout& layout, const Fields& fields, std::size_t column);

/// Whether a line would be a valid row by itself.
bool looks_like_row(const Layout& layout, std::string_view line);

// drawn.cpp: grids that are drawn with one row on each line.

/// What one line is, judged without its neighbours.
struct DrawnLine {
  enum Kind {
    row,
    damaged,    ///< Nearly a row.
    fragment,   ///< A few cells: a grid's number, or inside a grid a truncated row.
    all_blank,  ///< Only dashes, spaces or empty fields: a row if the grid writes blanks so, else a border.
    border,
    gap,
    label,
    puzzle,  ///< A whole puzzle on one line.
    end,
  };

  Kind kind;
  std::string_view text{};
  char blank = 0;          ///< How its first blank is written, with `,` for an empty field.
  bool counts_up = false;  ///< The row could be column numbers.
  bool labelled = false;   ///< It would be a valid row without the label before its cells.

  [[nodiscard]] bool is_row_like() const { return kind == row || kind == damaged; }
};

/// Whether `text` is exactly one row of cells. `cells` is overwritten either way.
bool split_row(std::string_view text, const Symbols& symbols, Cells& cells);

/// For a row or an all-blank line, `cells` gets its cells.
DrawnLine classify_line(std::string_view text, const Symbols& symbols, Cells& cells);

struct RowLabel {
  int number;             ///< Consecutive labels have consecutive numbers.
  std::string_view rest;  ///< The line after the label.
};

/// Reads what could be a label at the start of a line: `3`, `3.`, `C`, `r3` or `Row 3:`.
std::optional<RowLabel> find_row_label(std::string_view text, const Symbols& symbols);

bool has_bars(std::string_view text);

/// The cells of one grid of a record. Returns false if it is malformed.
bool locate_cells(FileFormat format, std::string_view grid, const Symbols& symbols, Cells& cells);

/// Reads a grid whose rows all have labels. Only their being in order tells labels from an extra column.
bool locate_labelled_cells(std::string_view grid, const Symbols& symbols, Cells& cells);

/// The boxes that the bars, borders or gaps between a grid's cells show. They may not fit its size.
std::optional<BoxShape> drawn_box(const Cells& cells, const Symbols& symbols);

// scan/: the formats whose records are not lines. `scan_records` chooses between their scanners.

RecordScan scan_drawn(const Layout& layout, std::string_view text, bool at_end);
RecordScan scan_lists(const Layout& layout, std::string_view text, bool at_end, ScanState& state);

/// The brackets that are open at the end of `text`, as `ScanState::brackets` holds them.
std::string brackets_left_open(std::string_view text, const Symbols& symbols);

}  // namespace dlx::sudoku::text
