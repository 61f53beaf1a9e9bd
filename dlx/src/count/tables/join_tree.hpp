// The plan of a dynamic program: in which order tables of partial solutions are joined.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "search/context.hpp"

namespace dlx {

/// What a partial solution must remember about an item.
enum class ItemKind : std::uint8_t {
  free,       ///< Nothing, since any number of its options may be chosen.
  exclusive,  ///< Whether it is covered, which it may be only once.
  needed,     ///< Whether it is covered, which it must be, any number of times.
  counted,    ///< How often it is covered.
  coloured,   ///< Its colour, if it has one yet.
};

struct ItemSummary {
  ItemKind kind;
  std::uint32_t values;  ///< How many states it can be in, apart from being unused.
};

std::vector<ItemSummary> summarise_items(const Model& model);

/// Each node stands for a set of options, and the root for all of them. Its table counts the ways to choose
/// among those options, for each state of the items that also have options outside the set. So tables are
/// small where few items do. This is a branch decomposition; a path of nodes is a transfer-matrix sweep.
struct JoinTree {
  static constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();

  /// Joins the table of `left` with that of `right`, or else with a choice of at most one of the node's own
  /// options. Without `left`, it starts from the empty choice.
  struct Node {
    std::uint32_t left = none;
    std::uint32_t right = none;
    double cost = 0;  ///< A prediction of the pairs of states that it joins.
  };

  struct Share {
    Item item;
    std::uint32_t outside;  ///< How many of its options are outside the node. At 0 the item is finished.
  };

  std::vector<Node> nodes;  ///< Children come before their parent.
  Table<Option> options;    ///< Each node's own, of which a solution has at most one.
  Table<Share> bags;        ///< The items that each node's join involves.
  double cost = 0;
};

enum class TreeShape { path, branching };

/// The tree that finishes the items in this order. Returns nothing as soon as its cost reaches `max_cost`, or
/// its size `max_bytes`.
std::optional<JoinTree> plan_joins(const Model& model, std::span<const ItemSummary> items,
                                   std::span<const Item> order, TreeShape shape, double max_cost,
                                   std::size_t max_bytes, SearchContext& context);

}  // namespace dlx
