// Chains that branch: multiple chains, nishio and dynamic chains.
#include <algorithm>

#include "rate/chains/parallel_bfs.hpp"
#include "rate/chains/proof.hpp"
#include "rate/chains/propagator.hpp"
#include "rate/techniques.hpp"

namespace dlx::sudoku::rate {
namespace {

/// For each round and node, the lanes in which it was off by then.
using OffByRound = std::vector<std::vector<LaneMask>>;

/// The lanes in which the latest round turned off the last of these nodes.
LaneMask newly_emptied(std::span<const Node> nodes, const OffByRound& history) {
  const auto emptied_after = [&](std::size_t round) {
    LaneMask emptied = ~LaneMask{0};
    for (const Node node : nodes) emptied &= history[round][node];
    return emptied;
  };
  const LaneMask now = emptied_after(history.size() - 1);
  return now != 0 && history.size() > 1 ? now & ~emptied_after(history.size() - 2) : now;
}

void report_emptied(const TechniqueContext& context, Item item, Literal literal, int lane,
                    const OffByRound& history) {
  const ImplicationGraph& graph = context.graph;
  int length = 0;
  for (const Node node : graph.members(item)) {
    int round = 0;
    while ((history[round][node] & lane_bit(lane)) == 0) ++round;
    length += 2 * round + (literal.is_on() ? 1 : 2);
  }
  if (length > context.collector.longest(context.technique)) return;
  add_effect(graph, literal, context.collector);
  context.collector.end_step(StepDifficulty::of_chain(context.technique, length), [&](StepText& text) {
    write_cases(graph, item, text);
    for (const Node node : graph.members(item)) {
      write_proof(graph, shortest_chain(graph, every_link, on(node), literal), text);
    }
    text.write("Every case ends alike");
  });
}

void try_to_refute(const TechniqueContext& context, Propagator& propagator, Literal assumption) {
  const ImplicationGraph& graph = context.graph;
  const std::optional<Node> conflict = propagator.run(assumption);
  if (!conflict) return;
  const int length = propagator.length_of(on(*conflict)) + propagator.length_of(off(*conflict));
  add_effect(graph, assumption.opposite(), context.collector);
  context.collector.end_step(StepDifficulty::of_chain(context.technique, length), [&](StepText& text) {
    write_proof(graph, propagator.proof_of({on(*conflict), off(*conflict)}), text);
    text.write("That both puts {} in {} and rules it out", digit_name(graph.digit(*conflict)),
               graph.cell(*conflict));
  });
}

/// By node: how many statements it takes to reach its true literal.
using ProofLengths = std::vector<std::uint16_t>;

/// Small enough that a sum over all the nodes of an item fits 16 bits.
constexpr std::uint16_t unreached = 0xFFF;

int longest_wanted(const TechniqueContext& context) {
  return std::min(context.collector.longest(context.technique), unreached - 1);
}

/// `lengths` is by assumption. The cases are the nodes of `item`, if there is one.
void find_agreements(const TechniqueContext& context, Propagator& propagator,
                     std::span<const ProofLengths> lengths, std::span<const Literal> cases,
                     std::optional<Item> item) {
  const ImplicationGraph& graph = context.graph;
  ProofLengths totals = lengths[cases[0].index()];
  for (const Literal assumption : cases.subspan(1)) {
    std::ranges::transform(totals, lengths[assumption.index()], totals.begin(), std::plus());
  }
  const int limit = longest_wanted(context);
  std::uint16_t shortest = unreached;
  for (const std::uint16_t total : totals) shortest = std::min(shortest, total);
  if (shortest > limit) return;

  for (Node node = 0; node < graph.nodes(); ++node) {
    if (totals[node] > limit) continue;
    add_effect(graph, graph.true_literal(node), context.collector);
    context.collector.end_step(StepDifficulty::of_chain(context.technique, totals[node]),
                               [&](StepText& text) {
                                 if (item) write_cases(graph, *item, text);
                                 for (const Literal assumption : cases) {
                                   propagator.run(assumption);
                                   write_proof(graph, propagator.proof_of({graph.true_literal(node)}), text);
                                 }
                                 text.write("Every case ends alike");
                               });
  }
}

}  // namespace

/// Whichever node of an item is on, a simple chain leads to the same literal. The search runs backwards. It
/// assumes the opposite of a literal, and looks for an item whose nodes all go off.
void find_multiple_chains(const TechniqueContext& context) {
  const ImplicationGraph& graph = context.graph;
  ParallelBfs bfs(graph);
  for (std::size_t done = 0; done < graph.nodes() && !context.deadline.passed(); done += lane_count) {
    const auto literal_of = [&](std::size_t lane) { return graph.true_literal(done + lane); };
    bfs.begin(every_link, std::min(lane_count, graph.nodes() - done),
              [&](std::size_t lane) { return literal_of(lane).opposite(); });
    OffByRound history;
    // The longest of three chains has 2 * round + 1 statements or more, and the others at least 1 and 3.
    int round = 0;
    do {
      bfs.follow_weak_links();
      history.push_back(bfs.lanes_off());
      for (Item item = 0; item < graph.items(); ++item) {
        if (graph.members(item).size() < 3) continue;
        for (const int lane : each(newly_emptied(graph.members(item), history))) {
          report_emptied(context, item, literal_of(lane), lane, history);
        }
      }
      ++round;
    } while (2 * round + 5 <= context.collector.longest(context.technique) && bfs.follow_strong_links());
  }
}

/// Like dynamic chains, but it keeps to one digit, and to contradictions.
void find_nishio(const TechniqueContext& context) {
  Propagator propagator(context.graph, false);
  for (Node node = 0; node < context.graph.nodes(); ++node) {
    try_to_refute(context, propagator, context.graph.true_literal(node).opposite());
  }
}

/// An assumption leads to a contradiction, or every case leads to the same literal.
void find_dynamic_chains(const TechniqueContext& context) {
  const ImplicationGraph& graph = context.graph;
  Propagator propagator(graph, true);
  std::vector<ProofLengths> lengths(2 * std::size_t{graph.nodes()}, ProofLengths(graph.nodes(), unreached));
  for (Node node = 0; node < graph.nodes(); ++node) {
    if (context.deadline.passed()) return;
    for (const Literal assumption : {on(node), off(node)}) {
      try_to_refute(context, propagator, assumption);
      propagator.measure_true_literals(longest_wanted(context), lengths[assumption.index()]);
    }
  }
  std::vector<Literal> cases;
  for (Item item = 0; item < graph.items(); ++item) {
    cases.clear();
    for (const Node node : graph.members(item)) cases.push_back(on(node));
    if (!cases.empty()) find_agreements(context, propagator, lengths, cases, item);
  }
  for (Node node = 0; node < graph.nodes(); ++node) {
    if (count(context.board.digits(graph.cell(node))) == 2) continue;
    find_agreements(context, propagator, lengths, std::array{on(node), off(node)}, std::nullopt);
  }
}

}  // namespace dlx::sudoku::rate
