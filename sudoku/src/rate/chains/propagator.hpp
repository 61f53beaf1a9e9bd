// Unit propagation from one assumption, breadth first: when all but one of an item's nodes are off, the last
// is turned on. A step may thus rest on several earlier ones, which is what makes a chain dynamic.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "rate/chains/implication_graph.hpp"
#include "rate/chains/proof.hpp"

namespace dlx::sudoku::rate {

class Propagator {
 public:
  /// Without `in_cells`, propagation keeps to one digit.
  void begin(const ImplicationGraph& graph, bool in_cells);

  /// Goes on until nothing more follows, or some node is both on and off. Returns that node.
  std::optional<Node> run(Literal assumption);

  /// How many statements it takes to prove a literal that the last run reached.
  int length_of(Literal literal);

  /// Writes that length to `lengths[node]` for each true literal reached within `longest` statements.
  void measure_true_literals(int longest, std::span<std::uint16_t> lengths);

  Proof proof_of(std::initializer_list<Literal> literals);

 private:
  /// If the literal is on, its cause is an item. If it is off, it is the trail position of a neighbour.
  struct Entry {
    Literal literal;
    std::uint16_t cause;
  };

  /// An item's nodes that are not yet off: their number in the low half, and their sum in the high half.
  using CountAndSum = std::uint32_t;
  static constexpr CountAndSum count_and_sum_of(Node node) { return CountAndSum{node} << 16 | 1; }

  void turn_on(Node node, Item cause);
  int mark_ancestors(std::size_t position);

  const ImplicationGraph* graph_ = nullptr;
  bool in_cells_ = false;
  std::vector<Node> neighbours_;
  std::vector<std::uint32_t> first_neighbour_;  ///< For each node, and one more.
  std::vector<CountAndSum> all_nodes_;
  std::vector<CountAndSum> remaining_;

  std::vector<Entry> trail_;  ///< From position 1, the assumption, up to `end_`.
  std::size_t end_ = 1;
  std::vector<std::uint16_t> positions_;  ///< Of each literal in the trail, or 0.

  std::vector<std::uint16_t> lengths_;  ///< By position.
  std::vector<std::uint32_t> marks_;    ///< By position. Those that equal `mark_` are set.
  std::uint32_t mark_ = 0;
};

}  // namespace dlx::sudoku::rate
