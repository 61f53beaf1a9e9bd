// The linear program of one node, and the exact lower bound that follows from its duals.
#pragma once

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
  void load(const NodeState& node, const Model& model, SearchContext& context);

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
  void load(const LinearProgram& program);
  void update_bound(std::span<const double> duals, SearchContext& context);

  /// No solution of the program costs less.
  [[nodiscard]] Int128 bound() const { return whole(total_); }
  [[nodiscard]] double rough_bound() const { return static_cast<double>(total_) * unit_; }

  /// The gap between `cutoff` and the bound, which must not exceed it. A solution that costs at most `cutoff`
  /// has no option whose reduced cost is above the gap, and has every option whose reduced cost is below
  /// minus the gap.
  [[nodiscard]] Fixed gap_to(Int128 cutoff) const;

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
