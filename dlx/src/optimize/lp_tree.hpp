// Branch and bound on linear programs, in short steps.
#pragma once

#include <map>
#include <memory>

#include "optimize/branching.hpp"
#include "optimize/node_evaluator.hpp"

namespace dlx {

/// It prices the root, tightens it, and then branches. It takes the open node with the least
/// bound, and dives from it while that looks promising.
class BoundTree {
 public:
  BoundTree(const Model& model, const Position& root, Shortlist& shortlist, Run& run);

  /// No solution that the shortlist would take, and has not been offered, costs less.
  [[nodiscard]] Wide bound() const;

  /// Whether the shortlist is final.
  [[nodiscard]] bool is_finished() const { return bound() > shortlist_.allowed(); }

  /// Whether the gap is small, or branching has closed a good part of it.
  [[nodiscard]] bool is_closing_in() const;

  /// False once its open nodes would take too much memory.
  [[nodiscard]] bool can_step() const { return open_bytes() < 2 * roomy_bytes; }
  void step();

  /// The root's price for each item; empty until they have settled.
  [[nodiscard]] const std::vector<double>& item_prices() const { return item_prices_; }

 private:
  /// Beyond this, it closes nodes before it opens more.
  static constexpr std::size_t roomy_bytes = 128 << 20;

  enum class Stage { pricing, tightening, branching };

  /// A node that has been evaluated and divided.
  struct Fork {
    Position position;
    Relaxation::Start start;
    Brancher::Choice choice;
    double estimate;
  };

  struct Branch {
    std::shared_ptr<const Fork> fork;
    bool answer = false;
    Wide bound = 0;
  };

  void price_root(Wide& bound);
  void tighten_root(Wide& bound);
  void explore(Branch& branch);
  bool enter(const Branch& branch);
  void divide(Wide bound);
  void take_open();
  [[nodiscard]] std::size_t open_bytes() const { return open_.size() * fork_bytes_; }

  Shortlist& shortlist_;
  Run& run_;
  Evaluator evaluator_;
  Brancher brancher_;
  Stage stage_ = Stage::pricing;
  int steps_in_stage_ = 0;
  std::vector<double> item_prices_;
  Wide root_bound_ = 0;

  std::optional<Branch> current_;
  std::multimap<Wide, Branch> open_;
  std::size_t fork_bytes_ = 0;  ///< A running mean.
};

}  // namespace dlx
