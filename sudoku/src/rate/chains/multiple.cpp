// Multiple chains: whichever node of an item is on, a simple chain leads to the same literal.
//
// The search runs backwards. It assumes the opposite of a literal, and looks for an item whose nodes all go
// off.
#include <algorithm>

#include "rate/chains/parallel_bfs.hpp"
#include "rate/chains/proof.hpp"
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

}  // namespace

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

}  // namespace dlx::sudoku::rate
