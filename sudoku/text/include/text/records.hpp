// From text to puzzles, in two steps: a quick serial cut into whole records, then reading them.
#pragma once

#include "text/layout.hpp"
#include "text/lines.hpp"

namespace dlx::sudoku::text {

/// A part of a text, by position, so that it stays true of a copy.
struct Extent {
  std::uint32_t begin = 0;
  std::uint32_t size = 0;

  static Extent of(std::string_view part, std::string_view text) {
    return {static_cast<std::uint32_t>(offset_in(text, part)), static_cast<std::uint32_t>(part.size())};
  }

  [[nodiscard]] std::string_view in(std::string_view text) const { return {text.data() + begin, size}; }
};

/// A record of a form in which lines are not records.
struct ScannedRecord {
  Extent whole;
  std::string error{};  ///< Set if cutting already showed it to be malformed.
  Extent puzzle = whole;
  Extent solution{};
  std::string_view warning{};
  std::size_t resume = 0;  ///< A cut that ended here, with these brackets open, would find it next.
  std::string brackets{};
  std::string title{};    ///< The line above it by which people know it, such as "Puzzle 7".
  std::string heading{};  ///< Every line with words since the record before.
};

/// The whole records that begin a text.
struct RecordScan {
  std::size_t size = 0;                ///< In bytes, with whatever was skipped between them.
  std::vector<ScannedRecord> records;  ///< Only for forms in which lines are not records.
  bool overlong = false;  ///< The text is just the beginning of one record that is past the limit.
};

/// What one cut leaves for the next. Begin with the layout's brackets.
struct ScanState {
  std::string brackets;  ///< Those that are open, outermost first.
  std::string label{};   ///< Of the grid to come.
  std::string title{};   ///< The same.
  std::string heading{};
  bool has_puzzles = false;
  std::optional<bool> lists_are_full{};

  /// At the end of the input, this shows that the rest is lost.
  [[nodiscard]] bool is_within_list() const { return !only(brackets, "(B"); }
};

/// Unless `at_end`, more text may follow. The records never depend on where a text is cut.
/// Throws std::runtime_error, with a message for users, where their roles cannot be known.
void scan_records(const Layout& layout, std::string_view text, bool at_end, ScanState& state,
                  RecordScan& scan);

/// A place in `excerpt`, taken from anywhere in a file, where a record begins.
std::optional<std::size_t> find_boundary(const Layout& layout, std::string_view excerpt);

struct Record {
  Extent whole;        ///< Without its last line end.
  Extent puzzle;       ///< The part that holds the cells.
  std::uint32_t line;  ///< How many lines of the text come before it.
  Extent solution{};   ///< That of its piece.
};

struct Malformed {
  Record record;
  std::uint32_t puzzles_before;
};

/// What one cut held. Its memory is reused.
struct Records {
  static constexpr std::size_t max_errors = 20;

  Puzzles puzzles;
  std::vector<Record> records;   ///< One for each puzzle.
  std::vector<Record> variants;  ///< Those that carry their own rules, unread, and in no other list.
  std::vector<Malformed> malformed;
  std::vector<std::string> errors;  ///< For the first `max_errors` of `malformed`.
  std::size_t lines = 0;            ///< Line ends in the text.
  Notes notes;
};

void read_records(const Layout& layout, std::string_view text, const RecordScan& scan, Records& records);

/// The content of one column of a record; a null view if the record or its form lacks it.
std::string_view column_content(const Layout& layout, std::string_view record, std::size_t column);

/// The text that such content stands for: without the escapes of JSON, or the doubled quotes of a table.
std::string column_text(const Layout& layout, std::string_view content);

/// Whether the content of a field, or a word, is a puzzle that carries its own rules.
bool has_own_rules(std::string_view content);

/// Such content as `read_variant` takes it.
std::string variant_text(const Layout& layout, std::string_view content);

/// The solution that a record of `text` holds beside its puzzle; empty if there is none. Where the solution
/// is within a puzzle of f-puzzles, this is that whole puzzle, from which `read_grid` takes it.
std::string_view stored_solution(const Layout& layout, const Record& record, std::string_view text);

/// Reads a whole grid, such as a stored solution, in either letter case. `grid` has room for one, and is
/// overwritten either way.
bool read_grid(const Layout& layout, std::string_view text, std::span<Digit> grid);

/// The same for the answer within a column's free text, as `find_answer` describes it.
bool read_answer(const Layout& layout, std::string_view content, GridView givens, std::span<Digit> grid);

}  // namespace dlx::sudoku::text
