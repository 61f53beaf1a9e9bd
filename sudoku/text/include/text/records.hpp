// From text to puzzles, in two steps. `scan_records` finds where whole records end; it is quick, and must see
// the chunks of a file in order. `read_records` then reads the puzzles of a chunk, on any thread.
#pragma once

#include "text/layout.hpp"

namespace dlx::sudoku::text {

/// A part of a text, given by position, so that it is also valid in a copy of the text.
struct Extent {
  std::uint32_t begin = 0;
  std::uint32_t size = 0;

  static Extent of(std::string_view part, std::string_view text) {
    return {static_cast<std::uint32_t>(offset_in(text, part)), static_cast<std::uint32_t>(part.size())};
  }

  [[nodiscard]] std::string_view in(std::string_view text) const { return {text.data() + begin, size}; }
};

/// Where scanning found a record, in a format whose records are not lines.
struct ScannedRecord {
  Extent whole;
  std::string error{};  ///< Set if scanning already showed the record to be malformed.
  Extent puzzle = whole;
  Extent solution{};
  std::string_view warning{};
  std::size_t resume = 0;  ///< A scan that restarts here, with `brackets` open, finds this record first.
  std::string brackets{};
  std::string title{};    ///< The line above the record that names it, such as "Puzzle 7".
  std::string heading{};  ///< Every line with words since the previous record.
};

/// The complete records at the start of a text.
struct RecordScan {
  std::size_t size = 0;                ///< In bytes, including any text between the records.
  std::vector<ScannedRecord> records;  ///< Only for formats whose records are not lines.
  /// The text is just the start of one record that is longer than `max_record_bytes`.
  bool overlong = false;
};

/// What one scan passes on to the next. The first scan starts with `Layout::brackets`.
struct ScanState {
  std::string brackets;  ///< The open brackets, outermost first. scan/lists.cpp explains the letters.
  std::string label{};   ///< The label, title and heading that have been seen for the next grid.
  std::string title{};
  std::string heading{};
  bool has_puzzles = false;
  std::optional<bool> lists_are_full{};

  /// If this holds at the end of the input, the input is truncated.
  [[nodiscard]] bool is_within_list() const { return !only(brackets, "(B"); }
};

/// Unless `at_end`, more text may follow. The records never depend on how a file is divided into chunks.
/// Throws std::runtime_error, with a message for users, if the records are ambiguous.
RecordScan scan_records(const Layout& layout, std::string_view text, bool at_end, ScanState& state);

/// A position where a record begins in `excerpt`, which may come from anywhere in a file.
std::optional<std::size_t> find_boundary(const Layout& layout, std::string_view excerpt);

struct Record {
  Extent whole;        ///< Without its last line end.
  Extent puzzle;       ///< The part that holds the cells.
  std::uint32_t line;  ///< How many lines of the text come before it.
  Extent solution{};   ///< Set only if scanning found a solution.
};

struct Malformed {
  Record record;
  std::uint32_t puzzles_before;
};

/// The records of one scanned text. Its memory is reused.
struct Records {
  static constexpr std::size_t max_errors = 20;

  Puzzles puzzles;
  std::vector<Record> records;  ///< One for each puzzle.
  /// Puzzles that carry their own rules. They are not parsed yet, and are in no other list.
  std::vector<Record> variants;
  std::vector<Malformed> malformed;
  std::vector<std::string> errors;  ///< The messages for the first `max_errors` of `malformed`.
  std::size_t lines = 0;            ///< Line ends in the text.
  Notes notes;
};

void read_records(const Layout& layout, std::string_view text, const RecordScan& scan, Records& records);

/// The content of one column of a record; a null view if the record has no such column.
std::string_view column_content(const Layout& layout, std::string_view record, std::size_t column);

/// The text that such content stands for: without the escapes of JSON, or the doubled quotes of a table.
std::string column_text(const Layout& layout, std::string_view content);

/// Whether the content of a field, or a word, is a puzzle that carries its own rules.
bool has_own_rules(std::string_view content);

/// An object of f-puzzles or SudokuPad is itself the puzzle. Its column is named by the key of its cells.
inline bool stands_for_object(std::string_view column) { return column == "grid" || column == "cells"; }

/// Removes a field's escapes from such a puzzle, so that `read_variant` can read it.
std::string variant_text(const Layout& layout, std::string_view content);

/// The solution that a record of `text` holds beside its puzzle; empty if there is none. If the solution is
/// inside an f-puzzles object, this returns the whole object, and `read_grid` takes the solution from it.
std::string_view stored_solution(const Layout& layout, const Record& record, std::string_view text);

/// Reads a whole grid, such as a stored solution, in either letter case. `grid` has room for one, and is
/// overwritten either way.
bool read_grid(const Layout& layout, std::string_view text, std::span<Digit> grid);

/// The same for the answer within a column's free text, as `find_answer` describes it.
bool read_answer(const Layout& layout, std::string_view content, GridView givens, std::span<Digit> grid);

}  // namespace dlx::sudoku::text
