#include "formats/binary_program.hpp"

#include <algorithm>
#include <limits>

#include "util/message.hpp"

namespace dlx {
namespace {

constexpr Int128 max_cost = std::numeric_limits<Cost>::max();

class ProgramConverter {
 public:
  explicit ProgramConverter(BinaryProgram program)
      : program_(std::move(program)), sizes_(program_.rows.size()) {}

  ParsedProblem convert() {
    rule_out_columns();
    shorten_printed_doubles();
    try {
      scale_costs();
      shift_costs();
    } catch (const ParseError& error) {
      costs_.assign(column_count(), 0);
      offset_ = 0;
      throw CostError(error, build());
    }
    return build();
  }

 private:
  ParsedProblem build() {
    add_rows();
    add_columns();
    ParsedProblem parsed{builder_.build(), {}, std::move(program_.warnings)};
    parsed.added_items = parsed.problem.item_count() - program_.rows.size();
    parsed.added_options = parsed.problem.option_count() - column_count();
    for (auto& column : program_.columns) parsed.option_lines.push_back(std::move(column.text));
    parsed.option_lines.resize(parsed.problem.option_count());
    parsed.objective = [offset = offset_, places = places_, sign = sign()](const Count& cost) {
      return decimal_text(sign * (to_int128(cost) + offset), static_cast<std::size_t>(places));
    };
    return parsed;
  }

  [[nodiscard]] int sign() const { return program_.maximise ? -1 : 1; }
  [[nodiscard]] std::size_t column_count() const { return program_.columns.size(); }
  [[nodiscard]] bool is_unsatisfiable(std::uint32_t row) const {
    return program_.rows[row].max < std::max<std::int64_t>(program_.rows[row].min, 0);
  }

  /// An item must allow at least one option, so a row that allows none fixes its columns at 0 instead.
  void rule_out_columns() {
    const auto is_closed = [&](std::uint32_t row) {
      return program_.rows[row].max == 0 || is_unsatisfiable(row);
    };
    for (std::size_t column = 0; column < column_count(); ++column) {
      bool& may_be_1 = program_.columns[column].may_be_1;
      may_be_1 = may_be_1 && std::ranges::none_of(program_.entries[column], is_closed);
      for (const std::uint32_t row : program_.entries[column]) sizes_[row] += may_be_1 ? 1 : 0;
    }
  }

  /// Some programs print each double to 17 digits or so, and 0.1 as 0.10000000000000001. If all the fractions
  /// were printed that way, each is replaced by the shortest decimal for its double. That keeps their order.
  void shorten_printed_doubles() {
    std::vector<Decimal*> fractions{&program_.constant};
    for (auto& column : program_.columns) fractions.push_back(&column.cost);
    std::erase_if(fractions, [](const Decimal* cost) { return cost->places() == 0; });
    int precision = 0;
    for (const Decimal* cost : fractions) precision = std::max(precision, cost->precision());
    if (precision <= std::numeric_limits<double>::digits10) return;
    const auto is_printed = [&](const Decimal* cost) { return cost->as_double(precision) == *cost; };
    if (!std::ranges::all_of(fractions, is_printed)) return;
    for (Decimal* cost : fractions) *cost = cost->as_double();
  }

  [[noreturn]] void refuse_cost(std::size_t line) const {
    throw ParseError(line, places_ == 0
                               ? "this cost does not fit in 64 bits; scale the costs down"
                               : "this cost does not fit in 64 bits with the " + std::to_string(places_) +
                                     " decimal places of line " + std::to_string(line_of_places_) +
                                     "; round the costs to fewer places");
  }

  void scale_costs() {
    places_ = program_.constant.places();
    line_of_places_ = program_.constant_line;
    for (const auto& column : program_.columns) {
      if (column.cost.places() > places_) line_of_places_ = column.line;
      places_ = std::max(places_, column.cost.places());
    }
    const auto scale = [&](Decimal cost, std::size_t line) {
      const std::optional<Int128> whole = cost.digits == 0 ? 0 : cost.scaled(places_, max_cost);
      if (!whole) refuse_cost(line);
      return sign() * *whole;
    };
    offset_ = scale(program_.constant, program_.constant_line);
    for (const auto& column : program_.columns) costs_.push_back(scale(column.cost, column.line));
  }

  /// Every solution has the same number of an equality row's columns, so adding one amount to all their costs
  /// changes no ranking. That raises negative costs to 0, where a column has such a row.
  void shift_costs() {
    std::vector<Int128> shifts(program_.rows.size());
    const auto shifted = [&](std::size_t column) {
      Int128 cost = costs_[column];
      for (const std::uint32_t row : program_.entries[column]) cost += shifts[row];
      return cost;
    };
    const auto is_exact = [&](std::uint32_t row) {
      return program_.rows[row].min == program_.rows[row].max && program_.rows[row].min <= sizes_[row];
    };
    for (std::size_t column = 0; column < column_count(); ++column) {
      if (costs_[column] >= 0 || !program_.columns[column].may_be_1) continue;
      const auto row = std::ranges::find_if(program_.entries[column], is_exact);
      if (row == program_.entries[column].end()) continue;
      const Int128 shift = std::max<Int128>(-shifted(column), 0);
      shifts[*row] += shift;
      offset_ -= shift * program_.rows[*row].min;
    }
    for (std::size_t column = 0; column < column_count(); ++column) {
      costs_[column] = program_.columns[column].may_be_1 ? shifted(column) : 0;
      if (costs_[column] > max_cost) refuse_cost(program_.columns[column].line);
    }
  }

  /// A row of at most one is a secondary item, unless that would leave a column without a primary one.
  [[nodiscard]] std::vector<bool> primary_rows() const {
    std::vector<bool> primary(program_.rows.size());
    for (std::size_t row = 0; row < primary.size(); ++row) {
      primary[row] = program_.rows[row].min > 0 || program_.rows[row].max > 1 || program_.rows[row].max < 0;
    }
    for (std::size_t column = 0; column < column_count(); ++column) {
      const auto rows = program_.entries[column];
      if (rows.empty() || std::ranges::any_of(rows, [&](std::uint32_t row) { return primary[row]; })) {
        continue;
      }
      primary[rows.front()] = true;
    }
    return primary;
  }

  void add_rows() {
    const std::vector<bool> primary = primary_rows();
    for (std::uint32_t row = 0; row < primary.size(); ++row) {
      const auto& [name, line, min, max] = program_.rows[row];
      const auto cut = [&](std::int64_t bound, std::int64_t least) {
        return static_cast<std::uint32_t>(std::clamp(bound, least, sizes_[row] + 1));
      };
      const Multiplicity multiplicity =
          is_unsatisfiable(row) ? Multiplicity{} : Multiplicity{cut(min, 0), cut(max, 1)};
      if (multiplicity.min > sizes_[row]) {
        program_.warnings.push_back(
            {line, "no choice of columns can satisfy row " + quote(name) + ", so there is no solution"});
      }
      primary[row] ? builder_.add_primary(name, multiplicity) : builder_.add_secondary(name);
    }
  }

  /// A column gets an item of its own if it must be 1, is in no row, or still has a negative cost. In the
  /// last case the negative cost goes into the offset, and an added option, which stands for 0, cancels it.
  void add_columns() {
    std::vector<std::pair<Item, Cost>> complements;
    std::vector<Use> uses;
    for (std::size_t index = 0; index < column_count(); ++index) {
      const BinaryProgram::Variable& column = program_.columns[index];
      const Int128 cost = costs_[index];
      uses.assign(program_.entries[index].begin(), program_.entries[index].end());
      if (!column.may_be_0 || cost < 0) {
        // A proof may mention this item. Its name is too long for a row's name with a space, so it is unique.
        uses.emplace_back(builder_.add_primary(column.may_be_0 ? "" : "fixed column " + column.text));
      } else if (uses.empty()) {
        uses.emplace_back(builder_.add_primary({}, {0, 1}));
      }
      if (cost < 0 && column.may_be_0) complements.emplace_back(uses.back().item, static_cast<Cost>(-cost));
      offset_ += std::min<Int128>(cost, 0);
      if (!column.may_be_1) uses.clear();
      builder_.add_option(std::span<const Use>(uses), static_cast<Cost>(std::max<Int128>(cost, 0)));
    }
    for (const auto& [item, cost] : complements) builder_.add_option({item}, cost);
  }

  BinaryProgram program_;
  std::vector<std::int64_t> sizes_;  ///< Of each row, in columns that may be 1.

  // The objective is sign() * (a solution's `costs_` + `offset_`) / 10^`places_`.
  std::vector<Int128> costs_;
  Int128 offset_ = 0;
  int places_ = 0;
  std::size_t line_of_places_ = 1;

  ProblemBuilder builder_;
};

}  // namespace

ParsedProblem to_problem(BinaryProgram program) { return ProgramConverter(std::move(program)).convert(); }

}  // namespace dlx
