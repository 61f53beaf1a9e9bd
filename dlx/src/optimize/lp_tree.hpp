// Branch and bound on linear programs, in short steps.
#pragma once

#include <map>
#include <memory>

#include "optimize/branching.hpp"
#include "optimize/node_evaluator.hpp"

namespace dlx {

/// It solves the root's linear program, strengthens it, and then branches. It takes the open node with the
/// least bound, and dives from it while that looks promising.
class LpTree {
 public:
  LpTree(const Model& model, const Position& root, SolutionPool& pool, SearchContext& context);

  /// A lower bound on every solution that the pool would take and has not been offered.
  [[nodiscard]] Int128 bound() const;

  /// Whether the pool is final.
  [[nodiscard]] bool is_finished() const { return bound() > pool_.cutoff(); }

  /// Whether the gap is small, or branching has closed a good part of it.
  [[nodiscard]] bool is_converging() const;

  /// False once its open nodes would take too much memory.
  [[nodiscard]] bool can_step() const { return open_bytes() < 2 * best_first_bytes; }
  void step();

  /// The root's dual for each item; empty until they have converged.
  [[nodiscard]] const std::vector<double>& item_duals() const { return item_duals_; }

 private:
  /// Above this, it searches depth first, which closes nodes before it opens more.
  static constexpr std::size_t best_first_bytes = 128 << 20;

  enum class Stage { solving_root, strengthening_root, branching };

  /// A node that has been evaluated and divided.
  struct BranchedNode {
    Position position;
    LpSolver::WarmStart start;
    Brancher::Candidate candidate;
    double estimate;
  };

  struct OpenNode {
    std::shared_ptr<const BranchedNode> parent;
    bool up = false;
    Int128 bound = 0;
  };

  void solve_root(Int128& bound);
  void strengthen_root(Int128& bound);
  void explore(OpenNode& child);
  bool enter(const OpenNode& child);
  void divide(Int128 bound);
  void take_open();
  [[nodiscard]] std::size_t open_bytes() const { return open_.size() * node_bytes_; }

  SolutionPool& pool_;
  SearchContext& context_;
  NodeEvaluator evaluator_;
  Brancher brancher_;
  Stage stage_ = Stage::solving_root;
  int steps_in_stage_ = 0;
  std::vector<double> item_duals_;
  Int128 root_bound_ = 0;

  std::optional<OpenNode> current_;
  std::multimap<Int128, OpenNode> open_;
  std::size_t node_bytes_ = 0;  ///< A running mean.
};

}  // namespace dlx
