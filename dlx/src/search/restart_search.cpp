#include "search/restart_search.hpp"

#include <algorithm>
#include <bit>
#include <optional>

#include "engines/sparse/choice.hpp"

namespace dlx {
namespace {

constexpr std::uint64_t shortest_dive = 64;  // In dead ends.

/// 1, 1, 2, 1, 1, 2, 4, 1, ... for `index` from 1.
std::uint64_t luby(std::uint64_t index) {
  while (!std::has_single_bit(index + 1)) index -= std::bit_floor(index) - 1;
  return (index + 1) / 2;
}

}  // namespace

Scout::Scout(const Model& model, const Subproblem& part, Run& run)
    : model_(model),
      run_(run),
      counters_(model),
      weights_(model.items.size()),
      finished_(!counters_.start(part) || !counters_.propagate(weights_, run)),
      probes_left_(model.usable.size()) {}

double Scout::subtrees_from(std::span<const Option> path) {
  if (finished_) return 1;
  const Counters::Mark root = counters_.mark();
  double subtrees = 1;
  for (const Option option : path) {
    if (!counters_.is_live(option) || model_.demands[option].empty()) continue;
    const Item item = std::ranges::min(model_.demands[option], {}, [&](Item other) { return slack(other); });
    const auto siblings = model_.options_of[item];
    subtrees *= static_cast<double>(std::count_if(std::ranges::find(siblings, option), siblings.end(),
                                                  [&](Option other) { return counters_.is_live(other); }));
    counters_.include(option, run_);
    if (!counters_.propagate(weights_, run_)) break;
  }
  counters_.undo(root);
  return subtrees;
}

void Scout::advance(const Report& report) {
  const Cycles started = run_.spent();
  dive(report);
  probe(run_.spent() + (run_.spent() - started) / 2);
}

void Scout::dive(const Report& report) {
  const std::uint64_t quota = shortest_dive * luby(++dives_);
  const bool greedy = random_() % 2 == 0;
  for (std::uint64_t last = dead_ends_ + quota; dead_ends_ < last && !finished_;) {
    if (counters_.live_count() == 0) {
      if (report(counters_.chosen())) last = dead_ends_ + quota;
      backtrack();
    } else {
      decide(greedy);
      if (!counters_.propagate(weights_, run_)) backtrack();
    }
  }
  if (path_.empty()) return;
  counters_.undo(path_.front().mark);
  first_open_ = path_.front().first_open;
  path_.clear();
}

void Scout::decide(bool greedy) {
  ++run_.statistics.guesses;
  run_.spend(100 + static_cast<Cycles>(std::min(model_.items.size(), widest_horizon)));
  Option option = 0;
  if (counters_.mark().unmet == 0) {
    // The multiplicities leave room for more options, and a solution may have each or not.
    option = *std::ranges::find_if(model_.usable, [&](Option other) { return counters_.is_live(other); });
    run_.spend(static_cast<Cycles>(model_.usable.size()));
  } else {
    while (slack(first_open_) >= Counters::satisfied) ++first_open_;
    option = pick(choose_item(counters_, weights_, first_open_, widest_horizon), greedy);
  }
  path_.push_back({counters_.mark(), first_open_, option});
  counters_.include(option, run_);
}

/// A greedy dive prefers an option whose items have few others, and is only nudged by chance. That suits
/// Latin squares but misleads packings, so the other dives leave it all to chance.
Option Scout::pick(Item item, bool greedy) {
  constexpr std::uint32_t noise = 1024;
  std::optional<Option> best;
  double fewest = 0;
  for (const Option option : model_.options_of[item]) {
    if (!counters_.is_live(option)) continue;
    auto rivals = static_cast<double>(8 * noise + random_() % noise);
    if (greedy) {
      for (const Item other : model_.demands[option]) rivals *= slack(other) % Counters::satisfied + 1;
    }
    if (best && rivals >= fewest) continue;
    best = option;
    fewest = rivals;
  }
  run_.spend(2 * static_cast<Cycles>(model_.options_of[item].size()) + 30 * Cycles{slack(item)});
  return *best;
}

/// Takes back decisions, and rules their options out, until that leads to no dead end.
void Scout::backtrack() {
  do {
    ++dead_ends_;
    finished_ = path_.empty();
    if (finished_) return;
    const Decision decision = path_.back();
    path_.pop_back();
    counters_.undo(decision.mark);
    first_open_ = decision.first_open;
    counters_.exclude(decision.option);
    if (path_.empty()) probes_left_ = model_.usable.size();
  } while (!counters_.propagate(weights_, run_));
}

/// Tries options at the root, in turn, and rules out those that fail at once. Weights can miss a small
/// contradiction for ever, if each dive meets it by another item than the one that would expose it.
void Scout::probe(Cycles until) {
  while (probes_left_ > 0 && !finished_ && run_.spent() < until) {
    --probes_left_;
    const Option option = model_.usable[next_probe_++ % model_.usable.size()];
    if (!counters_.is_live(option)) continue;
    path_.push_back({counters_.mark(), first_open_, option});
    counters_.include(option, run_);
    if (counters_.propagate(weights_, run_)) {
      counters_.undo(path_.back().mark);
      path_.pop_back();
    } else {
      backtrack();
    }
  }
}

}  // namespace dlx
