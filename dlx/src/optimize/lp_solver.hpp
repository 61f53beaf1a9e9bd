// Solves a node's linear program roughly and quickly, in floating point. No result depends on its accuracy:
// its duals only feed a LagrangianBound, and its primal values only suggest where to branch.
#pragma once

#include <functional>
#include <optional>
#include <random>
#include <span>
#include <utility>
#include <vector>

#include "optimize/linear_program.hpp"

namespace dlx {

/// The augmented Lagrangian method, by coordinate descent. A constraint's residual is its right side minus
/// its columns' primal values, and its dual is its multiplier plus the penalty times that residual.
///
/// A sweep sets each column in turn to the value at which its reduced cost is 0, within its bounds, and then
/// sets the multipliers to the duals. At a fixed point all residuals are 0, and both primal values and duals
/// are optimal. Sweeps visit only a working set: the columns that are in use, or nearly so.
class LpSolver {
 public:
  using FixedValue = std::function<std::optional<double>(Column)>;

  /// The state of the iteration on one program, for a similar program to start from.
  struct WarmStart {
    std::vector<double> duals;  ///< Of each row.
    std::vector<std::pair<Option, double>> primals;
    double penalty = 1;
  };

  /// If the multipliers stay at 0 and there are no costs, it minimises the sum of the squared residuals, and
  /// the duals are the residuals.
  enum class Multipliers { updated, zero };

  LpSolver(const Model& model, Multipliers multipliers)
      : multipliers_(multipliers), primal_of_(model.uses.size()) {}

  /// The program must outlive the calls that follow.
  void load(const LinearProgram& program, const WarmStart& start);
  void save(WarmStart& start) const;

  /// The working set is the columns in use, and those whose reduced cost a small residual would cancel.
  void choose_working_set(const LagrangianBound& lagrangian, SearchContext& context);
  void sweep(int times, SearchContext& context);

  /// A high penalty moves the duals quickly, and a low one moves the primal values. This favours whichever
  /// lags.
  void adapt_penalty();

  /// Estimates the least cost if each option of the working set had the value that `fixed_value(column)`
  /// gives, where it gives one. It leaves the current solution alone.
  double estimate_with_fixed(const FixedValue& fixed_value, int sweeps, SearchContext& context);

  [[nodiscard]] double estimate() const { return objective(now_); }
  [[nodiscard]] double max_residual() const;
  [[nodiscard]] std::span<const double> duals() const { return now_.duals; }
  [[nodiscard]] std::span<const double> primals() const { return primals_; }

 private:
  struct Variable {
    const Constraint* entries;
    std::uint32_t length;
    Column column;
    double cost;
    double primal;
    double upper_bound;
    double step_size;  ///< The change of the primal value for each unit of reduced cost.
  };

  struct State {
    std::vector<double> multipliers;
    std::vector<double> duals;  ///< Each is its multiplier + penalty * residual.
    std::vector<Variable> working;
  };

  void shift(State& state, const Variable& variable, double change) const;
  void sweep(State& state, SearchContext& context) const;
  [[nodiscard]] double objective(const State& state) const;

  Multipliers multipliers_;
  const LinearProgram* program_ = nullptr;
  double penalty_ = 1;
  State now_;
  State strong_branch_state_;
  std::minstd_rand random_;
  std::vector<double> primals_;
  std::vector<double> primal_of_;  ///< For each option; all 0 between calls.
};

}  // namespace dlx
