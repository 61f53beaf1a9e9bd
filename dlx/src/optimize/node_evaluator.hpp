// Bounds one node at a time by its linear program, and settles what the bound decides.
#pragma once

#include "optimize/lp_solver.hpp"
#include "optimize/solution_pool.hpp"

namespace dlx {

class Evaluator {
 public:
  /// When to stop improving the prices.
  struct Precision {
    int rounds;        ///< At the latest.
    double shortfall;  ///< Of any equation.
    double doubt;      ///< Between bound and estimate, as a share of what is at stake.
  };
  static constexpr Precision fine{12, 0.05, 0.01};
  static constexpr Precision rough{8, 0.15, 0.2};

  Evaluator(const Model& model, Shortlist& shortlist, Run& run)
      : model_(model),
        shortlist_(shortlist),
        run_(run),
        rows_(model),
        relaxation_(model, Relaxation::Anchors::follow) {}

  /// Returns false if it plainly has no solution.
  bool enter_root(const Position& root);

  /// The caller makes the result a child of the node that left `start`.
  Remainder& enter(const Relaxation::Start& start);

  /// Raises `bound`, and offers the shortlist the solutions that it meets. Returns false if the node holds no
  /// other that the list would take. Otherwise the node has a live option, and may be evaluated further.
  bool evaluate(Wide& bound, Precision precision);

  // The rest is for a node that `evaluate` has left standing.

  [[nodiscard]] bool has_converged(Precision precision) const;

  /// Drops blockers and adds cliques. Returns whether it found any, and the node must be evaluated again.
  bool tighten();

  /// The node, without the options that its bound rules out.
  [[nodiscard]] Position survivors() const;

  [[nodiscard]] double estimate() const { return static_cast<double>(paid_) + relaxation_.estimate(); }
  [[nodiscard]] const Relaxation::Start& start() const { return start_; }
  [[nodiscard]] const Remainder& node() const { return node_; }
  [[nodiscard]] const Program& program() const { return program_; }
  Relaxation& relaxation() { return relaxation_; }

 private:
  bool load();
  bool appraise(Wide& bound);
  [[nodiscard]] std::size_t count_decided() const;
  bool fix_decided();
  void offer_rounded();

  const Model& model_;
  Shortlist& shortlist_;
  Run& run_;
  Rows rows_;
  Remainder node_{model_, rows_};
  Remainder rounded_{model_, rows_};
  Program program_;
  Appraisal appraisal_;
  Relaxation relaxation_;
  Relaxation::Start start_;
  Wide paid_ = 0;  ///< For the node's chosen options.
};

}  // namespace dlx
