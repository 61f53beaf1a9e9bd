// Problems as text: Knuth's DLX format, matrices of zeros and ones, MPS, and OR-Library's form.
#pragma once

#include <cstddef>
#include <dlx/count.hpp>
#include <dlx/problem.hpp>
#include <functional>
#include <iosfwd>
#include <stdexcept>
#include <string>
#include <vector>

namespace dlx {

/// `what()` gives the cause, and quotes the token at fault.
class ParseError : public std::runtime_error {
 public:
  ParseError(std::size_t line, const std::string& cause) : std::runtime_error(cause), line_(line) {}

  /// Counted from 1.
  [[nodiscard]] std::size_t line() const { return line_; }

 private:
  std::size_t line_;
};

struct ParsedProblem {
  struct Warning {
    std::size_t line;
    std::string cause;
  };

  Problem problem;
  std::vector<std::string> option_lines;  ///< Each option as it was written.
  std::vector<Warning> warnings;          ///< Primary items in no option, and options with no primary item.

  /// A solution's cost in the file's own terms, as a decimal number. Costs that have fractions, are negative
  /// or are to be maximised become whole costs to minimise, and this undoes that.
  std::function<std::string(const Count&)> objective = &Count::to_string;
};

/// Reads Knuth's format to the end of the stream. Throws ParseError.
ParsedProblem read_problem(std::istream& in);

/// Reads one option a row and one item a column; the last `secondary` columns are secondary. Entries are
/// 0 and 1, or Booleans; rows are lines, or lists in brackets. Throws ParseError.
ParsedProblem read_matrix(std::istream& in, std::size_t secondary = 0);

/// Reads MPS, free or fixed, whose columns are 0 or 1 and whose rows add them up. Each constraint is an item.
/// Each column is an option, whose line is its name. A few more options may follow, which stand for a column
/// being 0, and have empty lines. Throws ParseError, also for a model that is not exact cover.
ParsedProblem read_mps(std::istream& in);

/// Reads the set-partitioning form of Beasley's OR-Library. Throws ParseError.
ParsedProblem read_orlib(std::istream& in);

/// Writes Knuth's format, inventing names where there are none. Throws std::invalid_argument, before
/// writing, for what the format cannot hold: no primary item, an empty option, or a name with a space.
void write_problem(std::ostream& out, const Problem& problem);

}  // namespace dlx
