// The one way in which a problem is divided, for threads, shards and checkpoints.
#pragma once

#include <algorithm>
#include <iterator>
#include <list>
#include <map>
#include <vector>

#include "engines/sparse/counters.hpp"

namespace dlx {

/// Repeatedly takes the subproblem with the most live options, and branches on its first item with the fewest
/// branches. The result depends on nothing that a search learns, and on no clock.
class Splitter {
 public:
  Splitter(const Model& model, SearchContext& context) : model_(model), context_(context), counters_(model) {}

  /// Subproblems that plainly have no solution are left out. The rest are in depth-first order.
  std::vector<Subproblem> split(const Subproblem& part, std::size_t pieces) {
    if (!enter(part)) return {};
    std::list<Subproblem> parts{part};
    std::multimap<std::size_t, std::list<Subproblem>::iterator, std::greater<>> by_live_options;
    by_live_options.emplace(counters_.live_count(), parts.begin());
    for (std::size_t round = 0; parts.size() < pieces && round / branchings_for_each_piece < pieces;
         ++round) {
      if (parts.empty() || by_live_options.begin()->first == 0) break;
      const auto largest = by_live_options.extract(by_live_options.begin()).mapped();
      for (Child& child : branch(*largest)) {
        by_live_options.emplace(child.live, parts.insert(largest, std::move(child.part)));
      }
      parts.erase(largest);
    }
    return {std::make_move_iterator(parts.begin()), std::make_move_iterator(parts.end())};
  }

 private:
  /// A wider branching is divided into groups of options, since each subproblem costs time and memory.
  static constexpr std::size_t max_branches = 256;
  static constexpr std::size_t groups = 16;

  /// Bounds the work where most branches fail at once.
  static constexpr std::size_t branchings_for_each_piece = 4;

  struct Child {
    Subproblem part;
    std::size_t live;
  };

  std::vector<Child> branch(const Subproblem& part) {
    enter(part);
    const auto least = std::ranges::min_element(counters_.items(), {}, Counters::slack_of);
    const auto item = static_cast<Item>(least - counters_.items().begin());
    const bool needs_option = counters_.slack(item) < Counters::satisfied;
    std::vector<Option> options;
    std::ranges::copy_if(needs_option ? model_.options_of[item] : model_.usable, std::back_inserter(options),
                         [&](Option option) { return counters_.is_live(option); });
    const bool exclusive = needs_option && model_.bounds[item].max == 1;
    if (exclusive && options.size() > max_branches) return branch_in_groups(part, options);
    options.resize(std::min(options.size(), max_branches));
    return branch_singly(part, options, exclusive);
  }

  /// A solution has exactly one of `options`, so each child keeps one group of them and excludes the rest.
  std::vector<Child> branch_in_groups(const Subproblem& part, std::span<const Option> options) {
    std::vector<Child> children;
    for (std::size_t group = 0; group < groups; ++group) {
      Subproblem child = part;
      for (std::size_t i = 0; i < options.size(); ++i) {
        if (i * groups / options.size() != group) child.excluded.push_back(options[i]);
      }
      if (enter(child)) children.push_back({std::move(child), counters_.live_count()});
    }
    return children;
  }

  /// One child for each option that can be a solution's first among `options`, and one for the solutions that
  /// have none of them. If the options are `exclusive`, a solution has exactly one.
  std::vector<Child> branch_singly(Subproblem rest, std::span<const Option> options, bool exclusive) {
    std::vector<Child> children;
    for (const Option option : options) {
      if (!counters_.is_live(option)) break;  // Excluding the earlier options has decided this one.
      const Counters::Mark mark = counters_.mark();
      counters_.include(option, context_);
      if (counters_.propagate(context_)) {
        children.push_back({rest, counters_.live_count()});
        children.back().part.forced.push_back(option);
      }
      counters_.undo(mark);
      if (exclusive) continue;
      rest.excluded.push_back(option);
      counters_.exclude(option);
      if (!counters_.propagate(context_)) return children;
    }
    if (!exclusive) children.push_back({std::move(rest), counters_.live_count()});
    return children;
  }

  bool enter(const Subproblem& part) {
    context_.spend(static_cast<Ticks>(model_.uses.value_count()));
    return counters_.start(part) && counters_.propagate(context_);
  }

  const Model& model_;
  SearchContext& context_;
  Counters counters_;
};

}  // namespace dlx
