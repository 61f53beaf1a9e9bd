// Strengthens a node's linear program: it removes options that block an item, and adds clique cuts.
#pragma once

#include <algorithm>
#include <numeric>
#include <set>
#include <tuple>

#include "optimize/linear_program.hpp"
#include "util/bits.hpp"

namespace dlx {

class BlockerSearch {
 public:
  BlockerSearch(const NodeState& node, SearchContext& context)
      : node_(node), rows_(node.rows()), context_(context), filled_by_(rows_.size()) {
    users_.group(rows_.size(), [&](auto put) {
      for (const Option option : node.position().live) {
        for (const Row row : rows_.of(option)) put(row, option);
      }
    });
    context.spend(8 * static_cast<Ticks>(users_.value_count()));
  }

  /// The options that conflict with every option of `item`, with repeats. The view is valid until the next
  /// call.
  std::span<const Option> blockers_of(Item item) {
    const std::span<const Option> options = users_[item];
    candidates_.clear();
    for (const Row row :
         rows_.of(std::ranges::min(options, {}, [&](Option option) { return conflicts_of(option); }))) {
      if (row != item && node_.room(row) == 1) {
        candidates_.insert(candidates_.end(), users_[row].begin(), users_[row].end());
      }
    }
    for (std::size_t first = 0; first < options.size(); first += word_bits) {
      keep_conflicting(options.subspan(first, std::min(word_bits, options.size() - first)), item);
    }
    return candidates_;
  }

 private:
  [[nodiscard]] std::size_t conflicts_of(Option option) const {
    std::size_t conflicts = 0;
    for (const Row row : rows_.of(option)) conflicts += node_.size(row);
    return conflicts;
  }

  /// Keeps the candidates that conflict with all of these options, and do not cover `item` themselves.
  void keep_conflicting(std::span<const Option> options, Item item) {
    Word all = 0;
    for (std::size_t place = 0; place < options.size(); ++place) {
      all |= bit_of(place);
      for (const Row row : rows_.of(options[place])) {
        filled_by_[row] |= node_.room(row) == 1 ? bit_of(place) : 0;
      }
    }
    context_.spend(40 * static_cast<Ticks>(options.size() + candidates_.size()));
    std::erase_if(candidates_, [&](Option candidate) {
      Word conflicts = 0;
      for (const Row row : rows_.of(candidate)) conflicts |= filled_by_[row];
      return conflicts != all || std::ranges::count(rows_.of(candidate), item) != 0;
    });
    for (const Option option : options) {
      for (const Row row : rows_.of(option)) filled_by_[row] = 0;
    }
  }

  const NodeState& node_;
  const Rows& rows_;
  SearchContext& context_;
  Table<Option> users_;
  std::vector<Word> filled_by_;  ///< For each row, a bit for each of the current options that would fill it.
  std::vector<Option> candidates_;
};

/// For each of some options, the set of those that it conflicts with, by their indexes in the list.
class ConflictGraph {
 public:
  ConflictGraph(const Model& model, std::span<const Option> options, SearchContext& context)
      : width_(words_for(options.size())), sets_(options.size() * width_) {
    Table<std::pair<std::uint32_t, Colour>> users;
    users.group(model.items.size(), [&](auto put) {
      for (std::uint32_t place = 0; place < options.size(); ++place) {
        for (const auto [item, colour] : model.uses[options[place]]) put(item, {place, colour});
      }
    });
    for (Item item = 0; item < users.size(); ++item) {
      if (model.bounds[item].max > 1) continue;
      for (const auto& [place, colour] : users[item]) {
        for (const auto& [other, other_colour] : users[item]) {
          const bool agree = place == other || (colour != no_colour && colour == other_colour);
          if (!agree) insert(&sets_[place * width_], other);
        }
      }
      context.spend(static_cast<Ticks>(3 * users[item].size() * users[item].size()));
    }
  }

  /// Starts from `seed`, and keeps adding the earliest option that conflicts with all so far. Sorted.
  [[nodiscard]] std::vector<std::uint32_t> grow_clique(std::uint32_t seed) const {
    std::vector<std::uint32_t> clique{seed};
    std::vector<Word> open(&sets_[seed * width_], &sets_[seed * width_] + width_);
    for (std::size_t w = 0; w < width_; ++w) {
      while (open[w] != 0) {
        clique.push_back(lowest(open[w], w));
        for (std::size_t i = w; i < width_; ++i) open[i] &= sets_[clique.back() * width_ + i];
      }
    }
    std::ranges::sort(clique);
    return clique;
  }

 private:
  std::size_t width_;
  std::vector<Word> sets_;
};

/// Marks the live options that conflict with every live option of an item that needs one. They are in no
/// solution. `node` must have been propagated.
inline std::vector<bool> find_blockers(const Model& model, const NodeState& node, SearchContext& context) {
  constexpr std::size_t most_options = 2 * word_bits;  // With more, a blocker is rare and slow to find.
  BlockerSearch search(node, context);
  std::vector<bool> blockers(model.uses.size());
  for (Item item = 0; item < model.items.size(); ++item) {
    if (node.need(item) == 0 || node.size(item) > most_options) continue;
    for (const Option option : search.blockers_of(item)) blockers[option] = true;
  }
  return blockers;
}

/// Sets of mutually conflicting options whose primal values add up to clearly more than 1. A solution has at
/// most one option of each, so they are valid cuts at every node.
inline Table<Option> violated_cliques(const Model& model, const LinearProgram& program,
                                      std::span<const double> primals,
                                      std::span<const LagrangianBound::Fixed> reduced_costs,
                                      SearchContext& context) {
  constexpr std::size_t most_considered = 2048;
  constexpr double violation_threshold = 1.05;

  // The options in use come first, since they make a cut violated. Then come those that might replace them.
  std::vector<Column> columns(program.options.size());
  std::iota(columns.begin(), columns.end(), 0);
  const auto in_use = static_cast<std::size_t>(
      std::ranges::count_if(columns, [&](Column column) { return primals[column] > 0; }));
  const std::size_t considered = std::min({columns.size(), 12 * in_use, most_considered});
  std::ranges::partial_sort(columns, columns.begin() + static_cast<std::ptrdiff_t>(considered), {},
                            [&](Column i) { return std::tuple(-primals[i], reduced_costs[i], i); });
  std::vector<Option> options(considered);
  for (std::size_t i = 0; i < considered; ++i) options[i] = program.options[columns[i]];
  context.spend(static_cast<Ticks>(10 * columns.size() + 2000 * in_use));

  const ConflictGraph graph(model, options, context);
  std::set<std::vector<std::uint32_t>> seen;
  Table<Option> cliques;
  for (std::uint32_t seed = 0; seed < std::min(in_use, considered); ++seed) {
    const std::vector<std::uint32_t> clique = graph.grow_clique(seed);
    double load = 0;
    for (const std::uint32_t place : clique) load += primals[columns[place]];
    if (load < violation_threshold || !seen.insert(clique).second) continue;
    for (const std::uint32_t place : clique) cliques.add(options[place]);
    cliques.end_row();
  }
  return cliques;
}

}  // namespace dlx
