// Unit propagation from one assumption, breadth first: when all but one of an item's nodes are off, the last
// is turned on. A step may thus rest on several earlier ones, which is what makes a chain dynamic.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "rate/chains/implication_graph.hpp"
#include "rate/chains/proof.hpp"

namespace dlx::sudoku::rate {

class Propagator {
 public:
  /// Without `in_cells`, propagation keeps to one digit.
  Propagator(const ImplicationGraph& graph, bool in_cells)
      : graph_(graph),
        in_cells_(in_cells),
        all_nodes_(graph.items()),
        positions_(2 * std::size_t{graph.nodes()}),
        trail_(positions_.size() + 2),
        lengths_(trail_.size()),
        marks_(trail_.size()) {
    for (Node node = 0; node < graph.nodes(); ++node) {
      for (const Item item : graph.items_of(node).subspan(in_cells ? 0 : 1)) {
        all_nodes_[item] += count_and_sum_of(node);
        for (const Node neighbour : graph.members(item)) {
          if (neighbour != node) neighbours_.push_back(neighbour);
        }
      }
      first_neighbour_.push_back(neighbours_.size());
    }
  }

  /// Goes on until nothing more follows, or some node is both on and off. Returns that node.
  std::optional<Node> run(Literal assumption) {
    for (std::size_t position = trail_start; position < end_; ++position) {
      positions_[trail_[position].literal.index()] = 0;
    }
    remaining_ = all_nodes_;
    end_ = trail_start;
    if (assumption.is_on()) {
      turn_on(assumption.node(), 0);
    } else {
      positions_[assumption.index()] = end_;
      trail_[end_++] = {assumption, 0};
    }

    for (std::size_t next = trail_start; next < end_; ++next) {
      const Literal literal = trail_[next].literal;
      if (literal.is_on()) continue;
      for (const Item item : graph_.items_of(literal.node()).subspan(in_cells_ ? 0 : 1)) {
        const CountAndSum left = remaining_[item] -= count_and_sum_of(literal.node());
        const Node last = left >> 16;
        if (left != count_and_sum_of(last) || positions_[on(last).index()] != 0) continue;
        turn_on(last, item);
        if (positions_[off(last).index()] != 0) return last;
      }
    }
    return std::nullopt;
  }

  /// How many statements it takes to prove a literal that the last run reached.
  int length_of(Literal literal) {
    ++mark_;
    return mark_ancestors(positions_[literal.index()]);
  }

  /// Writes that length to `lengths[node]` for each true literal reached within `longest` statements.
  void measure_true_literals(int longest, std::span<std::uint16_t> lengths) {
    for (std::size_t position = trail_start; position < end_; ++position) {
      const auto [literal, cause] = trail_[position];
      int length = 1;
      if (position > trail_start && !literal.is_on()) {
        length += lengths_[cause];
      } else if (position > trail_start) {
        // The premises may overlap, so the longest of them gives only a lower bound.
        const std::span<const Node> members = graph_.members(cause);
        for (const Node neighbour : members) {
          if (neighbour != literal.node()) {
            length = std::max(length, 1 + lengths_[positions_[off(neighbour).index()]]);
          }
        }
        if (members.size() > 2 && length <= longest) length = length_of(literal);
      }
      lengths_[position] = length;
      if (literal == graph_.true_literal(literal.node()) && length <= longest) {
        lengths[literal.node()] = length;
      }
    }
  }

  Proof proof_of(std::initializer_list<Literal> literals) {
    ++mark_;
    for (const Literal literal : literals) mark_ancestors(positions_[literal.index()]);
    Proof proof;
    for (std::size_t position = trail_start; position < end_; ++position) {
      if (marks_[position] == mark_) proof.push_back(trail_[position]);
    }
    return proof;
  }

 private:
  static constexpr std::size_t trail_start = 1;

  /// An item's nodes that are not yet off: their number in the low half, and their sum in the high half.
  using CountAndSum = std::uint32_t;
  static constexpr CountAndSum count_and_sum_of(Node node) { return CountAndSum{node} << 16 | 1; }

  /// Each neighbour is written to the trail, which grows only if it is new: a branch would be unpredictable.
  void turn_on(Node node, Item cause) {
    const auto own_position = static_cast<std::uint16_t>(end_);
    positions_[on(node).index()] = own_position;
    trail_[own_position] = {on(node), cause};
    std::size_t end = end_ + 1;
    for (const Node neighbour : std::span(&neighbours_[first_neighbour_[node]],
                                          first_neighbour_[node + 1] - first_neighbour_[node])) {
      std::uint16_t& position = positions_[off(neighbour).index()];
      const auto is_new = static_cast<std::size_t>(position == 0);
      trail_[end] = {off(neighbour), own_position};
      position += end * is_new;
      end += is_new;
    }
    end_ = end;
  }

  /// Marks the entry and all that it rests on. Returns how many were not marked before.
  int mark_ancestors(std::size_t position) {
    if (std::exchange(marks_[position], mark_) == mark_) return 0;
    if (position == trail_start) return 1;
    const auto [literal, cause] = trail_[position];
    if (!literal.is_on()) return 1 + mark_ancestors(cause);
    int marked = 1;
    for (const Node neighbour : graph_.members(cause)) {
      if (neighbour != literal.node()) marked += mark_ancestors(positions_[off(neighbour).index()]);
    }
    return marked;
  }

  const ImplicationGraph& graph_;
  bool in_cells_;
  std::vector<Node> neighbours_;
  std::vector<std::uint32_t> first_neighbour_{0};  ///< For each node, and one more.
  std::vector<CountAndSum> all_nodes_;
  std::vector<CountAndSum> remaining_;

  std::vector<std::uint16_t> positions_;  ///< Of each literal in the trail, or 0.
  std::vector<Statement> trail_;          ///< From position 1, the assumption, up to `end_`.
  std::size_t end_ = trail_start;

  std::vector<std::uint16_t> lengths_;  ///< By position.
  std::vector<std::uint32_t> marks_;    ///< By position. Those that equal `mark_` are set.
  std::uint32_t mark_ = 0;
};

}  // namespace dlx::sudoku::rate
