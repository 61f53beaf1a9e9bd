// How one file holds its puzzles, settled once from its opening records.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "text/symbols.hpp"

namespace dlx::sudoku::text {

/// A longer record is malformed.
inline constexpr std::size_t max_record_bytes = std::size_t{1} << 20;

enum class Form {
  lines,          ///< One puzzle a line, found by its looks among any other words.
  table,          ///< Delimited fields, with the puzzle in a fixed column.
  json_lines,     ///< One object a line.
  json_document,  ///< Objects laid out in any other way.
  drawn,          ///< One row a line.
  arrays,         ///< Bracketed literals.
  strings,        ///< One bracketed list of puzzles, each a word.
};

struct Layout {
  Form form = Form::lines;
  Symbols symbols{};
  std::size_t start = 0;  ///< The length of what precedes the records: titles and the header.

  char separator = ',';
  std::string header{};              ///< A table's header as it was written, if it has one.
  std::vector<std::string> names{};  ///< The columns' names, or the objects' keys.
  std::size_t column = 0;            ///< Where the puzzle is.
  std::optional<std::size_t> solution_column{};
  std::vector<std::size_t> spreads{};  ///< The first column of each grid that has a column for each cell.
  std::size_t row_width = 0;           ///< With spreads, how many fields each row must have.

  std::string element{};  ///< In XML, how the lines with puzzles begin: `<game`.
  bool packed = false;    ///< Drawn grids have no empty line above them, so an empty row is their own.

  [[nodiscard]] bool has_line_records() const {
    return form == Form::lines || form == Form::table || form == Form::json_lines;
  }
  [[nodiscard]] bool is_json() const { return form == Form::json_lines || form == Form::json_document; }

  [[nodiscard]] bool begins_spread(std::size_t index) const {
    return std::find(spreads.begin(), spreads.end(), index) != spreads.end();
  }

  /// The column that a user means by a name, in any letter case, or by a number from 1.
  /// Throws std::runtime_error if there is none.
  [[nodiscard]] std::size_t find_column(std::string_view name_or_number) const;
};

/// What the user has said about the input.
struct Hints {
  std::string column{};
  std::optional<int> size{};
  std::string symbols{};  ///< One character for each digit, or "numbers".

  /// A column of predictions, which is therefore neither the puzzle nor the stored solution.
  std::string other_column{};
};

/// How much of the input an opening is.
enum class Opening {
  paused,  ///< The producer has stopped for now, perhaps to wait for an answer.
  ample,   ///< As much as will be looked at.
  whole,
};

/// Gives nothing if `opening` holds no record yet. Throws std::runtime_error, with a message for users,
/// for a form that is not read and where only a hint could settle a doubt.
std::optional<Layout> detect_layout(std::string_view opening, Opening extent, const Hints& hints);

}  // namespace dlx::sudoku::text
