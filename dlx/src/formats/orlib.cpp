// Reads OR-Library's set-partitioning format: the numbers of rows and of columns, and then for each column
// its cost, how many rows it covers, and those rows, from 1. Line ends count as spaces.
#include <utility>

#include "formats/binary_program.hpp"
#include "formats/lines.hpp"
#include "util/message.hpp"

namespace dlx {
namespace {

class OrlibReader {
 public:
  explicit OrlibReader(std::string_view text) : lines_(content_lines(text, '#')), bytes_(text.size()) {}

  /// A set-covering file may also be a well-formed partitioning file, but its lines then end within columns.
  ParsedProblem read() {
    try {
      read_program();
    } catch (const std::invalid_argument& fault) {
      const std::size_t line = line_.number;
      refuse_set_covering();
      throw ParseError(line, fault.what());
    }
    if (!columns_begin_lines_) refuse_set_covering();
    return to_problem(std::move(program_));
  }

 private:
  /// OR-Library's scp files have the same two sizes, then all costs, and then each row's columns.
  void refuse_set_covering() {
    next_line_ = 0;
    line_.text = {};
    try {
      const std::size_t rows = take_number("", 1, bytes_);
      const std::size_t columns = take_number("", 1, bytes_);
      for (std::size_t column = 0; column < columns; ++column) take_needed("");
      for (std::size_t row = 0; row < rows; ++row) {
        for (std::size_t left = take_number("", 1, columns); left > 0; --left) take_number("", 1, columns);
      }
    } catch (const std::invalid_argument&) {
      return;
    }
    if (!take().empty()) return;
    throw ParseError(lines_.front().number,
                     "this seems to be set covering, as in OR-Library's scp files, and only set partitioning "
                     "is read; write it as MPS with rows of type G");
  }

  void read_program() {
    // More rows than bytes cannot be covered, and a wrong number must not fill the memory.
    const std::size_t rows = take_number("the number of rows", 1, std::max<std::size_t>(bytes_, 1000));
    for (std::size_t row = 1; row <= rows; ++row) {
      program_.rows.push_back({std::to_string(row), line_.number});
    }
    last_column_.resize(rows);
    const std::size_t columns = take_number("the number of columns", 0, std::size_t{1} << 29);
    while (program_.columns.size() < columns) read_column();
    if (const std::string_view extra = take(); !extra.empty()) {
      refuse(quote(extra), " follows the last column; check the number of columns, which the file gives as ",
             columns);
    }
  }

  void read_column() {
    written_.clear();
    columns_begin_lines_ = columns_begin_lines_ && trim(line_.text).empty();
    const Decimal cost = Decimal::parse(take_needed("a column's cost"));
    const std::size_t line = line_.number;
    const std::size_t number = program_.columns.size() + 1;
    for (std::size_t left = take_number("a column's number of rows", 0, program_.rows.size()); left > 0;
         --left) {
      const std::size_t row = take_number("a row", 1, program_.rows.size()) - 1;
      if (std::exchange(last_column_[row], number) == number) {
        refuse("row ", row + 1, " is repeated in a column: list it only once");
      }
      program_.entries.add(static_cast<std::uint32_t>(row));
    }
    program_.entries.end_row();
    program_.columns.push_back({written_, line, cost});
  }

  /// Empty at the end.
  std::string_view take() {
    std::string_view token = take_token(line_.text);
    for (; token.empty() && next_line_ < lines_.size(); token = take_token(line_.text)) {
      line_ = lines_[next_line_++];
    }
    return token;
  }

  std::string_view take_needed(const char* role) {
    const std::string_view token = take();
    if (token.empty()) refuse("the input ends before ", role, ", so it may be cut off");
    (written_ += written_.empty() ? "" : " ") += token;
    return token;
  }

  std::size_t take_number(const char* role, std::size_t least, std::size_t most) {
    const std::string_view token = take_needed(role);
    const std::optional<std::size_t> number = parse_whole<std::size_t>(token);
    if (number && *number >= least && *number <= most) return *number;
    refuse(quote(token), ": ", role, " must be a whole number from ", least, " to ", most);
  }

  std::vector<Line> lines_;
  std::size_t bytes_;
  std::size_t next_line_ = 0;
  Line line_{1, {}};                      ///< What is left of the current one.
  std::string written_;                   ///< The current column.
  std::vector<std::size_t> last_column_;  ///< The latest that covered each row, from 1.
  bool columns_begin_lines_ = true;
  BinaryProgram program_;
};

}  // namespace

ParsedProblem read_orlib(std::istream& in) { return OrlibReader(read_text(in)).read(); }

}  // namespace dlx
