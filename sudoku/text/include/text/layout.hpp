// How one file holds its puzzles, settled once from its opening records.
#pragma once

#include <dlx/sudoku/rules.hpp>
#include <vector>

#include "text/symbols.hpp"
#include "text/views.hpp"

namespace dlx::sudoku::text {

/// A longer record is malformed.
inline constexpr std::size_t max_record_bytes = std::size_t{1} << 20;

/// What a text held besides its records, so that nothing leaves unseen.
struct Notes {
  struct Warning {
    std::size_t line;  ///< How many lines of the text come before it.
    std::string text;
  };

  std::size_t skipped = 0;  ///< Lines with words, in no record.
  std::vector<Warning> warnings{};

  /// The first data outside the records, which writing them alone would lose: what it is, and what to do.
  std::optional<Warning> loss{};

  void warn(std::size_t line, std::string_view text);
  void add_loss(std::size_t line, std::string_view text);
};

enum class FileFormat {
  lines,          ///< One puzzle a line, found by its looks among any other words.
  table,          ///< Delimited fields, with the puzzle in a fixed column.
  json_lines,     ///< One object a line.
  json_document,  ///< Objects laid out in any other way.
  drawn,          ///< One row a line, with labels between the grids.
  lists,          ///< Bracketed literals: each grid is an array or a string.
};

struct Layout {
  FileFormat format = FileFormat::lines;
  Symbols symbols{};
  std::size_t start = 0;                 ///< The length of the preface: titles and the header.
  Notes notes{};                         ///< On the preface, and on the opening as a whole.
  std::optional<BoxShape> box{};         ///< As the file draws it.
  std::vector<std::string> rule_keys{};  ///< Those outside the records' fields that may hold rules.

  char separator = ',';
  std::string header{};              ///< A table's header, if it has one.
  std::vector<std::string> names{};  ///< The columns' names, or the objects' keys.
  std::vector<std::string> paths{};  ///< Keys of inner objects, as `meta.puzzle`: the columns after `names`.
  std::size_t column = 0;            ///< Where the puzzle is.
  std::optional<std::size_t> solution_column{};  ///< Where every record should have its solution.
  std::optional<std::size_t> other_column{};     ///< That of the hint.
  std::vector<std::size_t> wide_grids{};  ///< The first column of each grid that has a column for each cell.
  std::size_t row_width = 0;              ///< With spreads, how many fields each row must have.
  bool has_multiline_rows = false;        ///< Quoted fields span lines.

  std::string element{};              ///< In XML, how the lines with puzzles begin: `<game`.
  std::string brackets{};             ///< Those that the preface leaves open.
  bool has_one_word_puzzles = false;  ///< In a form without columns, each puzzle is one word.
  bool paired = false;                ///< In such a form, a solution follows each puzzle.
  bool takes_every_grid = false;      ///< The user has said that lists need not pair up.
  bool has_adjacent_grids = false;    ///< Nothing at all stands between drawn grids.
  bool has_variants = false;          ///< Some puzzle of the opening carries its own rules.
  bool has_unnamed_text = false;      ///< Lines hold more than their puzzles, in fields without names.
  bool keeps_empty_rows = false;      ///< They have no empty line above them, so an empty row is their own.

  [[nodiscard]] bool has_line_records() const { return format <= FileFormat::json_lines; }
  [[nodiscard]] bool is_json() const {
    return format == FileFormat::json_lines || format == FileFormat::json_document;
  }
  [[nodiscard]] bool has_columns() const { return format == FileFormat::table || is_json(); }
  [[nodiscard]] bool begins_wide_grid(std::size_t index) const {
    return std::ranges::count(wide_grids, index) > 0;
  }

  /// Empty for a column without one.
  [[nodiscard]] std::string_view name(std::size_t index) const;

  /// For messages: the name in quotes, or else the number from 1.
  [[nodiscard]] std::string describe_column(std::size_t index) const;
};

/// By name or by number from 1. Throws std::runtime_error, with a message for users, if there is none.
std::size_t find_column(const Layout& layout, std::string_view wanted);

enum class Syntax { lines, csv, json, grid };

/// What the user has said about the input.
struct Hints {
  std::string column{};  ///< A name in any letter case, a dotted path, or a number from 1.
  std::optional<int> size{};
  std::string symbols{};       ///< One character for each digit, or "numbers".
  std::string other_column{};  ///< Of predictions, and therefore neither the puzzle nor the stored solution.
  std::string blanks{};
  std::optional<Syntax> syntax{};
  bool has_regions = false;  ///< Flags settle the boxes or regions, so drawn ones do not count.
};

/// How much of the input an opening is.
enum class SampleEnd {
  paused,      ///< The producer has stopped for now, perhaps to wait for an answer.
  size_limit,  ///< As much as will be looked at.
  end_of_input,
};

/// Gives nothing if `text` holds no record yet. Throws std::runtime_error, with a message for users,
/// for a form that is not read and where only a hint could settle a doubt.
std::optional<Layout> detect_layout(std::string_view text, SampleEnd sample_end, const Hints& hints);

}  // namespace dlx::sudoku::text
