// A chain as a list of statements, and as text.
#pragma once

#include <algorithm>
#include <vector>

#include "rate/chains/implication_graph.hpp"
#include "rate/step_collector.hpp"

namespace dlx::sudoku::rate {

struct Statement {
  Literal literal;

  /// A node is on because it is the last one left of this item. If it is off, this is instead the position in
  /// a propagator's trail of a neighbour that is on: in a proof, the latest.
  std::uint16_t cause = 0;
};

/// The first statement is assumed, and each of the others follows from those before it.
using Proof = std::vector<Statement>;

inline bool may_follow(const ImplicationGraph& graph, LinkTypes allowed, Literal literal, Item item) {
  if (graph.is_cell(item) ? !allowed.in_cells : !literal.is_on() && !allowed.strong_in_houses) return false;
  return literal.is_on() || graph.members(item).size() == 2;
}

/// There must be a chain from the one literal to the other.
inline Proof shortest_chain(const ImplicationGraph& graph, LinkTypes allowed, Literal from, Literal to) {
  struct Visit {
    Statement statement;
    std::size_t previous;
  };
  std::vector<Visit> queue{{{from}, 0}};
  std::vector<bool> is_queued(2 * std::size_t{graph.nodes()});
  is_queued[from.index()] = true;
  std::size_t next = 0;
  for (; queue.at(next).statement.literal != to; ++next) {
    const Literal literal = queue[next].statement.literal;
    for (const Item item : graph.items_of(literal.node())) {
      if (!may_follow(graph, allowed, literal, item)) continue;
      for (const Node neighbour : graph.members(item)) {
        const Literal implied(neighbour, !literal.is_on());
        if (neighbour == literal.node() || is_queued[implied.index()]) continue;
        is_queued[implied.index()] = true;
        queue.push_back({{implied, item}, next});
      }
    }
  }
  Proof proof;
  for (; next > 0; next = queue[next].previous) proof.push_back(queue[next].statement);
  proof.push_back({from});
  std::reverse(proof.begin(), proof.end());
  return proof;
}

inline void write_literal(const ImplicationGraph& graph, Literal literal, StepText& text) {
  text.write(literal.is_on() ? "{} is {}" : "{} is not {}", graph.cell(literal.node()),
             digit_name(graph.digit(literal.node())));
}

/// One sentence, with a space after it.
inline void write_proof(const ImplicationGraph& graph, const Proof& proof, StepText& text) {
  text.write("If ");
  write_literal(graph, proof[0].literal, text);
  if (proof.size() == 1) text.write(", there is nothing to show");
  for (std::size_t index = 1; index < proof.size(); ++index) {
    const auto [literal, item] = proof[index];
    text.write(index == 1 ? ", then " : literal.is_on() ? "; then " : " and ");
    write_literal(graph, literal, text);
    if (!literal.is_on()) continue;
    graph.is_cell(item) ? text.write(" (its last digit)")
                        : text.write(" (last place in {})", House{graph.house(item)});
  }
  text.write(". ");
}

/// A sentence that lists the item's nodes as the cases to go through, with a space after it.
inline void write_cases(const ImplicationGraph& graph, Item item, StepText& text) {
  CellSet cells;
  Mask digits = 0;
  for (const Node node : graph.members(item)) {
    cells.add(graph.cell(node));
    digits |= bit(graph.digit(node));
  }
  graph.is_cell(item)
      ? text.write("{} is {}. ", Cells{cells}, any_of(digits))
      : text.write("In {}, {} must be in {}. ", House{graph.house(item)}, Digits{digits}, any_of(cells));
}

/// Makes a literal the effect of the next step.
inline void add_effect(const ImplicationGraph& graph, Literal literal, StepCollector& collector) {
  const Node node = literal.node();
  literal.is_on() ? collector.place(graph.cell(node), graph.digit(node))
                  : collector.eliminate(graph.cell(node), bit(graph.digit(node)));
}

}  // namespace dlx::sudoku::rate
