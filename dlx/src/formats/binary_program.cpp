#include "formats/binary_program.hpp"

#include <algorithm>
#include <limits>

#include "model/model.hpp"
#include "util/message.hpp"

namespace dlx {
namespace {

constexpr Int128 max_cost = std::numeric_limits<Cost>::max();

void take_rows_from_source(const Model& model, BinaryProgram& program) {
  for (const auto& [primary, times, name] : model.items) {
    program.rows.push_back({name, 1, times.min, times.max});
  }
  for (auto& column : program.columns) column.may_be_1 = false;
  for (const Option option : model.usable) program.columns[option].may_be_1 = true;
  for (Option option = 0; option < model.uses.size(); ++option) {
    for (const Use use : model.uses[option]) program.entries.add(use.item);
    program.entries.end_row();
  }
}

/// Each row becomes a primary item, so that no choice of the converter hides a symmetry.
Problem problem_as_stated(const BinaryProgram& program) {
  constexpr std::int64_t most = Multiplicity::unlimited;
  ProblemBuilder builder;
  for (const auto& [name, line, min, max] : program.rows) {
    const auto cut = [&](std::int64_t bound) {
      return static_cast<std::uint32_t>(std::clamp(bound, {}, most));
    };
    builder.add_primary(
        name, max < cut(min) ? Multiplicity{Multiplicity::unlimited} : Multiplicity{cut(min), cut(max)});
  }
  for (std::size_t index = 0; index < program.columns.size(); ++index) {
    const BinaryProgram::Variable& column = program.columns[index];
    std::vector<Use> uses(program.entries[index].begin(), program.entries[index].end());
    if (!column.may_be_0) uses.emplace_back(builder.add_primary(column.text + "=1"));
    if (!column.may_be_1) uses.emplace_back(builder.add_primary(column.text + "=0", {0}));
    if (uses.empty()) uses.emplace_back(builder.add_primary({}, {0, 1}));
    builder.add_option(std::span<const Use>(uses));
  }
  return builder.build();
}

std::pair<Problem, Objective> as_stated(const BinaryProgram& program) {
  Objective objective{{}, program.constant.text(), program.maximise};
  for (const auto& column : program.columns) objective.costs.push_back(column.cost.text());
  return {program.source ? *program.source : problem_as_stated(program), std::move(objective)};
}

class ProgramConverter {
 public:
  explicit ProgramConverter(BinaryProgram program)
      : shared_(std::make_shared<BinaryProgram>(std::move(program))), sizes_(program_.rows.size()) {}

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
    if (program_.source) {
      definition_.items = Model::of(*program_.source).items;
      definition_.colour_names = Model::of(*program_.source).colour_names;
    } else {
      add_rows();
    }
    add_columns();
    ParsedProblem parsed{Model::problem_of(std::move(definition_)), {}, std::move(program_.warnings)};
    parsed.has_labels = program_.has_labels;
    parsed.unconverted = [program = shared_] { return as_stated(*program); };
    parsed.added_items = parsed.problem.item_count() - program_.rows.size();
    parsed.added_options = parsed.problem.option_count() - column_count();
    for (const auto& column : program_.columns) parsed.option_lines.push_back(column.text);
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

  /// A row that allows no column fixes its columns at 0.
  void rule_out_columns() {
    const auto is_closed = [&](std::uint32_t row) {
      return program_.rows[row].max == 0 || is_unsatisfiable(row);
    };
    for (std::size_t column = 0; column < column_count(); ++column) {
      is_open_.push_back(program_.columns[column].may_be_1 &&
                         std::ranges::none_of(program_.entries[column], is_closed));
      for (const std::uint32_t row : program_.entries[column]) sizes_[row] += is_open_.back() ? 1 : 0;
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
                                     " decimal places of " + program_.line_word + ' ' +
                                     std::to_string(line_of_places_) + "; round the costs to fewer places");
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
      if (costs_[column] >= 0 || !is_open_[column]) continue;
      const auto row = std::ranges::find_if(program_.entries[column], is_exact);
      if (row == program_.entries[column].end()) continue;
      const Int128 shift = std::max<Int128>(-shifted(column), 0);
      shifts[*row] += shift;
      offset_ -= shift * program_.rows[*row].min;
    }
    for (std::size_t column = 0; column < column_count(); ++column) {
      costs_[column] = is_open_[column] ? shifted(column) : 0;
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
      definition_.items.push_back({primary[row], primary[row] ? multiplicity : Multiplicity{0, 1}, name});
    }
  }

  /// A column gets an item of its own if it must be 1, is in no row, or still has a negative cost. In the
  /// last case the negative cost goes into the offset, and an added option, which stands for 0, cancels it.
  void add_columns() {
    std::vector<std::pair<Item, Cost>> complements;
    std::vector<Use> uses;
    const auto add_option = [&](Int128 cost) {
      for (const Use use : uses) definition_.uses.add(use);
      definition_.uses.end_row();
      definition_.costs.push_back(static_cast<Cost>(cost));
    };
    for (Option index = 0; index < column_count(); ++index) {
      const BinaryProgram::Variable& column = program_.columns[index];
      const Int128 cost = costs_[index];
      uses.assign(program_.entries[index].begin(), program_.entries[index].end());
      if (program_.source) std::ranges::copy(program_.source->uses(index), uses.begin());
      if (!column.may_be_0 || cost < 0) {
        uses.emplace_back(definition_.add_item({}));
        if (!column.may_be_0) definition_.items.back().name = column.text + "=1";  // A proof may mention it.
      } else if (uses.empty()) {
        uses.emplace_back(definition_.add_item({0, 1}));
      }
      if (cost < 0 && column.may_be_0) complements.emplace_back(uses.back().item, static_cast<Cost>(-cost));
      offset_ += std::min<Int128>(cost, 0);
      if (!is_open_[index]) uses.clear();
      add_option(std::max<Int128>(cost, 0));
    }
    for (const auto& [item, cost] : complements) {
      uses = {item};
      add_option(cost);
    }
  }

  std::shared_ptr<BinaryProgram> shared_;
  BinaryProgram& program_ = *shared_;
  std::vector<bool> is_open_;        ///< Whether each column may be 1.
  std::vector<std::int64_t> sizes_;  ///< Of each row, in such columns.

  // The objective is sign() * (a solution's `costs_` + `offset_`) / 10^`places_`.
  std::vector<Int128> costs_;
  Int128 offset_ = 0;
  int places_ = 0;
  std::size_t line_of_places_ = 1;

  Definition definition_;
};

}  // namespace

ParsedProblem to_problem(BinaryProgram program) {
  if (program.source) take_rows_from_source(Model::of(*program.source), program);
  return ProgramConverter(std::move(program)).convert();
}

ParsedProblem with_objective(const Problem& problem, const Objective& objective) {
  const std::size_t options = problem.option_count();
  if (!objective.costs.empty() && objective.costs.size() != options) {
    refuse("there are ", options, " options but ", objective.costs.size(), " costs");
  }
  BinaryProgram program;
  for (Option option = 0; option < options; ++option) {
    const std::string cost =
        objective.costs.empty() ? std::to_string(problem.cost(option)) : objective.costs[option];
    program.columns.push_back({{}, option, Decimal::parse(cost)});
  }
  program.constant = Decimal::parse(objective.constant);
  program.maximise = objective.maximize;
  program.source = problem;
  program.line_word = "option";
  return to_problem(std::move(program));
}

}  // namespace dlx
