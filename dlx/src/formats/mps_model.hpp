// Turns the records of an MPS file into a 0/1 program, and refuses what exact cover cannot express.
#pragma once

#include <algorithm>
#include <optional>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <utility>
#include <vector>

#include "formats/binary_program.hpp"
#include "util/message.hpp"

namespace dlx {

/// Calls throw std::invalid_argument for an error in the current line. The names must outlive the model.
class MpsModel {
 public:
  void maximise(bool wanted) { program_.maximise = wanted; }
  void name_objective(std::string_view row) { objective_ = row; }

  void add_row(std::string_view type, std::string_view name, std::size_t line) {
    if (type != "N" && type != "E" && type != "L" && type != "G") {
      refuse(quote(type), " is not a type of row; use N, E, L or G");
    }
    if (!rows_.emplace(name, RowRecord{type[0], static_cast<std::uint32_t>(program_.rows.size())}).second) {
      refuse("there are two rows named ", quote(name), "; rename one");
    }
    if (type != "N") program_.rows.push_back({std::string(name), line});
    if (type == "N" && objective_.empty()) objective_ = name;
  }

  void add_entry(std::string_view column, bool integer, std::string_view row, std::string_view value,
                 std::size_t line) {
    if (columns_.empty() || program_.columns.back().text != column) begin_column(column, integer, line);
    RowRecord& record = row_named(row);
    if (std::exchange(record.last_column, columns_.size()) == columns_.size()) {
      refuse("column ", quote(column), " is in row ", quote(row), " twice; remove one entry");
    }
    const Decimal number = Decimal::parse(value);
    if (record.type == 'N' && row == objective_) {
      program_.columns.back().cost = number;
      program_.columns.back().line = line;
    }
    if (record.type == 'N' || number.digits == 0) return;
    if (record.sign == 0) record.sign = number.digits < 0 ? -1 : 1;
    if (number != Decimal{record.sign}) {
      refuse("column ", quote(column), " has the coefficient ", quote(value), " in row ", quote(row),
             "; in exact cover, a row's coefficients are all 1, or all -1");
    }
    program_.entries.add(record.number);
  }

  void set_right_side(std::string_view row, std::string_view value, std::size_t line) {
    RowRecord& record = row_named(row);
    if (record.right_side) refuse("row ", quote(row), " has two right-hand sides; remove one");
    record.right_side = record.type == 'N' ? 0 : read_fixed_point(value);
    if (record.type != 'N' || row != objective_) return;
    program_.constant = Decimal::parse(value);
    program_.constant.digits *= -1;
    program_.constant_line = line;
  }

  void set_range(std::string_view row, std::string_view value) {
    RowRecord& record = row_named(row);
    if (record.range) refuse("row ", quote(row), " has two ranges; remove one");
    record.range = read_fixed_point(value);
  }

  void set_bound(std::string_view type, std::string_view column, std::string_view value, std::size_t line) {
    const auto found = column_numbers_.find(column);
    if (found == column_numbers_.end()) {
      refuse("unknown column ", quote(column), ", which the COLUMNS section does not list");
    }
    ColumnRecord& record = columns_[found->second];
    record.max = record.max.value_or(unbounded);
    const bool lower = type == "LO" || type == "LI" || type == "FX";
    const bool upper = type == "UP" || type == "UI" || type == "FX";
    if (lower) record.min = round_up(read_fixed_point(value));
    if (upper) record.max = round_down(read_fixed_point(value));
    if (type == "MI" || type == "FR") record.min = -unbounded;
    if (type == "PL" || type == "FR") record.max = unbounded;
    if (type == "BV") std::tie(record.min, record.max) = std::pair(0, 1);
    if (!lower && !upper && type != "MI" && type != "PL" && type != "FR" && type != "BV") {
      refuse("a bound of type ", quote(type), " cannot be read; use UP, LO, FX, BV, LI, UI, MI, PL or FR");
    }
    record.integer |=
        type == "BV" || type == "LI" || type == "UI" || (type == "FX" && record.min == record.max);
    record.line = line;
  }

  [[nodiscard]] bool has_column(std::string_view name) const { return column_numbers_.contains(name); }
  [[nodiscard]] bool has_row(std::string_view name) const { return rows_.contains(name); }

  /// Throws ParseError for a column that is not 0 or 1.
  BinaryProgram finish() {
    if (!columns_.empty()) program_.entries.end_row();
    const auto objective = rows_.find(objective_);
    if (!objective_.empty() && (objective == rows_.end() || objective->second.type != 'N')) {
      throw ParseError(1, "the objective " + quote(objective_) + " is not a row of type N");
    }
    has_whole_total_.resize(program_.rows.size());
    for (const auto& [name, row] : rows_) {
      if (row.type != 'N') finish_row(row);
    }
    find_implied_integers();
    for (std::size_t number = 0; number < columns_.size(); ++number) finish_column(number);
    return std::move(program_);
  }

 private:
  /// A number with 18 decimal places. Any beyond 10^12 is as good as infinite, and is cut down to that.
  using FixedPoint = Int128;
  static constexpr int fixed_places = 18;
  static constexpr FixedPoint fixed_one = 1'000'000'000'000'000'000;
  static constexpr std::int64_t unbounded = 1'000'000'000'000;
  static constexpr FixedPoint fixed_unbounded = unbounded * fixed_one;

  static FixedPoint read_fixed_point(std::string_view token) {
    const Decimal number = Decimal::parse(token);
    if (number.places() > fixed_places) refuse(quote(token), " has more than 18 decimal places; round it");
    return number.scaled(fixed_places, fixed_unbounded)
        .value_or(number.digits < 0 ? -fixed_unbounded : fixed_unbounded);
  }

  static std::int64_t round_down(FixedPoint number) {
    return static_cast<std::int64_t>(number / fixed_one - (number % fixed_one < 0 ? 1 : 0));
  }
  static std::int64_t round_up(FixedPoint number) { return -round_down(-number); }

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
    std::optional<std::int64_t> max{};  ///< Nothing until it has a bound of any type.
  };

  RowRecord& row_named(std::string_view name) {
    const auto found = rows_.find(name);
    if (found == rows_.end()) refuse("unknown row ", quote(name), ", which the ROWS section does not list");
    return found->second;
  }

  void begin_column(std::string_view name, bool integer, std::size_t line) {
    if (!column_numbers_.emplace(name, columns_.size()).second) {
      refuse("the entries of column ", quote(name), " are not together; put them on consecutive lines");
    }
    if (!columns_.empty()) program_.entries.end_row();
    columns_.push_back({integer, line});
    program_.columns.push_back({std::string(name), line});
  }

  void finish_row(const RowRecord& row) {
    BinaryProgram::Constraint& constraint = program_.rows[row.number];
    const FixedPoint side = row.right_side.value_or(0);
    FixedPoint low = row.type == 'L' ? -fixed_unbounded : side;
    FixedPoint high = row.type == 'G' ? fixed_unbounded : side;
    if (row.range) {
      if (side == fixed_unbounded || side == -fixed_unbounded) {
        throw ParseError(constraint.line,
                         "row " + quote(constraint.name) +
                             " has a range, so its right-hand side must be between -10^12 and 10^12");
      }
      const FixedPoint width = std::max(*row.range, -*row.range);
      const bool downwards = row.type == 'L' || (row.type == 'E' && *row.range < 0);
      std::tie(low, high) = downwards ? std::pair(side - width, side) : std::pair(side, side + width);
    }
    constraint.min = round_up(row.sign < 0 ? -high : low);
    constraint.max = round_down(row.sign < 0 ? -low : high);
    has_whole_total_[row.number] = low == high && constraint.min == constraint.max;
  }

  /// A column is an integer if it is the only continuous one in an equality row with a whole right side.
  /// Slack columns are like that, and so is the one by which Pyomo gives a constant.
  void find_implied_integers() {
    std::vector<std::size_t> continuous(program_.rows.size());
    for (std::size_t number = 0; number < columns_.size(); ++number) {
      for (const std::uint32_t row : program_.entries[number]) {
        continuous[row] += columns_[number].integer ? 0 : 1;
      }
    }
    const auto makes_it_whole = [&](std::uint32_t row) {
      return has_whole_total_[row] && continuous[row] == 1;
    };
    for (std::size_t number = 0; number < columns_.size(); ++number) {
      ColumnRecord& record = columns_[number];
      if (record.integer || std::ranges::none_of(program_.entries[number], makes_it_whole)) continue;
      record.integer = true;
      record.max = record.max.value_or(unbounded);  // Only a declared integer is 0 or 1 by default.
    }
  }

  /// An integer column without bounds is 0 or 1, by the convention that most solvers follow.
  void finish_column(std::size_t number) {
    const ColumnRecord& record = columns_[number];
    BinaryProgram::Variable& column = program_.columns[number];
    const auto reject = [&](const char* fault) {
      throw ParseError(record.line,
                       "column " + quote(column.text) + fault +
                           "; in exact cover each column is 0 or 1, so give it a bound of type BV");
    };
    const std::int64_t max = record.max.value_or(1);
    const auto limits_it = [&](std::uint32_t row) { return program_.rows[row].max <= 1; };
    if (!record.integer) reject(" is not marked as an integer");
    if (record.min < 0 || max < 0) reject(" may be negative");
    if (max > 1 && std::ranges::none_of(program_.entries[number], limits_it)) reject(" may be more than 1");
    column.may_be_0 = record.min == 0;
    column.may_be_1 = record.min <= 1 && max >= 1;
  }

  BinaryProgram program_;
  std::string_view objective_;
  std::unordered_map<std::string_view, RowRecord> rows_;
  std::unordered_map<std::string_view, std::size_t> column_numbers_;
  std::vector<ColumnRecord> columns_;
  std::vector<bool> has_whole_total_;  ///< For each constraint, whether it allows one total, which is whole.
};

}  // namespace dlx
