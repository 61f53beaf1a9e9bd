#include "search/split.hpp"

#include <algorithm>
#include <iterator>
#include <list>
#include <map>

namespace dlx {
namespace {

/// Wider branchings than this are taken in parts, since each piece has a cost in time and memory.
constexpr std::size_t max_branches = 256;
constexpr std::size_t groups = 16;

/// Bounds the work where most branches die at once.
constexpr std::size_t branchings_for_each_piece = 4;

}  // namespace

std::vector<Subproblem> Splitter::split(const Subproblem& part, std::size_t pieces, Run& run) {
  if (!enter(part, run)) return {};
  std::list<Subproblem> parts{part};
  std::multimap<std::size_t, std::list<Subproblem>::iterator, std::greater<>> by_live_options;
  by_live_options.emplace(counters_.live_count(), parts.begin());
  for (std::size_t round = 0; parts.size() < pieces && round / branchings_for_each_piece < pieces; ++round) {
    if (parts.empty() || by_live_options.begin()->first == 0) break;
    const auto largest = by_live_options.extract(by_live_options.begin()).mapped();
    for (Piece& piece : branch(*largest, run)) {
      by_live_options.emplace(piece.live, parts.insert(largest, std::move(piece.part)));
    }
    parts.erase(largest);
  }
  return {std::make_move_iterator(parts.begin()), std::make_move_iterator(parts.end())};
}

bool Splitter::enter(const Subproblem& part, Run& run) {
  run.spend(static_cast<Cycles>(model_.uses.value_count()));
  return counters_.start(part) && counters_.propagate(unused_weights_, run);
}

std::vector<Splitter::Piece> Splitter::branch(const Subproblem& part, Run& run) {
  enter(part, run);
  const std::optional<Item> item = choose();
  std::vector<Option> options;
  std::ranges::copy_if(item ? model_.options_of[*item] : model_.usable, std::back_inserter(options),
                       [&](Option option) { return counters_.is_live(option); });
  const bool exclusive = item && model_.bounds[*item].max == 1;
  if (exclusive && options.size() > max_branches) return branch_in_groups(part, options, run);
  options.resize(std::min(options.size(), max_branches));
  return branch_singly(part, options, exclusive, run);
}

std::optional<Item> Splitter::choose() const {
  const auto best = std::ranges::min_element(counters_.items(), {}, Counters::slack_of);
  if (Counters::slack_of(*best) >= Counters::satisfied) return std::nullopt;
  return static_cast<Item>(best - counters_.items().begin());
}

/// A solution has exactly one of `options`, so each piece keeps one group of them.
std::vector<Splitter::Piece> Splitter::branch_in_groups(const Subproblem& part,
                                                        std::span<const Option> options, Run& run) {
  std::vector<Piece> pieces;
  for (std::size_t group = 0; group < groups; ++group) {
    Subproblem piece = part;
    for (std::size_t i = 0; i < options.size(); ++i) {
      if (i * groups / options.size() != group) piece.excluded.push_back(options[i]);
    }
    if (enter(piece, run)) pieces.push_back({std::move(piece), counters_.live_count()});
  }
  return pieces;
}

/// One piece for each option that can be a solution's first among `options`, and one for the solutions
/// that remain. If they are `exclusive`, a solution has exactly one.
std::vector<Splitter::Piece> Splitter::branch_singly(Subproblem rest, std::span<const Option> options,
                                                     bool exclusive, Run& run) {
  std::vector<Piece> pieces;
  for (const Option option : options) {
    if (!counters_.is_live(option)) break;  // Excluding the earlier ones has settled it.
    const Counters::Mark mark = counters_.mark();
    counters_.include(option, run);
    if (counters_.propagate(unused_weights_, run)) {
      pieces.push_back({rest, counters_.live_count()});
      pieces.back().part.forced.push_back(option);
    }
    counters_.undo(mark);
    if (exclusive) continue;
    rest.excluded.push_back(option);
    counters_.exclude(option);
    if (!counters_.propagate(unused_weights_, run)) return pieces;
  }
  if (!exclusive) pieces.push_back({std::move(rest), counters_.live_count()});
  return pieces;
}

}  // namespace dlx
