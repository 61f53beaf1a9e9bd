// A search that keeps starting again, so that no early mistake holds it for long.
#pragma once

#include <functional>
#include <random>
#include <vector>

#include "engines/sparse/counters.hpp"

namespace dlx {

/// Each dive branches two ways, on an option and then on its absence, until it has met its quota of dead
/// ends. The quotas follow Luby, Sinclair and Zuckerman (1993), so they grow without bound and some dive
/// finishes. The weights, and the options that are ruled out at the root, pass from dive to dive.
class Scout {
 public:
  /// Takes a solution's options in any order, and returns whether it earns the dive a fresh quota.
  /// Dives may report the same solution.
  using Report = std::function<bool(std::span<const Option>)>;

  Scout(const Model& model, const Subproblem& part, Run& run);
  static Cycles cycles_to_start(const Model& model) {
    return 10 * static_cast<Cycles>(model.uses.value_count());
  }

  /// Makes one more dive, and spends about half as much on probing.
  void advance(const Report& report);

  /// Whether every solution has been reported.
  [[nodiscard]] bool finished() const { return finished_; }

  /// Knuth's estimate of how many subtrees like the one below `path` a plain search has yet to finish.
  double subtrees_from(std::span<const Option> path);

 private:
  struct Decision {
    Counters::Mark mark;
    Item first_open;
    Option option;
  };

  void dive(const Report& report);
  void decide(bool greedy);
  [[nodiscard]] Option pick(Item item, bool greedy);
  void backtrack();
  void probe(Cycles until);
  [[nodiscard]] std::int32_t slack(Item item) const { return Counters::slack_of(counters_.items()[item]); }

  const Model& model_;
  Run& run_;
  Counters counters_;
  Weights weights_;
  std::minstd_rand random_;
  std::vector<Decision> path_;
  Item first_open_ = 0;  ///< No item before it has a need.
  bool finished_;

  std::uint64_t dives_ = 0;
  std::uint64_t dead_ends_ = 0;

  std::size_t next_probe_ = 0;  ///< A place in the model's usable options.
  std::size_t probes_left_;     ///< Until every option has passed since the root last changed.
};

}  // namespace dlx
