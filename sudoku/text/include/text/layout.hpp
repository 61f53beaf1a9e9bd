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

  void add_loss(std::size_t line, std::string_view text) {
    if (!loss) loss = {line, std::string(text)};
  }
};

enum class Form {
  lines,          ///< One puzzle a line, found by its looks among any other words.
  table,          ///< Delimited fields, with the puzzle in a fixed column.
  json_lines,     ///< One object a line.
  json_document,  ///< Objects laid out in any other way.
  drawn,          ///< One row a line, with labels between the grids.
  lists,          ///< Bracketed literals: each grid is an array or a string.
};

struct Layout {
  Form form = Form::lines;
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
  std::vector<std::size_t> spreads{};  ///< The first column of each grid that has a column for each cell.
  std::size_t row_width = 0;           ///< With spreads, how many fields each row must have.
  bool has_tall_rows = false;          ///< Quoted fields span lines.

  std::string element{};          ///< In XML, how the lines with puzzles begin: `<game`.
  std::string brackets{};         ///< Those that the preface leaves open.
  bool in_words = false;          ///< In a form without columns, each puzzle is one word.
  bool paired = false;            ///< In such a form, a solution follows each puzzle.
  bool takes_every_grid = false;  ///< The user has said that lists need not pair up.
  bool unparted = false;          ///< Nothing at all stands between drawn grids.
  bool has_variants = false;      ///< Some puzzle of the opening carries its own rules.
  bool has_loose_text = false;    ///< Lines hold more than their puzzles, in fields without names.
  bool packed = false;            ///< They have no empty line above them, so an empty row is their own.

  [[nodiscard]] bool has_line_records() const { return form <= Form::json_lines; }
  [[nodiscard]] bool is_json() const { return form == Form::json_lines || form == Form::json_document; }
  [[nodiscard]] bool begins_spread(std::size_t index) const { return std::ranges::count(spreads, index) > 0; }

  /// Empty for a column without one.
  [[nodiscard]] std::string_view name(std::size_t index) const;

  /// For messages: the name in quotes, or else the number from 1.
  [[nodiscard]] std::string title(std::size_t index) const;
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
enum class Opening {
  paused,  ///< The producer has stopped for now, perhaps to wait for an answer.
  ample,   ///< As much as will be looked at.
  whole,
};

/// Gives nothing if `opening` holds no record yet. Throws std::runtime_error, with a message for users,
/// for a form that is not read and where only a hint could settle a doubt.
std::optional<Layout> detect_layout(std::string_view opening, Opening extent, const Hints& hints);

}  // namespace dlx::sudoku::text
