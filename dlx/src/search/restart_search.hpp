// A randomised search that keeps restarting, so that no early mistake holds it for long.
#pragma once

#include <functional>
#include <random>
#include <vector>

#include "engines/sparse/counters.hpp"
#include "search/restart_policy.hpp"

namespace dlx {

/// It branches two ways: it takes an option, and then excludes it. The runs between restarts grow without
/// bound, so some run finishes. The failure weights, and the options that are excluded at the root, are kept
/// across restarts.
class RestartSearch {
 public:
  /// Receives a solution's options in any order, and returns whether to postpone the next restart. Different
  /// runs may report the same solution.
  using Report = std::function<bool(std::span<const Option>)>;

  RestartSearch(const Model& model, const Subproblem& part, SearchContext& context);
  static Ticks ticks_to_start(const Model& model) {
    return 10 * static_cast<Ticks>(model.uses.value_count());
  }

  /// Searches until the next restart, and then spends about half as much work on probing.
  void advance(const Report& report);

  /// Whether every solution has been reported.
  [[nodiscard]] bool finished() const { return finished_; }

  /// Knuth's estimate of how many subtrees like the one below `path` a depth-first search has yet to finish.
  double subtrees_from(std::span<const Option> path);

 private:
  struct Decision {
    Counters::Mark mark;
    Item first_open;
    Option option;
  };

  void search_until_restart(const Report& report);
  void decide(bool greedy);
  [[nodiscard]] Option pick(Item item, bool greedy);
  void backtrack();
  void probe(Ticks until);

  const Model& model_;
  SearchContext& context_;
  Counters counters_;
  FailureWeights weights_;
  std::minstd_rand random_;
  std::vector<Decision> path_;
  Item first_open_ = 0;  ///< No item before it needs an option.
  bool finished_;

  RestartPolicy policy_{RestartPolicy::Schedule::luby, 64};

  std::size_t next_probe_ = 0;  ///< An index into the model's usable options.
  std::size_t probes_left_;     ///< Until every option has been probed since the root last changed.
};

}  // namespace dlx
