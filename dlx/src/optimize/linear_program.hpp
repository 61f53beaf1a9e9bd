// The linear program of one node, and the exact lower bound that follows from its duals.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <span>
#include <vector>

#include "optimize/node_state.hpp"
#include "util/int128.hpp"

namespace dlx {

using Column = std::uint32_t;
using Constraint = std::uint32_t;

/// Give each column a primal value from 0 to its upper bound, so that the values in each constraint add up to
/// its right side, at the least cost. A constraint is a row that binds, and its right side is the row's room.
/// The first columns are the live options. The rest are slack variables, for the rows that need not be
/// filled.
struct LinearProgram {
  /// `node` must have counted its live options, and no row may need more options than it has.
  void load(const NodeState& node, const Model& model, SearchContext& context) {
    constexpr Constraint none = std::numeric_limits<Constraint>::max();
    std::vector<Constraint> constraint_of(node.rows().size(), none);
    rows.clear();
    right_sides.clear();
    for (Row row = 0; row < constraint_of.size(); ++row) {
      if (!node.binds(row)) continue;
      constraint_of[row] = static_cast<Constraint>(rows.size());
      rows.push_back(row);
      right_sides.push_back(node.room(row));
    }

    options = node.position().live;
    entries.clear();
    costs.clear();
    for (const Option option : options) {
      for (const Row row : node.rows().of(option)) {
        if (constraint_of[row] != none) entries.add(constraint_of[row]);
      }
      entries.end_row();
      costs.push_back(model.costs[option]);
    }
    upper_bounds.assign(options.size(), 1);
    for (Constraint constraint = 0; constraint < rows.size(); ++constraint) {
      const std::uint32_t slack = right_sides[constraint] - node.need(rows[constraint]);
      if (slack == 0) continue;
      entries.add(constraint);
      entries.end_row();
      costs.push_back(0);
      upper_bounds.push_back(slack);
    }
    context.spend(2 * pass_ticks());
  }

  [[nodiscard]] std::size_t column_count() const { return entries.size(); }

  /// The work of one pass over every column.
  [[nodiscard]] Ticks pass_ticks() const {
    return static_cast<Ticks>(2 * entries.value_count() + 10 * entries.size());
  }

  std::vector<Row> rows;  ///< Of each constraint.
  std::vector<std::uint32_t> right_sides;

  std::vector<Option> options;  ///< Of the first columns.
  Table<Constraint> entries;    ///< Of each column.
  std::vector<Cost> costs;
  std::vector<std::uint32_t> upper_bounds;
};

/// A lower bound that is exact, however inaccurate the duals are. A column's reduced cost is its cost minus
/// the duals of its constraints. Every solution costs the sum of dual * right side, plus the sum of reduced
/// cost * primal value. So it costs at least the first sum, plus each negative reduced cost times its
/// column's upper bound.
///
/// That holds for any duals, so they are rounded to fixed point. After that nothing is rounded, except that a
/// cost too large for the fixed point is rounded down.
class LagrangianBound {
 public:
  using Fixed = std::int64_t;

  /// The program must outlive the calls that follow.
  void load(const LinearProgram& program) {
    constexpr int cost_bits = 48;  // Leaves room for duals far above any cost.
    constexpr int max_places = 24;
    program_ = &program;
    Cost all_bits = 0;
    std::size_t longest = 1;
    for (Column column = 0; column < program.column_count(); ++column) {
      all_bits |= program.costs[column];
      longest = std::max(longest, program.entries[column].size());
    }
    shift_ = std::min(cost_bits - static_cast<int>(std::bit_width(all_bits)), max_places);
    unit_ = std::ldexp(1.0, -shift_);
    max_dual_ = 0x1p61 / static_cast<double>(longest);
    costs_.clear();
    for (const Cost cost : program.costs) costs_.push_back(static_cast<Fixed>(fixed(cost)));
    duals_.resize(program.rows.size());
    reduced_costs_.resize(program.column_count());
  }

  void update_bound(std::span<const double> duals, SearchContext& context) {
    const LinearProgram& program = *program_;
    const double scale = 1 / unit_;
    Int128 total = 0;
    for (std::size_t constraint = 0; constraint < duals.size(); ++constraint) {
      const double dual = duals[constraint] * scale;
      duals_[constraint] = std::abs(dual) <= max_dual_ ? static_cast<Fixed>(dual) : 0;
      total += Int128{duals_[constraint]} * program.right_sides[constraint];
    }
    const Fixed* const fixed_duals = duals_.data();
    for (Column column = 0; column < reduced_costs_.size(); ++column) {
      Fixed reduced_cost = costs_[column];
      for (const Constraint constraint : program.entries[column]) reduced_cost -= fixed_duals[constraint];
      reduced_costs_[column] = reduced_cost;
      total += Int128{std::min<Fixed>(reduced_cost, 0)} * program.upper_bounds[column];
    }
    total_ = total;
    context.spend(program.pass_ticks());
  }

  /// No solution of the program costs less.
  [[nodiscard]] Int128 bound() const { return whole(total_); }
  [[nodiscard]] double rough_bound() const { return static_cast<double>(total_) * unit_; }

  /// The gap between `cutoff` and the bound, which must not exceed it. A solution that costs at most `cutoff`
  /// has no option whose reduced cost is above the gap, and has every option whose reduced cost is below
  /// minus the gap.
  [[nodiscard]] Fixed gap_to(Int128 cutoff) const {
    return static_cast<Fixed>(std::min<Int128>(fixed(cutoff) - total_, std::numeric_limits<Fixed>::max()));
  }

  [[nodiscard]] std::span<const Fixed> reduced_costs() const { return reduced_costs_; }
  [[nodiscard]] double unit() const { return unit_; }  ///< The cost that 1 stands for in the fixed point.

 private:
  [[nodiscard]] Int128 fixed(Int128 cost) const { return shift_ >= 0 ? cost << shift_ : cost >> -shift_; }
  [[nodiscard]] Int128 whole(Int128 amount) const {
    return shift_ >= 0 ? -(-amount >> shift_) : amount << -shift_;
  }

  const LinearProgram* program_ = nullptr;
  int shift_ = 0;  ///< The binary places of the fixed point.
  double unit_ = 1;
  double max_dual_ = 0;  ///< Keeps every reduced cost within 64 bits.
  std::vector<Fixed> costs_;
  std::vector<Fixed> duals_;
  std::vector<Fixed> reduced_costs_;
  Int128 total_ = 0;
};

}  // namespace dlx
