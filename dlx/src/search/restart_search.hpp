// A randomised search that keeps restarting, so that no early mistake holds it for long.
#pragma once

#include <algorithm>
#include <optional>
#include <random>
#include <vector>

#include "engines/sparse/counters.hpp"
#include "search/restart_policy.hpp"

namespace dlx {

/// It suits dense problems with many solutions, where learned clauses are too long to help. It branches two
/// ways: it takes an option, and then excludes it. The runs between restarts grow without bound, so some run
/// finishes. The failure weights, and the options that are excluded at the root, are kept across restarts.
class RestartSearch {
 public:
  /// `root` must have been propagated.
  RestartSearch(const Counters& root, SearchContext& context)
      : model_(root.model()), context_(context), counters_(root), weights_(model_.items.size()) {
    policy_.begin_run();
  }

  /// Searches until a solution or a dead end. A solution's options are in no order, and different runs may
  /// return the same one.
  std::optional<Solution> step() {
    if (policy_.is_due()) restart();
    do {
      if (counters_.live_count() == 0) {
        Solution solution(counters_.chosen().begin(), counters_.chosen().end());
        backtrack();
        return solution;
      }
      decide();
    } while (counters_.propagate(context_, &weights_));
    backtrack();
    return std::nullopt;
  }

  /// Whether every solution has been returned.
  [[nodiscard]] bool finished() const { return finished_; }

 private:
  struct Decision {
    Counters::Mark mark;
    Item first_open;
    Option option;
  };

  void restart() {
    policy_.begin_run();
    greedy_ = random_() % 2 == 0;
    if (path_.empty()) return;
    counters_.undo(path_.front().mark);
    first_open_ = path_.front().first_open;
    path_.clear();
  }

  void decide() {
    ++context_.statistics.guesses;
    context_.spend(100 + static_cast<Ticks>(std::min(model_.items.size(), max_items_scanned)));
    Option option = 0;
    if (counters_.mark().unmet == 0) {
      // The multiplicities leave room for more options, and a solution may have each or not.
      option = *std::ranges::find_if(model_.usable, [&](Option other) { return counters_.is_live(other); });
      context_.spend(static_cast<Ticks>(model_.usable.size()));
    } else {
      while (counters_.slack(first_open_) >= Counters::satisfied) ++first_open_;
      option = pick(choose_item(counters_, weights_, first_open_, max_items_scanned));
    }
    path_.push_back({counters_.mark(), first_open_, option});
    counters_.include(option, context_);
  }

  /// A greedy run prefers an option whose items have few other options, with a little noise. That suits Latin
  /// squares but misleads packings, so the other runs choose purely at random.
  [[nodiscard]] Option pick(Item item) {
    constexpr std::uint32_t noise = 1024;
    std::optional<Option> best;
    double best_score = 0;
    for (const Option option : model_.options_of[item]) {
      if (!counters_.is_live(option)) continue;
      auto score = static_cast<double>(8 * noise + random_() % noise);
      if (greedy_) {
        for (const Item other : model_.required_items[option]) {
          score *= counters_.slack(other) % Counters::satisfied + 1;
        }
      }
      if (best && score >= best_score) continue;
      best = option;
      best_score = score;
    }
    context_.spend(2 * static_cast<Ticks>(model_.options_of[item].size()) +
                   30 * Ticks{counters_.slack(item)});
    return *best;
  }

  /// Undoes decisions, and excludes their options, until propagation meets no dead end.
  void backtrack() {
    do {
      policy_.count_dead_end();
      finished_ = path_.empty();
      if (finished_) return;
      const Decision decision = path_.back();
      path_.pop_back();
      counters_.undo(decision.mark);
      first_open_ = decision.first_open;
      counters_.exclude(decision.option);
    } while (!counters_.propagate(context_, &weights_));
  }

  const Model& model_;
  SearchContext& context_;
  Counters counters_;
  FailureWeights weights_;
  RestartPolicy policy_{RestartPolicy::Schedule::luby, 64};
  std::minstd_rand random_;
  std::vector<Decision> path_;
  Item first_open_ = 0;  ///< No item before it needs an option.
  bool greedy_ = true;   ///< In this run.
  bool finished_ = false;
};

}  // namespace dlx
