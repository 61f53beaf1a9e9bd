#include "optimize/linear_program.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace dlx {

void LinearProgram::load(const NodeState& node, const Model& model, SearchContext& context) {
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

void LagrangianBound::load(const LinearProgram& program) {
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

void LagrangianBound::update_bound(std::span<const double> duals, SearchContext& context) {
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

LagrangianBound::Fixed LagrangianBound::gap_to(Int128 cutoff) const {
  return static_cast<Fixed>(std::min<Int128>(fixed(cutoff) - total_, std::numeric_limits<Fixed>::max()));
}

}  // namespace dlx
