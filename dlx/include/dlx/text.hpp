// Problems as text: Knuth's DLX format, and matrices of zeros and ones.
#pragma once

#include <cstddef>
#include <dlx/problem.hpp>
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
};

/// Reads Knuth's format to the end of the stream. Throws ParseError.
ParsedProblem read_problem(std::istream& in);

/// Reads one option a row and one item a column; the last `secondary` columns are secondary.
/// Throws ParseError.
ParsedProblem read_matrix(std::istream& in, std::size_t secondary = 0);

/// Writes Knuth's format, inventing names where there are none. Throws std::invalid_argument, before
/// writing, for what the format cannot hold: no primary item, an empty option, or a name with a space.
void write_problem(std::ostream& out, const Problem& problem);

}  // namespace dlx
