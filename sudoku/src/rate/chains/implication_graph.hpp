// The candidates of a board and the links between them, which chains follow.
//
// Each candidate is a node. As in exact cover, an item is a cell or a digit in a house, and exactly one of
// its nodes is true. Any two nodes of an item are neighbours, with a weak link: if one is on (true), the
// other is off. If the item has no other nodes, the link is also strong: if one is off, the other is on.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "rate/board.hpp"
#include "rate/chains/canonical_order.hpp"

namespace dlx::sudoku::rate {

using Node = std::uint16_t;

/// Room for the nodes of one item.
using Nodes = std::array<Node, max_size>;

/// A list of links between nodes. Lists are rebuilt for every search, so adding to one takes no branch.
class Links {
 public:
  /// Empties the list, and makes room for this many.
  void reset(std::size_t most) {
    ones_.resize(most + max_size);
    others_.resize(most + max_size);
    size_ = 0;
  }

  void add_if(bool is_wanted, Node one, Node other) {
    ones_[size_] = one;
    others_[size_] = other;
    size_ += static_cast<std::size_t>(is_wanted);
  }

  /// Links `node` to the first `count` of `others`.
  void add_each(Node node, const Nodes& others, std::size_t count) {
    Nodes copies;
    copies.fill(node);
    std::memcpy(&ones_[size_], copies.data(), sizeof copies);
    std::memcpy(&others_[size_], others.data(), sizeof others);
    size_ += count;
  }

  template <class Visitor>
  void for_each(Visitor visit) const {
    for (std::size_t index = 0, end = size_; index < end; ++index) visit(ones_[index], others_[index]);
  }

 private:
  std::vector<Node> ones_;
  std::vector<Node> others_;
  std::size_t size_ = 0;
};

using Item = std::uint16_t;

/// The statement that a node is on, or that it is off.
class Literal {
 public:
  Literal() = default;
  Literal(Node node, bool is_on) : index_(static_cast<std::uint16_t>(2 * node + static_cast<int>(is_on))) {}

  [[nodiscard]] Node node() const { return index_ / 2; }
  [[nodiscard]] bool is_on() const { return index_ % 2 != 0; }
  [[nodiscard]] Literal opposite() const { return {node(), !is_on()}; }

  /// Below twice the number of nodes.
  [[nodiscard]] std::size_t index() const { return index_; }

  friend bool operator==(Literal, Literal) = default;

 private:
  std::uint16_t index_ = 0;
};

inline Literal on(Node node) { return {node, true}; }
inline Literal off(Node node) { return {node, false}; }

/// Which links a chain may use. Weak links in houses are always allowed.
struct LinkTypes {
  bool in_cells;
  bool strong_in_houses;
};
inline constexpr LinkTypes only_one_digit{false, true};
inline constexpr LinkTypes only_bivalue_cells{true, false};
inline constexpr LinkTypes every_link{true, true};

class ImplicationGraph {
 public:
  /// Does nothing if the board has not changed.
  void update(const Board& board) {
    if (updated_at_ == board.now()) return;
    if (updated_at_ < board.loaded_at()) order_.derive(board);
    updated_at_ = board.now();

    reset(board.geometry());
    for (const Cell cell : order_.cells()) {
      for (const int rank : each(order_.ranks_of(board.digits(cell)))) {
        add_node(cell, order_.digit(rank), order_.digit(rank) == board.solution_digit(cell));
      }
    }
    add_strong_links(0, cells_, in_cells_.strong);
    add_strong_links(cells_, items(), in_houses_.strong);
    in_houses_.weak.for_each([&](Node one, Node other) {
      bivalue_links_.add_if(sizes_[cell(one)] + sizes_[cell(other)] == 4, one, other);
    });
  }

  [[nodiscard]] Node nodes() const { return static_cast<Node>(nodes_.size()); }
  [[nodiscard]] Cell cell(Node node) const { return nodes_[node].cell; }
  [[nodiscard]] int digit(Node node) const { return nodes_[node].digit; }

  /// The literal of this node that holds in the solution. Only its opposite can be refuted.
  [[nodiscard]] Literal true_literal(Node node) const { return {node, nodes_[node].is_true}; }
  [[nodiscard]] std::span<const Node> true_nodes() const { return true_nodes_; }

  /// The cell comes first.
  [[nodiscard]] std::span<const Item> items_of(Node node) const {
    return {&items_of_[nodes_[node].first_item], nodes_[node].item_count};
  }

  /// The number of items. Those of filled cells and placed digits have no members.
  [[nodiscard]] Item items() const { return static_cast<Item>(sizes_.size()); }
  [[nodiscard]] std::span<const Node> members(Item item) const {
    return {members_[item].data(), sizes_[item]};
  }
  [[nodiscard]] bool is_cell(Item item) const { return item < cells_; }
  [[nodiscard]] int house(Item item) const { return (item - cells_) / size_; }

  struct LinksByStrength {
    Links weak;
    Links strong;
  };
  [[nodiscard]] const LinksByStrength& in_cells() const { return in_cells_; }
  [[nodiscard]] const LinksByStrength& in_houses() const { return in_houses_; }

  /// The weak links in houses that join two cells with two digits each.
  [[nodiscard]] const Links& bivalue_links() const { return bivalue_links_; }

 private:
  struct NodeData {
    Cell cell;
    std::uint8_t digit;
    bool is_true;
    std::uint16_t first_item;
    std::uint16_t item_count;
  };

  void reset(const Geometry& geometry) {
    size_ = geometry.size();
    cells_ = geometry.cells();
    sizes_.assign(cells_ + geometry.houses() * size_, 0);
    members_.resize(sizes_.size());
    nodes_.clear();
    true_nodes_.clear();
    items_of_.clear();
    const std::size_t pairs_in_item = size_ * (size_ - 1) / 2;
    in_cells_.weak.reset(cells_ * pairs_in_item);
    for (Links* links : {&in_houses_.weak, &bivalue_links_}) links->reset((items() - cells_) * pairs_in_item);
    for (Links* links : {&in_cells_.strong, &in_houses_.strong}) links->reset(items());
  }

  void add_node(Cell cell, int digit, bool is_true) {
    const Node node = nodes();
    const std::span<const int> houses = order_.houses_of(cell);
    nodes_.push_back({cell, static_cast<std::uint8_t>(digit), is_true,
                      static_cast<std::uint16_t>(items_of_.size()),
                      static_cast<std::uint16_t>(houses.size() + 1)});
    if (is_true) true_nodes_.push_back(node);
    const auto join = [&](Item item, Links& weak) {
      items_of_.push_back(item);
      weak.add_each(node, members_[item], sizes_[item]);
      members_[item][sizes_[item]++] = node;
    };
    join(cell, in_cells_.weak);
    for (const int house : houses) join(cells_ + house * size_ + digit, in_houses_.weak);
  }

  void add_strong_links(Item begin, Item end, Links& links) const {
    for (Item item = begin; item < end; ++item) {
      links.add_if(sizes_[item] == 2, members_[item][0], members_[item][1]);
    }
  }

  CanonicalOrder order_;
  Board::Time updated_at_ = 0;
  int size_ = 0;
  Item cells_ = 0;
  std::vector<NodeData> nodes_;
  std::vector<Node> true_nodes_;
  std::vector<Item> items_of_;
  std::vector<Nodes> members_;
  std::vector<std::uint16_t> sizes_;
  LinksByStrength in_cells_;
  LinksByStrength in_houses_;
  Links bivalue_links_;
};

}  // namespace dlx::sudoku::rate
