// Strengthens a node's linear program: it removes options that block an item, and adds clique cuts.
#pragma once

#include <algorithm>
#include <numeric>
#include <set>
#include <tuple>

#include "optimize/linear_program.hpp"
#include "util/bits.hpp"

namespace dlx {

/// Marks the live options that conflict with every live option of an item that needs one. They are in no
/// solution. `node` must have been propagated.
inline std::vector<bool> find_blockers(const Model& model, const NodeState& node, SearchContext& context) {
  constexpr std::size_t most_options = 2 * word_bits;  // With more, a blocker is rare and slow to find.
  const Rows& rows = node.rows();
  Table<Option> users;
  users.group(rows.size(), [&](auto put) {
    for (const Option option : node.position().live) {
      for (const Row row : rows.of(option)) put(row, option);
    }
  });
  context.spend(8 * static_cast<Ticks>(users.value_count()));
  const auto count_conflicts = [&](Option option) {
    std::size_t conflicts = 0;
    for (const Row row : rows.of(option)) conflicts += node.size(row);
    return conflicts;
  };

  std::vector<bool> blockers(model.uses.size());
  std::vector<Word> filled_by(
      rows.size());  // For each row, a bit for each option at hand that would fill it.
  for (Item item = 0; item < model.items.size(); ++item) {
    if (node.need(item) == 0 || node.size(item) > most_options) continue;
    const std::span<const Option> options = users[item];
    std::vector<Option> candidates;
    for (const Row row : rows.of(std::ranges::min(options, {}, count_conflicts))) {
      if (row == item || node.room(row) != 1) continue;
      candidates.insert(candidates.end(), users[row].begin(), users[row].end());
    }

    // Keep the candidates that conflict with a word of options at a time, and do not cover the item
    // themselves.
    for (std::size_t first = 0; first < options.size(); first += word_bits) {
      const std::span<const Option> some =
          options.subspan(first, std::min(word_bits, options.size() - first));
      for (std::size_t place = 0; place < some.size(); ++place) {
        for (const Row row : rows.of(some[place])) filled_by[row] |= node.room(row) == 1 ? bit_of(place) : 0;
      }
      context.spend(40 * static_cast<Ticks>(some.size() + candidates.size()));
      const Word all = ~Word{0} >> (word_bits - some.size());
      std::erase_if(candidates, [&](Option candidate) {
        Word conflicts = 0;
        for (const Row row : rows.of(candidate)) conflicts |= filled_by[row];
        return conflicts != all || std::ranges::count(rows.of(candidate), item) != 0;
      });
      for (const Option option : some) {
        for (const Row row : rows.of(option)) filled_by[row] = 0;
      }
    }
    for (const Option option : candidates) blockers[option] = true;
  }
  return blockers;
}

/// For each of some options, the set of those that it conflicts with, by their indexes in the list.
using ConflictGraph = std::vector<std::vector<Word>>;

inline ConflictGraph conflict_graph(const Model& model, std::span<const Option> options,
                                    SearchContext& context) {
  Table<std::pair<std::uint32_t, Colour>> users;
  users.group(model.items.size(), [&](auto put) {
    for (std::uint32_t place = 0; place < options.size(); ++place) {
      for (const auto [item, colour] : model.uses[options[place]]) put(item, {place, colour});
    }
  });
  ConflictGraph graph(options.size(), std::vector<Word>(words_for(options.size())));
  for (Item item = 0; item < users.size(); ++item) {
    if (model.bounds[item].max > 1) continue;
    for (const auto& [place, colour] : users[item]) {
      for (const auto& [other, other_colour] : users[item]) {
        if (place != other && (colour == no_colour || colour != other_colour)) {
          insert(graph[place].data(), other);
        }
      }
    }
    context.spend(static_cast<Ticks>(3 * users[item].size() * users[item].size()));
  }
  return graph;
}

/// Starts from `seed`, and keeps adding the earliest option that conflicts with all so far. Sorted.
inline std::vector<std::uint32_t> grow_clique(const ConflictGraph& graph, std::uint32_t seed) {
  std::vector<std::uint32_t> clique{seed};
  std::vector<Word> open = graph[seed];
  for (std::size_t w = 0; w < open.size(); ++w) {
    while (open[w] != 0) {
      const std::vector<Word>& conflicts = graph[clique.emplace_back(lowest(open[w], w))];
      for (std::size_t i = w; i < open.size(); ++i) open[i] &= conflicts[i];
    }
  }
  std::ranges::sort(clique);
  return clique;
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

  const ConflictGraph graph = conflict_graph(model, options, context);
  std::set<std::vector<std::uint32_t>> seen;
  Table<Option> cliques;
  for (std::uint32_t seed = 0; seed < std::min(in_use, considered); ++seed) {
    const std::vector<std::uint32_t> clique = grow_clique(graph, seed);
    double load = 0;
    for (const std::uint32_t place : clique) load += primals[columns[place]];
    if (load < violation_threshold || !seen.insert(clique).second) continue;
    for (const std::uint32_t place : clique) cliques.add(options[place]);
    cliques.end_row();
  }
  return cliques;
}

}  // namespace dlx
