// Chains as a person reads them.
#pragma once

#include <vector>

#include "rate/chains/implication_graph.hpp"
#include "rate/step_collector.hpp"

namespace dlx::sudoku::logic {

struct Statement {
  Claim claim;

  /// Why a node is on: it is the last of this unit. A node is off because of the latest one that is on.
  Unit unit = 0;
};

/// The first statement is assumed, and each of the others follows from those before it.
using Proof = std::vector<Statement>;

/// There must be a chain from the one claim to the other.
Proof shortest_chain(const Web& web, Reach reach, Claim from, Claim to);

/// One sentence, with a space after it.
void say_proof(const Web& web, const Proof& proof, Account& account);

/// A sentence that lists the unit's nodes as the cases to go through, with a space after it.
void say_cases(const Web& web, Unit unit, Account& account);

/// Makes a claim the effect of the next step.
inline void establish(const Web& web, Claim claim, Findings& findings) {
  const Node node = claim.node();
  claim.is_on() ? findings.place(web.cell(node), web.digit(node))
                : findings.eliminate(web.cell(node), bit(web.digit(node)));
}

}  // namespace dlx::sudoku::logic
