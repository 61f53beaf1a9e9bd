// A randomised search that keeps restarting, so that no early mistake holds it for long.
#pragma once

#include <algorithm>
#include <functional>
#include <optional>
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

  RestartSearch(const Model& model, const Subproblem& part, SearchContext& context)
      : model_(model),
        context_(context),
        counters_(model),
        weights_(model.items.size()),
        finished_(!counters_.start(part) || !counters_.propagate(context, &weights_)),
        probes_left_(model.usable.size()) {}

  static Ticks ticks_to_start(const Model& model) {
    return 10 * static_cast<Ticks>(model.uses.value_count());
  }

  /// Searches until the next restart, and then spends about half as much work on probing.
  void advance(const Report& report) {
    const Ticks work = context_.measure([&] { search_until_restart(report); });
    probe(context_.spent() + work / 2);
  }

  /// Whether every solution has been reported.
  [[nodiscard]] bool finished() const { return finished_; }

  /// Knuth's estimate of how many subtrees like the one below `path` a depth-first search has yet to finish.
  double subtrees_from(std::span<const Option> path) {
    if (finished_) return 1;
    const Counters::Mark root = counters_.mark();
    double subtrees = 1;
    for (const Option option : path) {
      if (!counters_.is_live(option) || model_.required_items[option].empty()) continue;
      const Item item = std::ranges::min(model_.required_items[option], {},
                                         [&](Item other) { return counters_.slack(other); });
      const auto siblings = model_.options_of[item];
      subtrees *= static_cast<double>(std::count_if(std::ranges::find(siblings, option), siblings.end(),
                                                    [&](Option other) { return counters_.is_live(other); }));
      counters_.include(option, context_);
      if (!counters_.propagate(context_, &weights_)) break;
    }
    counters_.undo(root);
    return subtrees;
  }

 private:
  struct Decision {
    Counters::Mark mark;
    Item first_open;
    Option option;
  };

  void search_until_restart(const Report& report) {
    policy_.begin_run();
    const bool greedy = random_() % 2 == 0;
    while (!policy_.is_due() && !finished_) {
      if (counters_.live_count() == 0) {
        if (report(counters_.chosen())) policy_.postpone();
        backtrack();
      } else {
        decide(greedy);
        if (!counters_.propagate(context_, &weights_)) backtrack();
      }
    }
    if (path_.empty()) return;
    counters_.undo(path_.front().mark);
    first_open_ = path_.front().first_open;
    path_.clear();
  }

  void decide(bool greedy) {
    ++context_.statistics.guesses;
    context_.spend(100 + static_cast<Ticks>(std::min(model_.items.size(), max_items_scanned)));
    Option option = 0;
    if (counters_.mark().unmet == 0) {
      // The multiplicities leave room for more options, and a solution may have each or not.
      option = *std::ranges::find_if(model_.usable, [&](Option other) { return counters_.is_live(other); });
      context_.spend(static_cast<Ticks>(model_.usable.size()));
    } else {
      while (counters_.slack(first_open_) >= Counters::satisfied) ++first_open_;
      option = pick(choose_item(counters_, weights_, first_open_, max_items_scanned), greedy);
    }
    path_.push_back({counters_.mark(), first_open_, option});
    counters_.include(option, context_);
  }

  /// A greedy run prefers an option whose items have few other options, with a little noise. That suits Latin
  /// squares but misleads packings, so the other runs choose purely at random.
  [[nodiscard]] Option pick(Item item, bool greedy) {
    constexpr std::uint32_t noise = 1024;
    std::optional<Option> best;
    double best_score = 0;
    for (const Option option : model_.options_of[item]) {
      if (!counters_.is_live(option)) continue;
      auto score = static_cast<double>(8 * noise + random_() % noise);
      if (greedy) {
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
      if (path_.empty()) probes_left_ = model_.usable.size();
    } while (!counters_.propagate(context_, &weights_));
  }

  /// Failed-literal probing: tries options at the root, in turn, and excludes those that fail at once.
  /// Failure weights can miss a small contradiction for ever, if each run meets it through an item that does
  /// not expose it.
  void probe(Ticks until) {
    while (probes_left_ > 0 && !finished_ && context_.spent() < until) {
      --probes_left_;
      const Option option = model_.usable[next_probe_++ % model_.usable.size()];
      if (!counters_.is_live(option)) continue;
      path_.push_back({counters_.mark(), first_open_, option});
      counters_.include(option, context_);
      if (counters_.propagate(context_, &weights_)) {
        counters_.undo(path_.back().mark);
        path_.pop_back();
      } else {
        backtrack();
      }
    }
  }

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
