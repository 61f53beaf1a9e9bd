#include "optimize/lp_solver.hpp"

#include <algorithm>
#include <cmath>

namespace dlx {
namespace {

// With a penalty between these, no number overflows.
constexpr double min_penalty = 1e-6;
constexpr double max_penalty = 1e24;

}  // namespace

void LpSolver::load(const LinearProgram& program, const WarmStart& start) {
  program_ = &program;
  penalty_ = std::clamp(start.penalty, min_penalty, max_penalty);
  for (const auto& [option, primal] : start.primals) primal_of_[option] = primal;
  primals_.clear();
  for (const Option option : program.options) primals_.push_back(primal_of_[option]);
  for (const auto& [option, primal] : start.primals) primal_of_[option] = 0;

  std::vector<double>& residuals = now_.duals;
  residuals.assign(program.right_sides.begin(), program.right_sides.end());
  for (Column column = 0; column < program.column_count(); ++column) {
    if (column == primals_.size()) {
      primals_.push_back(
          std::clamp<double>(residuals[program.entries[column][0]], 0, program.upper_bounds[column]));
    }
    if (primals_[column] == 0) continue;
    for (const Constraint constraint : program.entries[column]) residuals[constraint] -= primals_[column];
  }
  now_.multipliers.clear();
  for (const Row row : program.rows) {
    now_.multipliers.push_back(row < start.duals.size() ? start.duals[row] : 0);
  }
  for (std::size_t i = 0; i < residuals.size(); ++i) {
    now_.duals[i] = now_.multipliers[i] + penalty_ * residuals[i];
  }
}

void LpSolver::save(WarmStart& start) const {
  const LinearProgram& program = *program_;
  start.duals.assign(program.rows.empty() ? 0 : program.rows.back() + 1, 0);
  for (std::size_t i = 0; i < program.rows.size(); ++i) start.duals[program.rows[i]] = now_.multipliers[i];
  start.primals.clear();
  for (Column column = 0; column < program.options.size(); ++column) {
    if (primals_[column] > 0) start.primals.emplace_back(program.options[column], primals_[column]);
  }
  start.penalty = penalty_;
}

void LpSolver::choose_working_set(const LagrangianBound& lagrangian, SearchContext& context) {
  const LinearProgram& program = *program_;
  constexpr double small_residual = 0.6;
  const auto reduced_costs = lagrangian.reduced_costs();
  const auto within =
      static_cast<LagrangianBound::Fixed>(std::min(small_residual * penalty_ / lagrangian.unit(), 0x1p62));
  // Over-relaxation speeds up least squares, but would make updated multipliers oscillate.
  const double over_relaxation = multipliers_ == Multipliers::zero ? 1.4 : 1;
  now_.working.clear();
  for (Column column = 0; column < reduced_costs.size(); ++column) {
    if (reduced_costs[column] > within && primals_[column] == 0) continue;
    const auto entries = program.entries[column];
    const auto length = static_cast<std::uint32_t>(entries.size());
    now_.working.push_back({entries.data(), length, column, static_cast<double>(program.costs[column]),
                            primals_[column], static_cast<double>(program.upper_bounds[column]),
                            over_relaxation / (penalty_ * std::max(length, 1U))});
  }
  // In a fixed order, above all the regular one of a generated file, sweeps can cycle for ever. std::shuffle
  // would give different orders in different standard libraries.
  for (std::size_t left = now_.working.size(); left > 1; --left) {
    std::swap(now_.working[left - 1], now_.working[random_() % left]);
  }
  context.spend(static_cast<Ticks>(3 * reduced_costs.size() + 40 * now_.working.size()));
}

inline void LpSolver::shift(State& state, const Variable& variable, double change) const {
  double* const duals = state.duals.data();
  const double decrease = penalty_ * change;
  for (const Constraint constraint : std::span(variable.entries, variable.length)) {
    duals[constraint] -= decrease;
  }
}

void LpSolver::sweep(State& state, SearchContext& context) const {
  double* const duals = state.duals.data();
  std::size_t entries = 0;
  for (Variable& variable : state.working) {
    double reduced_cost = variable.cost;
    for (const Constraint constraint : std::span(variable.entries, variable.length)) {
      reduced_cost -= duals[constraint];
    }
    entries += variable.length;
    if (reduced_cost >= 0 && variable.primal == 0) continue;
    const double primal =
        std::min(std::max(variable.primal - reduced_cost * variable.step_size, 0.0), variable.upper_bound);
    shift(state, variable, primal - std::exchange(variable.primal, primal));
  }
  context.spend(static_cast<Ticks>(2 * entries + 10 * state.working.size() + state.multipliers.size()));
  if (multipliers_ == Multipliers::zero) return;
  double* const multipliers = state.multipliers.data();
  for (std::size_t i = 0; i < state.multipliers.size(); ++i) {
    const double step = duals[i] - multipliers[i];
    multipliers[i] += step;
    duals[i] += step;
  }
}

void LpSolver::sweep(int times, SearchContext& context) {
  for (int i = 0; i < times; ++i) sweep(now_, context);
  for (const Variable& variable : now_.working) primals_[variable.column] = variable.primal;
}

double LpSolver::estimate_with_fixed(const FixedValue& fixed_value, int sweeps, SearchContext& context) {
  strong_branch_state_ = now_;
  strong_branch_state_.working.clear();
  double fixed_cost = 0;
  for (const Variable& variable : now_.working) {
    const std::optional<double> primal =
        variable.column < program_->options.size() ? fixed_value(variable.column) : std::nullopt;
    if (!primal) {
      strong_branch_state_.working.push_back(variable);
      continue;
    }
    shift(strong_branch_state_, variable, *primal - variable.primal);
    fixed_cost += *primal * variable.cost;
  }
  for (int i = 0; i < sweeps; ++i) sweep(strong_branch_state_, context);
  return fixed_cost + objective(strong_branch_state_);
}

void LpSolver::adapt_penalty() {
  const double residual = max_residual();
  const double factor = residual > 0.1 ? 1.5 : residual < 0.04 ? 0.6 : 1;
  if (penalty_ * factor < min_penalty || penalty_ * factor > max_penalty) return;
  penalty_ *= factor;
  for (std::size_t i = 0; i < now_.duals.size(); ++i) {
    now_.duals[i] = now_.multipliers[i] + factor * (now_.duals[i] - now_.multipliers[i]);
  }
}

double LpSolver::objective(const State& state) const {
  double sum = 0;
  for (std::size_t i = 0; i < state.duals.size(); ++i) {
    sum += state.duals[i] * (state.duals[i] - state.multipliers[i]);
  }
  sum /= penalty_;
  for (const Variable& variable : state.working) sum += variable.cost * variable.primal;
  return sum;
}

double LpSolver::max_residual() const {
  double worst = 0;
  for (std::size_t i = 0; i < now_.duals.size(); ++i) {
    worst = std::max(worst, std::abs(now_.duals[i] - now_.multipliers[i]));
  }
  return worst / penalty_;
}

}  // namespace dlx
