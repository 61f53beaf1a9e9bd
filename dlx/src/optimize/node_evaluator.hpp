// Bounds one node at a time by its linear program, and fixes the options that the bound decides.
#pragma once

#include "optimize/lp_solver.hpp"
#include "optimize/solution_pool.hpp"

namespace dlx {

class NodeEvaluator {
 public:
  /// When to stop improving the duals.
  struct Precision {
    int rounds;       ///< The most rounds of sweeps.
    double residual;  ///< The largest residual of any constraint.
    double error;     ///< Between the bound and the estimate, as a share of the gap to the cutoff.
  };
  static constexpr Precision fine{12, 0.05, 0.01};
  static constexpr Precision rough{8, 0.15, 0.2};

  NodeEvaluator(const Model& model, SolutionPool& pool, SearchContext& context)
      : model_(model),
        pool_(pool),
        context_(context),
        rows_(model),
        lp_solver_(model, LpSolver::Multipliers::updated) {}

  /// Returns false if it plainly has no solution.
  bool enter_root(const Position& root);

  /// Begins a node, which the caller then sets up as a child of the node that saved `start`.
  NodeState& enter(const LpSolver::WarmStart& start);

  /// Raises `bound`, and offers the pool the solutions that it meets. Returns false if the node can be
  /// pruned, because it holds no other solution that the pool would take. Otherwise the node has a live
  /// option.
  bool evaluate(Int128& bound, Precision precision);

  // The rest is for a node that `evaluate` has not pruned.

  [[nodiscard]] bool has_converged(Precision precision) const;

  /// Removes blocking options and adds clique cuts. If it returns true, the node must be evaluated again.
  bool strengthen();

  /// The node, without the options that its bound rules out.
  [[nodiscard]] Position reduced_position() const;

  [[nodiscard]] double estimate() const { return static_cast<double>(chosen_cost_) + lp_solver_.estimate(); }
  [[nodiscard]] const LpSolver::WarmStart& start() const { return start_; }
  [[nodiscard]] const NodeState& node() const { return node_; }
  [[nodiscard]] const LinearProgram& program() const { return program_; }
  LpSolver& lp_solver() { return lp_solver_; }

 private:
  bool load();
  bool update_bound(Int128& bound);
  [[nodiscard]] std::size_t count_decided() const;
  bool fix_decided();
  void offer_rounded();

  const Model& model_;
  SolutionPool& pool_;
  SearchContext& context_;
  Rows rows_;
  NodeState node_{model_, rows_};
  NodeState rounded_{model_, rows_};
  LinearProgram program_;
  LagrangianBound lagrangian_;
  LpSolver lp_solver_;
  LpSolver::WarmStart start_;
  Int128 chosen_cost_ = 0;  ///< The cost of the node's chosen options.
};

}  // namespace dlx
