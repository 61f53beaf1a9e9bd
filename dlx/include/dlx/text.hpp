// Problems as text: Knuth's DLX format, matrices of zeros and ones, MPS, and OR-Library's form.
#pragma once

#include <cstddef>
#include <dlx/count.hpp>
#include <dlx/problem.hpp>
#include <functional>
#include <iosfwd>
#include <memory>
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
  std::vector<Warning> warnings;  ///< Such as an item in no option, or an option with no primary item.

  /// A solution's cost in the file's own terms, as a decimal number. Costs that have fractions, are negative
  /// or are to be maximised become whole costs to minimise, and this undoes that.
  std::function<std::string(const Count&)> objective = &Count::to_string;

  /// How many of the last items and options are not the file's. A reader adds some to express what exact
  /// cover lacks, such as a negative cost. Leave those options out when you show a solution.
  std::size_t added_items = 0;
  std::size_t added_options = 0;
};

/// The file is sound, but its costs cannot all be scaled to whole numbers of 64 bits.
class CostError : public ParseError {
 public:
  CostError(const ParseError& error, ParsedProblem without_costs)
      : ParseError(error), without_costs_(std::make_shared<ParsedProblem>(std::move(without_costs))) {}

  /// The same solutions, each costing 0.
  [[nodiscard]] const ParsedProblem& without_costs() const { return *without_costs_; }

 private:
  std::shared_ptr<const ParsedProblem> without_costs_;  // Copying an exception must not throw.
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

/// Writes Knuth's format, inventing names where there are none: one character for a colour below 62.
/// Throws std::invalid_argument, before writing, for what the format cannot hold: no primary item, an empty
/// option, or a name with a space.
void write_problem(std::ostream& out, const Problem& problem);

}  // namespace dlx
