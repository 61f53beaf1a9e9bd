// A file's layout: its format, its symbols, and where its puzzles are. The layout is detected once, from the
// sample, which is the first part of the file.
#pragma once

#include <dlx/sudoku/rules.hpp>
#include <vector>

#include "text/symbols.hpp"
#include "text/views.hpp"

namespace dlx::sudoku::text {

/// A longer record is malformed.
inline constexpr std::size_t max_record_bytes = std::size_t{1} << 20;

/// What a text held besides its records. It is reported, so that nothing is dropped silently.
struct Notes {
  struct Warning {
    std::size_t line;  ///< How many lines of the text come before it.
    std::string text;
  };

  std::size_t skipped = 0;  ///< How many lines with words belong to no record.
  std::vector<Warning> warnings{};

  /// The first data that would be lost if only the records were written. The text says what to do about it.
  std::optional<Warning> loss{};

  void warn(std::size_t line, std::string_view text) { warnings.push_back({line, std::string(text)}); }
  void add_loss(std::size_t line, std::string_view text) {
    if (!loss) loss = {line, std::string(text)};
  }
};

enum class FileFormat {
  lines,          ///< One puzzle a line, perhaps among other words.
  table,          ///< Delimited fields, with the puzzle in a fixed column.
  json_lines,     ///< One object a line.
  json_document,  ///< Objects laid out in any other way.
  drawn,          ///< One row a line, with labels between the grids.
  lists,          ///< Bracketed literals: each grid is an array or a string.
};

struct Layout {
  FileFormat format = FileFormat::lines;
  Symbols symbols{};
  std::size_t start = 0;                 ///< The length of the preface: any titles, and the header.
  Notes notes{};                         ///< About the preface, and about the sample as a whole.
  std::optional<BoxShape> box{};         ///< The box shape, if the file draws one.
  std::vector<std::string> rule_keys{};  ///< Keys outside the records that may hold rules.

  char separator = ',';
  std::string header{};              ///< A table's header, if it has one.
  std::vector<std::string> names{};  ///< The columns' names, or the objects' keys.
  /// Keys of inner objects, such as `meta.puzzle`. They count as columns after `names`.
  std::vector<std::string> paths{};
  std::size_t column = 0;                        ///< Where the puzzle is.
  std::optional<std::size_t> solution_column{};  ///< Where every record should have its solution.
  std::optional<std::size_t> other_column{};     ///< The column that `Hints::other_column` names.
  /// The first column of each wide grid, which is a grid that has a column for each cell.
  std::vector<std::size_t> wide_grids{};
  std::size_t row_width = 0;        ///< With wide grids, how many fields each row must have.
  bool has_multiline_rows = false;  ///< Some quoted field spans lines.

  std::string element{};              ///< In XML, how the lines with puzzles begin: `<game`.
  std::string brackets{};             ///< The brackets that the preface leaves open.
  bool has_one_word_puzzles = false;  ///< In drawn grids or lists: each puzzle is one word.
  bool paired = false;                ///< In drawn grids or lists: a solution follows each puzzle.
  bool takes_every_grid = false;      ///< Every grid in a list is a puzzle, as `--from grid` says.
  bool has_adjacent_grids = false;    ///< No line separates one drawn grid from the next.
  bool has_variants = false;          ///< Some puzzle in the sample carries its own rules.
  bool has_unnamed_text = false;      ///< Lines hold text beside their puzzles, with no header.
  /// Drawn grids have no empty line above them, so an empty row there is part of the grid.
  bool keeps_empty_rows = false;

  [[nodiscard]] bool has_line_records() const { return format <= FileFormat::json_lines; }
  [[nodiscard]] bool is_json() const {
    return format == FileFormat::json_lines || format == FileFormat::json_document;
  }
  [[nodiscard]] bool has_columns() const { return format == FileFormat::table || is_json(); }
  [[nodiscard]] bool begins_wide_grid(std::size_t index) const {
    return std::ranges::count(wide_grids, index) > 0;
  }

  /// The name of a column; empty if it has none.
  [[nodiscard]] std::string_view name(std::size_t index) const;

  /// For messages: the name in quotes, or else the number from 1.
  [[nodiscard]] std::string describe_column(std::size_t index) const;
};

/// Finds a column by its name or its number from 1. Throws std::runtime_error, with a message for users, if
/// there is none.
std::size_t find_column(const Layout& layout, std::string_view wanted);

/// The formats as `--from` names them. Each allows one or two of `FileFormat`.
enum class Syntax { lines, csv, json, grid };

/// What the user has said about the input.
struct Hints {
  std::string column{};  ///< A name in any letter case, a dotted path, or a number from 1.
  std::optional<int> size{};
  std::string symbols{};  ///< One character for each digit, or "numbers".
  /// A column, such as one of predictions, that is neither the puzzle nor the stored solution.
  std::string other_column{};
  std::string blanks{};
  std::optional<Syntax> syntax{};
  bool has_regions = false;  ///< Flags give the boxes or regions, so drawn ones are ignored.
  std::string file{};        ///< The input's name, for advice on converting it.
};

/// Why the sample ends where it does.
enum class SampleEnd {
  paused,      ///< No more input has arrived yet. The writer may be waiting for an answer.
  size_limit,  ///< The sample is as large as it may get.
  end_of_input,
};

/// Detects the layout from `text`, the first part of a file. Returns nothing if it holds no record yet.
/// Throws std::runtime_error, with a message for users, if the format is not supported, or if the text is
/// ambiguous and needs a hint.
std::optional<Layout> detect_layout(std::string_view text, SampleEnd sample_end, const Hints& hints);

/// Throws std::runtime_error, with advice for users, if `text` begins like a known type of file that is not
/// UTF-8 text, such as Parquet or PDF. Given the name of the file, the advice may include a command.
void refuse_other_file_types(std::string_view text, const std::string& file = {});

}  // namespace dlx::sudoku::text
