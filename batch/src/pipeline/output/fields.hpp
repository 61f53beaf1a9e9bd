// The csv and jsonl formats: the user's fields as they came, then the results.
#pragma once

#include <span>
#include <string_view>

#include "pipeline/input/config.hpp"
#include "text/csv.hpp"
#include "text/json.hpp"

namespace dlx::batch {

/// One result field. By default it is null, which in a table is an empty field.
struct Value {
  std::string_view text{};
  sudoku::GridView grid{};
  bool is_string = false;
  /// Exempt from the guard against spreadsheet formulas, since a blank may be `-`.
  bool is_puzzle = false;

  static Value string(std::string_view text) { return {text, {}, true}; }
  static Value puzzle(std::string_view text) { return {text, {}, true, true}; }

  /// A number or other JSON text, which JSON output does not quote.
  static Value raw(std::string_view json) { return {json, {}, false}; }
  static Value boolean(bool is_true) { return raw(is_true ? "true" : "false"); }

  /// A grid on one line, in the input's symbols; null if it is empty.
  static Value cells(sudoku::GridView grid) { return {{}, grid, false}; }
};

struct Row {
  std::string_view record;  ///< Its fields pass through, if the input has named fields.
  Value puzzle;             ///< Otherwise this is written as the field `puzzle`.
  std::string_view status{};
  std::span<const Value> values{};
  bool is_damaged = false;  ///< The record is reported as malformed.
};

/// Appends one line.
void write_row(const InputConfig& config, const Row& row, text::Buffer& out);

/// Appends the line that heads the csv format.
void write_csv_header(const InputConfig& config, text::Buffer& out);

}  // namespace dlx::batch
