// Turns the records of an MPS file into a 0/1 program, and refuses what exact cover cannot express.
#pragma once

#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "formats/binary_program.hpp"

namespace dlx {

/// Calls throw std::invalid_argument for an error in the current line. The names must outlive the model.
class MpsModel {
 public:
  void maximise(bool wanted) { program_.maximise = wanted; }
  void name_objective(std::string_view row) { objective_ = row; }

  void add_row(std::string_view type, std::string_view name, std::size_t line);
  void add_entry(std::string_view column, bool integer, std::string_view row, std::string_view value,
                 std::size_t line);
  void set_right_side(std::string_view row, std::string_view value, std::size_t line);
  void set_range(std::string_view row, std::string_view value);
  void set_bound(std::string_view type, std::string_view column, std::string_view value, std::size_t line);

  [[nodiscard]] bool has_column(std::string_view name) const { return column_numbers_.contains(name); }
  [[nodiscard]] bool has_row(std::string_view name) const { return rows_.contains(name); }

  /// Throws ParseError for a column that is not 0 or 1.
  BinaryProgram finish();

 private:
  /// A number with 18 decimal places. Any beyond 10^12 is as good as infinite, and is cut down to that.
  using FixedPoint = Int128;

  struct RowRecord {
    char type;
    std::uint32_t number;         ///< In the program, unless the type is N.
    int sign = 0;                 ///< Of all its coefficients.
    std::size_t last_column = 0;  ///< The latest column that had an entry in it, from 1.
    std::optional<FixedPoint> right_side{};
    std::optional<FixedPoint> range{};
  };

  struct ColumnRecord {
    bool integer;
    std::size_t line;  ///< Of its latest bound, or else its first entry.
    std::int64_t min = 0;
    std::optional<std::int64_t> max{};
    bool bounded = false;
  };

  RowRecord& row_named(std::string_view name);
  void begin_column(std::string_view name, bool integer, std::size_t line);
  void finish_row(const RowRecord& row);
  void find_implied_integers();
  void finish_column(std::size_t number);

  BinaryProgram program_;
  std::string_view objective_;
  std::unordered_map<std::string_view, RowRecord> rows_;
  std::unordered_map<std::string_view, std::size_t> column_numbers_;
  std::vector<ColumnRecord> columns_;
  std::vector<bool> has_whole_total_;  ///< For each constraint, whether it allows one total, which is whole.
};

}  // namespace dlx
