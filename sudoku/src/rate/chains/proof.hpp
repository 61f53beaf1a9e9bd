// A chain as a list of statements, and as text.
#pragma once

#include <vector>

#include "rate/chains/implication_graph.hpp"
#include "rate/step_collector.hpp"

namespace dlx::sudoku::rate {

struct Statement {
  Literal literal;

  /// A node is on because it is the last one left of this item, or off because of the latest that is on.
  Item item = 0;
};

/// The first statement is assumed, and each of the others follows from those before it.
using Proof = std::vector<Statement>;

/// There must be a chain from the one literal to the other.
Proof shortest_chain(const ImplicationGraph& graph, LinkTypes allowed, Literal from, Literal to);

/// One sentence, with a space after it.
void write_proof(const ImplicationGraph& graph, const Proof& proof, StepText& text);

/// A sentence that lists the item's nodes as the cases to go through, with a space after it.
void write_cases(const ImplicationGraph& graph, Item item, StepText& text);

/// Makes a literal the effect of the next step.
inline void add_effect(const ImplicationGraph& graph, Literal literal, StepCollector& collector) {
  const Node node = literal.node();
  literal.is_on() ? collector.place(graph.cell(node), graph.digit(node))
                  : collector.eliminate(graph.cell(node), bit(graph.digit(node)));
}

}  // namespace dlx::sudoku::rate
