// A 0/1 integer program with any decimal costs, and its conversion to exact cover with whole costs.
#pragma once

#include <cstdint>
#include <dlx/text.hpp>
#include <optional>
#include <string>
#include <vector>

#include "formats/decimal.hpp"
#include "util/table.hpp"

namespace dlx {

/// Choose columns so that each row has from `min` to `max` of them. The line numbers are for messages.
struct BinaryProgram {
  struct Constraint {
    std::string name;
    std::size_t line;
    std::int64_t min = 1;
    std::int64_t max = 1;
  };

  struct Variable {
    std::string text;  ///< What a solution prints for it.
    std::size_t line;
    Decimal cost{};
    bool may_be_0 = true;
    bool may_be_1 = true;
  };

  std::vector<Constraint> rows;
  std::vector<Variable> columns;
  Table<std::uint32_t> entries;  ///< Each column's rows, without repeats.

  bool has_labels = false;  ///< Whether the texts of the columns are their names.
  bool maximise = false;
  Decimal constant;  ///< In the objective.
  std::size_t constant_line = 1;

  std::vector<ParsedProblem::Warning> warnings;

  /// If set, only the costs need converting. The rows and entries are then taken from it.
  std::optional<Problem> source;
  std::string line_word = "line";  ///< What the line numbers count.
};

/// Row i is item i, and column j is option j. Throws CostError for costs that 64 bits cannot hold.
ParsedProblem to_problem(BinaryProgram program);

}  // namespace dlx
