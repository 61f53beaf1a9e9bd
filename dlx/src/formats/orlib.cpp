// Reads OR-Library's files for set partitioning and set covering. Each starts with the numbers of rows and of
// columns, counts both from 1, and treats line ends as spaces.
#include <limits>
#include <span>
#include <utility>

#include "formats/binary_program.hpp"
#include "formats/lines.hpp"
#include "model/model.hpp"
#include "util/message.hpp"

namespace dlx {
namespace {

enum class OrlibLayout {
  by_column,  ///< For each column: its cost, how many rows it covers, and those rows.
  by_row,     ///< All the costs. Then for each row: how many columns cover it, and those columns.
};

class OrlibReader {
 public:
  /// A row must be covered from 1 to `most_covers` times.
  OrlibReader(std::span<const Line> lines, std::size_t bytes, OrlibLayout layout, std::int64_t most_covers)
      : lines_(lines) {
    try {
      read_program(bytes, layout, most_covers);
    } catch (const std::invalid_argument& fault) {
      error = ParseError(line_.number, fault.what());
    }
  }

  BinaryProgram program;
  std::optional<ParseError> error;
  bool columns_begin_lines = true;

 private:
  void read_program(std::size_t bytes, OrlibLayout layout, std::int64_t most_covers) {
    const std::size_t rows = take_number("the number of rows", 1, Definition::max_size);
    // More rows than bytes cannot be covered, and a wrong number must not fill the memory.
    if (rows > std::max<std::size_t>(bytes, 1000)) {
      refuse("the input is too short to cover ", rows, " rows, so it may be cut off");
    }
    for (std::size_t row = 1; row <= rows; ++row) {
      program.rows.push_back({std::to_string(row), line_.number, 1, most_covers});
    }
    const std::size_t columns = take_number("the number of columns", 0, Definition::max_size);
    const bool by_row = layout == OrlibLayout::by_row;
    while (program.columns.size() < columns) {
      written_.clear();
      columns_begin_lines = columns_begin_lines && trim(line_.text).empty();
      const Decimal cost = Decimal::parse(take_needed("a column's cost"));
      const std::size_t line = line_.number;
      if (!by_row) read_list("row", "column", rows, program.entries);
      program.columns.push_back({written_, line, cost});
    }
    if (by_row) read_rows();
    if (const std::string_view extra = take(); !extra.empty()) {
      const char* const last = by_row ? "row" : "column";
      refuse(quote(extra), " follows the last ", last, "; check the number of ", last,
             "s, which the file gives as ", by_row ? rows : columns);
    }
  }

  /// Completes each column's text as the other layout would have it.
  void read_rows() {
    Table<std::uint32_t> columns_of;
    while (columns_of.size() < program.rows.size()) {
      read_list("column", "row", program.columns.size(), columns_of);
      program.rows[columns_of.size() - 1].line = line_.number;
      written_.clear();
    }
    program.entries.group(program.columns.size(), [&](auto put) {
      for (std::uint32_t row = 0; row < columns_of.size(); ++row) {
        for (const std::uint32_t column : columns_of[row]) put(column, row);
      }
    });
    for (std::size_t column = 0; column < program.columns.size(); ++column) {
      std::string& text = program.columns[column].text;
      text += ' ' + std::to_string(program.entries[column].size());
      for (const std::uint32_t row : program.entries[column]) text += ' ' + std::to_string(row + 1);
    }
  }

  /// Adds to `lists` the rows of a column, or the columns of a row.
  void read_list(const std::string& member, const std::string& owner, std::size_t members,
                 Table<std::uint32_t>& lists) {
    const std::string length = "a " + owner + "'s number of " + member + "s";
    const std::string entry = "a " + member;
    last_list_.resize(members);
    for (std::size_t left = take_number(length, 0, members); left > 0; --left) {
      const std::size_t index = take_number(entry, 1, members) - 1;
      if (std::exchange(last_list_[index], lists.size() + 1) == lists.size() + 1) {
        refuse(member, " ", index + 1, " is repeated in a ", owner, ": list it only once");
      }
      lists.add(static_cast<std::uint32_t>(index));
    }
    lists.end_row();
  }

  /// Empty at the end.
  std::string_view take() {
    std::string_view token = take_token(line_.text);
    for (; token.empty() && next_line_ < lines_.size(); token = take_token(line_.text)) {
      line_ = lines_[next_line_++];
    }
    return token;
  }

  std::string_view take_needed(std::string_view role) {
    const std::string_view token = take();
    if (token.empty()) refuse("the input ends before ", role, ", so it may be cut off");
    (written_ += written_.empty() ? "" : " ") += token;
    return token;
  }

  std::size_t take_number(std::string_view role, std::size_t least, std::size_t most) {
    const std::string_view token = take_needed(role);
    const std::optional<std::size_t> number = parse_whole<std::size_t>(token);
    if (number && *number >= least && *number <= most) return *number;
    refuse(quote(token), ": ", role, " must be a whole number from ", least, " to ", most);
  }

  std::span<const Line> lines_;
  std::size_t next_line_ = 0;
  Line line_{1, {}};                    ///< What is left of the current one.
  std::string written_;                 ///< The current column.
  std::vector<std::size_t> last_list_;  ///< For each member, the latest list that had it, from 1.
};

/// A file in one layout may by chance be well formed in the other. Where it is laid out by column, each
/// column starts a line.
ParsedProblem read_orlib_as(std::istream& in, OrlibLayout layout, std::int64_t most_covers) {
  const std::string text = read_text(in);
  const std::vector<Line> lines = content_lines(text, '#');
  const bool by_row = layout == OrlibLayout::by_row;
  OrlibReader reader(lines, text.size(), layout, most_covers);
  if (reader.error || by_row || !reader.columns_begin_lines) {
    const OrlibReader other(lines, text.size(), by_row ? OrlibLayout::by_column : OrlibLayout::by_row,
                            most_covers);
    if (!other.error && (reader.error || !by_row || other.columns_begin_lines)) {
      throw ParseError(
          lines.front().number,
          by_row ? "this file seems to list the rows of each column: for set covering its format is rail, "
                   "and for set partitioning orlib"
                 : "this seems to be set covering that lists the columns of each row: its format is scp. "
                   "If it is not, start each column on a new line");
    }
  }
  if (reader.error) throw ParseError(*reader.error);
  return to_problem(std::move(reader.program));
}

constexpr std::int64_t any_number_of_covers = std::numeric_limits<std::int64_t>::max();

}  // namespace

ParsedProblem read_orlib(std::istream& in) { return read_orlib_as(in, OrlibLayout::by_column, 1); }

ParsedProblem read_rail(std::istream& in) {
  return read_orlib_as(in, OrlibLayout::by_column, any_number_of_covers);
}

ParsedProblem read_scp(std::istream& in) {
  return read_orlib_as(in, OrlibLayout::by_row, any_number_of_covers);
}

}  // namespace dlx
