// Bounds one node at a time by its linear program, and fixes the options that the bound decides.
#pragma once

#include "optimize/lp_solver.hpp"
#include "optimize/solution_pool.hpp"

namespace dlx {

/// A node that its linear program has not pruned, with all that its children start from.
struct EvaluatedNode {
  Position position{};  ///< Without the options that its bound rules out.
  LpSolver::WarmStart start{};
  Int128 bound = 0;
  double estimate = 0;  ///< Of the program's least cost.
};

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

  /// The same for a child of `parent`, which chooses each of `wanted` that is live and fits, and has none of
  /// `unwanted`. Returns nothing if the child can be pruned.
  std::optional<EvaluatedNode> evaluate_child(const EvaluatedNode& parent, std::span<const Option> wanted,
                                              std::span<const Option> unwanted, Precision precision);

  // The rest is for a node that `evaluate` has not pruned.

  [[nodiscard]] bool has_converged(Precision precision) const;

  /// Whether the estimate has hardly risen since `parent`.
  [[nodiscard]] bool is_level_with(const EvaluatedNode& parent) const;

  /// Removes blocking options and adds clique cuts. If it returns true, the node must be evaluated again.
  bool strengthen();

  [[nodiscard]] EvaluatedNode snapshot(Int128 bound) const;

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
