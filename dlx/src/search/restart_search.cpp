#include "search/restart_search.hpp"

#include <algorithm>
#include <optional>

namespace dlx {

RestartSearch::RestartSearch(const Model& model, const Subproblem& part, SearchContext& context)
    : model_(model),
      context_(context),
      counters_(model),
      weights_(model.items.size()),
      finished_(!counters_.start(part) || !counters_.propagate(context, &weights_)),
      probes_left_(model.usable.size()) {}

double RestartSearch::subtrees_from(std::span<const Option> path) {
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

void RestartSearch::advance(const Report& report) {
  const Ticks work = context_.measure([&] { search_until_restart(report); });
  probe(context_.spent() + work / 2);
}

void RestartSearch::search_until_restart(const Report& report) {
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

void RestartSearch::decide(bool greedy) {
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
Option RestartSearch::pick(Item item, bool greedy) {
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
  context_.spend(2 * static_cast<Ticks>(model_.options_of[item].size()) + 30 * Ticks{counters_.slack(item)});
  return *best;
}

/// Undoes decisions, and excludes their options, until propagation meets no dead end.
void RestartSearch::backtrack() {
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

/// Failed-literal probing: tries options at the root, in turn, and excludes those that fail at once. Failure
/// weights can miss a small contradiction for ever, if each run meets it through an item that does not expose
/// it.
void RestartSearch::probe(Ticks until) {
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

}  // namespace dlx
