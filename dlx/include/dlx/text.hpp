// Reads and writes problems as text: Knuth's DLX format, matrices of zeros and ones, MPS, and OR-Library
// files.
#pragma once

#include <cstddef>
#include <dlx/count.hpp>
#include <dlx/problem.hpp>
#include <functional>
#include <iosfwd>
#include <memory>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace dlx {

/// An error in the input. `what()` says what is wrong, and quotes the text at fault.
class ParseError : public std::runtime_error {
 public:
  ParseError(std::size_t line, const std::string& cause) : std::runtime_error(cause), line_(line) {}

  /// Counted from 1.
  [[nodiscard]] std::size_t line() const { return line_; }

 private:
  std::size_t line_;
};

/// Costs that a `Problem` cannot hold, because they have fractions, are negative or are to be maximised.
struct Objective {
  /// For each option, a decimal number such as "18.5", "-2" or "1e6". If empty, the problem's own costs
  /// apply.
  std::vector<std::string> costs{};
  std::string constant = "0";  ///< Added to the cost of every solution.
  bool maximize = false;
};

struct ParsedProblem {
  struct Warning {
    std::size_t line;
    std::string cause;
  };

  Problem problem;
  std::vector<std::string> option_lines;  ///< Each option as it was written.
  std::vector<Warning> warnings;  ///< Such as an item in no option, or an option with no primary item.

  /// Turns the cost of a solution back into the file's objective value, as a decimal number. A reader has to
  /// convert costs that are fractions, are negative or are to be maximised, and this undoes that.
  std::function<std::string(const Count&)> objective = &Count::to_string;

  /// How many items and options the reader added after those of the file, to express something that exact
  /// cover lacks, such as a negative cost. Leave the added options out when you show a solution.
  std::size_t added_items = 0;
  std::size_t added_options = 0;

  /// Returns the problem and its objective as they were given, before any conversion. It is empty if there
  /// was none.
  std::function<std::pair<Problem, Objective>()> unconverted{};
  bool has_labels = false;  ///< Whether `option_lines` are the options' names, as in MPS.
};

/// The file is valid, but its costs cannot all be scaled to whole numbers of 64 bits.
class CostError : public ParseError {
 public:
  CostError(const ParseError& error, ParsedProblem without_costs)
      : ParseError(error), without_costs_(std::make_shared<ParsedProblem>(std::move(without_costs))) {}

  /// The problem with every cost set to 0. It has the same solutions.
  [[nodiscard]] const ParsedProblem& without_costs() const { return *without_costs_; }

 private:
  std::shared_ptr<const ParsedProblem> without_costs_;  // Copying an exception must not throw.
};

/// Converts the problem so that `Solver::cheapest` optimises the objective, exactly. The options keep their
/// numbers. Throws CostError, whose `line` is then an option's number, or std::invalid_argument.
ParsedProblem with_objective(const Problem& problem, const Objective& objective);

/// Reads Knuth's format to the end of the stream. Throws ParseError.
ParsedProblem read_problem(std::istream& in);

/// Reads a matrix in which each row is an option and each column an item. The last `secondary` columns are
/// secondary items. Entries are 0 and 1, or Booleans. A row is a line, or a list in brackets. The first
/// column may hold the options' names. Throws ParseError.
ParsedProblem read_matrix(std::istream& in, std::size_t secondary = 0);

/// Reads an integer program in free or fixed MPS. Its variables must be 0 or 1, and each constraint must
/// limit how many of some variables are 1. A constraint becomes an item. A variable becomes an option, with
/// its name in `option_lines`. Any added options stand for a variable being 0, and have empty lines. Throws
/// ParseError, also for a model that is not of this kind.
ParsedProblem read_mps(std::istream& in);

/// Reads a set-partitioning file of Beasley's OR-Library. Throws ParseError.
ParsedProblem read_orlib(std::istream& in);

/// These read OR-Library's two kinds of set-covering file, in which an item is covered at least once. They
/// throw ParseError.
ParsedProblem read_scp(std::istream& in);
ParsedProblem read_rail(std::istream& in);

/// Writes Knuth's format. Items and colours without names get invented ones, and a colour below 62 gets a
/// single character. Throws std::invalid_argument, before writing anything, if the format cannot express the
/// problem: it has no primary item, an empty option, or a name with a space; or the objective has a constant,
/// or is to be maximised.
void write_problem(std::ostream& out, const Problem& problem, const Objective& objective = {});

}  // namespace dlx
