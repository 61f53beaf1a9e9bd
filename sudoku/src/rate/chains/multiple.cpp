// Multiple chains: whichever node of an item is on, a simple chain leads to the same literal.
//
// The search runs backwards. It assumes the opposite of a literal, and looks for an item whose nodes all go
// off.
#include <algorithm>

#include "rate/chains/proof.hpp"
#include "rate/techniques.hpp"

namespace dlx::sudoku::rate {
namespace {

class MultipleChains {
 public:
  /// The lanes are for the nodes from `first_node` on.
  MultipleChains(const TechniqueContext& context, Node first_node)
      : context_(context),
        graph_(context.scratch.graph),
        first_node_(first_node),
        history_(context.scratch.lanes) {}

  void find() {
    ParallelBfs& bfs = context_.scratch.bfs;
    bfs.begin(graph_, every_link);
    for (std::size_t lane = 0; lane < lane_count && first_node_ + lane < graph_.nodes(); ++lane) {
      bfs.assume(literal_of(lane).opposite(), lane);
    }
    history_.clear();
    // The longest of three chains has 2 * round + 1 statements or more, and the others at least 1 and 3.
    int round = 0;
    do {
      bfs.follow_weak_links();
      history_.insert(history_.end(), bfs.lanes_off().begin(), bfs.lanes_off().end());
      find_emptied_items(round++);
    } while (2 * round + 5 <= context_.collector.longest(context_.technique) && bfs.follow_strong_links());
  }

 private:
  [[nodiscard]] Literal literal_of(std::size_t lane) const { return graph_.true_literal(first_node_ + lane); }
  [[nodiscard]] LaneMask off_after(int round, Node node) const {
    return history_[round * graph_.nodes() + node];
  }

  [[nodiscard]] LaneMask emptied_after(int round, Item item) const {
    LaneMask emptied = ~LaneMask{0};
    for (const Node node : graph_.members(item)) emptied &= off_after(round, node);
    return emptied;
  }

  void find_emptied_items(int round) const {
    for (Item item = 0; item < graph_.items(); ++item) {
      if (graph_.members(item).size() < 3) continue;
      LaneMask emptied = emptied_after(round, item);
      if (emptied != 0 && round > 0) emptied &= ~emptied_after(round - 1, item);
      for (const int lane : each(emptied)) report(item, lane);
    }
  }

  void report(Item item, int lane) const {
    const Literal literal = literal_of(lane);
    int length = 0;
    for (const Node node : graph_.members(item)) {
      int round = 0;
      while ((off_after(round, node) & lane_bit(lane)) == 0) ++round;
      length += 2 * round + (literal.is_on() ? 1 : 2);
    }
    if (length > context_.collector.longest(context_.technique)) return;
    add_effect(graph_, literal, context_.collector);
    context_.collector.end_step(StepDifficulty::of_chain(context_.technique, length), [&](StepText& text) {
      write_cases(graph_, item, text);
      for (const Node node : graph_.members(item)) {
        write_proof(graph_, shortest_chain(graph_, every_link, on(node), literal), text);
      }
      text.write("Every case ends alike");
    });
  }

  const TechniqueContext& context_;
  const ImplicationGraph& graph_;
  Node first_node_;
  std::vector<LaneMask>& history_;  ///< For each round and node, the lanes in which it was off by then.
};

}  // namespace

void find_multiple_chains(const TechniqueContext& context) {
  context.scratch.graph.update(context.board);
  for (Node node = 0; node < context.scratch.graph.nodes() && !context.deadline.passed();
       node += lane_count) {
    MultipleChains(context, node).find();
  }
}

}  // namespace dlx::sudoku::rate
