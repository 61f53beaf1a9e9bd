// The board as an exact-cover problem, which is how chains see it.
//
// Each candidate is a node. A unit is a cell, or a digit in a house, and exactly one of its nodes is right.
// Any two nodes of a unit are rivals, with a weak link: if one is on, the other is off. If the unit has no
// more, the link is strong too: if one is off, the other is on.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "rate/board.hpp"
#include "rate/chains/canonical_order.hpp"
#include "rate/chains/links.hpp"

namespace dlx::sudoku::logic {

using Unit = std::uint16_t;

/// That a node is on, which is to say right, or that it is off.
class Claim {
 public:
  Claim() = default;
  Claim(Node node, bool is_on) : index_(static_cast<std::uint16_t>(2 * node + static_cast<int>(is_on))) {}

  [[nodiscard]] Node node() const { return index_ / 2; }
  [[nodiscard]] bool is_on() const { return index_ % 2 != 0; }
  [[nodiscard]] Claim opposite() const { return {node(), !is_on()}; }

  /// Below twice the number of nodes.
  [[nodiscard]] std::size_t index() const { return index_; }

  friend bool operator==(Claim, Claim) = default;

 private:
  std::uint16_t index_ = 0;
};

inline Claim on(Node node) { return {node, true}; }
inline Claim off(Node node) { return {node, false}; }

/// Which links a chain may use. Weak links in houses are always allowed.
struct Reach {
  bool in_cells;
  bool strong_in_houses;
};
inline constexpr Reach one_digit{false, true};
inline constexpr Reach two_digit_cells{true, false};
inline constexpr Reach every_link{true, true};

class Web {
 public:
  /// Does nothing if the board has not changed.
  void update(const Board& board);

  [[nodiscard]] Node nodes() const { return static_cast<Node>(nodes_.size()); }
  [[nodiscard]] Cell cell(Node node) const { return nodes_[node].cell; }
  [[nodiscard]] int digit(Node node) const { return nodes_[node].digit; }

  /// The claim about a node that holds in the solution. Only its opposite can be refuted.
  [[nodiscard]] Claim truth(Node node) const { return {node, nodes_[node].is_right}; }
  [[nodiscard]] std::span<const Node> right_nodes() const { return right_nodes_; }

  /// The cell comes first.
  [[nodiscard]] std::span<const Unit> units_of(Node node) const {
    return {&units_of_[nodes_[node].first_unit], nodes_[node].unit_count};
  }

  /// Those of filled cells and placed digits are empty.
  [[nodiscard]] Unit units() const { return static_cast<Unit>(sizes_.size()); }
  [[nodiscard]] std::span<const Node> members(Unit unit) const {
    return {members_[unit].data(), sizes_[unit]};
  }
  [[nodiscard]] bool is_cell(Unit unit) const { return unit < cells_; }
  [[nodiscard]] int house(Unit unit) const { return (unit - cells_) / size_; }

  struct Ties {
    Links weak;
    Links strong;
  };
  [[nodiscard]] const Ties& in_cells() const { return in_cells_; }
  [[nodiscard]] const Ties& in_houses() const { return in_houses_; }

  /// The weak links in houses that join two cells with two digits each.
  [[nodiscard]] const Links& between_pairs() const { return between_pairs_; }

 private:
  struct NodeData {
    Cell cell;
    std::uint8_t digit;
    bool is_right;
    std::uint16_t first_unit;
    std::uint16_t unit_count;
  };

  void reset(const Geometry& geometry);
  void add_node(Cell cell, int digit, bool is_right);
  void add_strong_links(Unit begin, Unit end, Links& links) const;

  Order order_;
  Board::Time updated_at_ = 0;
  int size_ = 0;
  Unit cells_ = 0;
  std::vector<NodeData> nodes_;
  std::vector<Node> right_nodes_;
  std::vector<Unit> units_of_;
  std::vector<Nodes> members_;
  std::vector<std::uint16_t> sizes_;
  Ties in_cells_;
  Ties in_houses_;
  Links between_pairs_;
};

}  // namespace dlx::sudoku::logic
