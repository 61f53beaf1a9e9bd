// Cycles and forcing chains, which alternate strong and weak links and never branch.
//
// Each shows that one of two nodes is on: if the start is off, the end is on. That also holds in reverse, and
// one of the two is true in the solution, so only true nodes need be tried as the start. A classic puzzle has
// at most 64 open cells, so one word of lanes is enough.
#include <algorithm>
#include <limits>

#include "rate/chains/parallel_bfs.hpp"
#include "rate/chains/proof.hpp"
#include "rate/techniques.hpp"

namespace dlx::sudoku::rate {
namespace {

struct ChainType {
  LinkTypes allowed;
  Technique cycle;
  Technique chain;  ///< Or none.

  /// From this length on, a cycle's eliminations are sought between all its nodes, not only along its links.
  /// A type that has forcing chains needs no such search, since part of the cycle is a chain that finds them.
  int all_pairs_from;
};

constexpr int never = std::numeric_limits<int>::max();

/// The easier come first, so that they cut the search for the others short.
constexpr std::array<ChainType, 3> chain_types{
    {{only_one_digit, Technique::x_cycle, Technique::x_chain, never},
     {only_bivalue_cells, Technique::y_cycle, Technique::none, 8},
     {every_link, Technique::mixed_cycle, Technique::forcing_chain, never}}};

class SimpleChains {
 public:
  /// Each of `starts` has a lane.
  SimpleChains(const TechniqueContext& context, std::span<const Node> starts)
      : context_(context), graph_(context.graph), bfs_(graph_), starts_(starts) {
    bfs_.begin(every_link, starts.size(), [&](std::size_t lane) { return on(starts[lane]); });
    bfs_.follow_weak_links();
    neighbour_of_ = bfs_.lanes_off();
  }

  void find(const ChainType& type) {
    type_ = type;
    bfs_.begin(type.allowed, starts_.size(), [&](std::size_t lane) { return off(starts_[lane]); });
    std::vector<LaneMask> unrefuted = neighbour_of_;

    for (int length = 2; length <= context_.collector.longest(type.cycle) && bfs_.follow_strong_links();
         length += 2) {
      if (length > 2) find_cycles(length);
      if (is_wanted(length)) find_placements(length);
      if (length + 2 > context_.collector.longest(type.cycle)) return;
      bfs_.follow_weak_links();
      if (is_wanted(length + 2)) find_eliminations(length + 2, unrefuted);
    }
  }

 private:
  [[nodiscard]] bool is_wanted(int length) const {
    return type_.chain != Technique::none && length <= context_.collector.longest(type_.chain);
  }

  /// The end is a neighbour of the start, so the chain closes. Its statements then all hold or all fail.
  void find_cycles(int length) const {
    for (Node end = 0; end < graph_.nodes(); ++end) {
      for (const int lane : each(bfs_.newly_on(end) & neighbour_of_[end])) {
        const Node from = std::min(starts_[lane], end);
        const Node to = std::max(starts_[lane], end);
        const auto trace = [&] { return shortest_chain(graph_, type_.allowed, off(from), on(to)); };
        length < type_.all_pairs_from ? use_pair(from, to, {}, length, trace) : use_all_pairs(trace());
      }
    }
  }

  void use_all_pairs(const Proof& cycle) const {
    CellSet cells;
    for (const Statement& statement : cycle) cells.add(graph_.cell(statement.literal.node()));
    for (std::size_t one = 0; one < cycle.size(); one += 2) {
      for (std::size_t other = 1; other < cycle.size(); other += 2) {
        use_pair(cycle[one].literal.node(), cycle[other].literal.node(), cells,
                 static_cast<int>(cycle.size()), [&] { return cycle; });
      }
    }
  }

  /// Of two nodes of a cycle, one off and one on, one is true. Like Sudoku Explainer, this eliminates nothing
  /// from the cycle's own cells.
  template <class Trace>
  void use_pair(Node one, Node other, const CellSet& spared, int length, Trace trace) const {
    const int digit = graph_.digit(one);
    if (digit != graph_.digit(other)) return;
    for (const Cell cell :
         context_.geometry.peers(graph_.cell(one)) & context_.geometry.peers(graph_.cell(other))) {
      if (!spared.has(cell)) context_.collector.eliminate(cell, bit(digit));
    }
    context_.collector.end_step(StepDifficulty::of_chain(type_.cycle, length), [&](StepText& text) {
      write_proof(graph_, trace(), text);
      text.write("That leads back to the start, so these statements all hold or all fail. ");
      text.write("Either way {} is in {}", digit_name(digit),
                 any_of(CellSet{graph_.cell(one), graph_.cell(other)}));
      text.refer_to_digit_as_it();
    });
  }

  /// The end is the start itself.
  void find_placements(int length) const {
    for (std::size_t lane = 0; lane < starts_.size(); ++lane) {
      if ((bfs_.newly_on(starts_[lane]) & lane_bit(lane)) != 0) refute(off(starts_[lane]), length);
    }
  }

  /// A node is a neighbour of both the start and the end.
  void find_eliminations(int length, std::span<LaneMask> unrefuted) const {
    const std::span<const LaneMask> lanes_off = bfs_.lanes_off();
    for (Node node = 0; node < graph_.nodes(); ++node) {
      if ((lanes_off[node] & unrefuted[node]) == 0) continue;
      unrefuted[node] = 0;
      refute(on(node), length);
    }
  }

  void refute(Literal literal, int length) const {
    add_effect(graph_, literal.opposite(), context_.collector);
    context_.collector.end_step(StepDifficulty::of_chain(type_.chain, length), [&](StepText& text) {
      write_proof(graph_, shortest_chain(graph_, type_.allowed, literal, literal.opposite()), text);
      text.write("That contradicts itself");
    });
  }

  const TechniqueContext& context_;
  const ImplicationGraph& graph_;
  ParallelBfs bfs_;
  std::span<const Node> starts_;
  std::vector<LaneMask> neighbour_of_;  ///< For each node, the lanes whose start is its neighbour.
  ChainType type_{};
};

}  // namespace

void find_simple_chains(const TechniqueContext& context) {
  const std::span<const Node> starts = context.graph.true_nodes();
  for (std::size_t done = 0; done < starts.size(); done += lane_count) {
    SimpleChains chains(context, starts.subspan(done, std::min(lane_count, starts.size() - done)));
    for (const ChainType& type : chain_types) chains.find(type);
  }
}

}  // namespace dlx::sudoku::rate
