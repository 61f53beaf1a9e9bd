#include "count/tables/join_tree.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace dlx {
namespace {

/// Predictions use only arithmetic that every machine rounds alike, so that all choose the same plan.
class JoinPlanner {
 public:
  JoinPlanner(const Model& model, std::span<const ItemSummary> items, SearchContext& context)
      : model_(model),
        items_(items),
        context_(context),
        is_placed_(model.uses.size()),
        inside_(model.items.size()),
        tally_(model.items.size()),
        nodes_of_(model.items.size()) {}

  [[nodiscard]] JoinTree& tree() { return tree_; }

  /// Joins the tables that involve the item, and then its remaining options.
  void finish(Item item, TreeShape shape) {
    std::uint32_t node = shape == TreeShape::path && !sizes_.empty() ? last_node() : none;
    if (shape == TreeShape::branching) node = merge_all(std::exchange(nodes_of_[item], {}));
    group_remaining_options(item);
    for (auto first = grouped_.begin(); first != grouped_.end();) {
      const auto end = std::ranges::upper_bound(first, grouped_.end(), first->first, {}, &Grouped::first);
      for (; first != end; ++first) add_option(first->second, shape);
      node = add_node(node, none);
    }
  }

  void join_the_rest() {
    std::vector<std::uint32_t> nodes(sizes_.size());
    std::iota(nodes.begin(), nodes.end(), 0);
    merge_all(std::move(nodes));
  }

 private:
  static constexpr std::uint32_t none = JoinTree::none;
  using Grouped = std::pair<std::size_t, Option>;

  [[nodiscard]] std::uint32_t last_node() const { return static_cast<std::uint32_t>(sizes_.size() - 1); }
  [[nodiscard]] std::uint32_t total(Item item) const {
    return static_cast<std::uint32_t>(model_.options_of[item].size());
  }

  /// Joins the tables that these nodes have become part of, smallest first.
  std::uint32_t merge_all(std::vector<std::uint32_t> nodes) {
    for (std::uint32_t& node : nodes) {
      while (ancestors_[node] != node) node = ancestors_[node] = ancestors_[ancestors_[node]];
    }
    std::ranges::sort(nodes, {}, [&](std::uint32_t node) { return std::pair(sizes_[node], node); });
    nodes.erase(std::unique(nodes.begin(), nodes.end()), nodes.end());
    std::uint32_t merged = none;
    for (const std::uint32_t node : nodes) merged = merged == none ? node : add_node(node, merged);
    return merged;
  }

  /// The options of a group share an exclusive item: of those that they have, the one that most others have.
  void group_remaining_options(Item item) {
    grouped_.clear();
    for (const Option option : model_.options_of[item]) {
      if (!is_placed_[option]) grouped_.emplace_back(0, option);
    }
    if (items_[item].kind == ItemKind::exclusive) return;
    const auto for_each_exclusive_use = [&](auto visit) {
      for (Grouped& entry : grouped_) {
        for (const Use use : model_.uses[entry.second]) {
          if (items_[use.item].kind == ItemKind::exclusive) visit(entry.first, use.item);
        }
      }
    };
    for (auto& [group, option] : grouped_) group = tally_.size() + option;
    for_each_exclusive_use([&](std::size_t&, Item shared) { ++tally_[shared]; });
    for_each_exclusive_use([&](std::size_t& group, Item shared) {
      if (group >= tally_.size() || tally_[shared] > tally_[group]) group = shared;
    });
    for_each_exclusive_use([&](std::size_t&, Item shared) { tally_[shared] = 0; });
    std::ranges::sort(grouped_);
  }

  /// Adds an option to the next node.
  void add_option(Option option, TreeShape shape) {
    is_placed_[option] = true;
    tree_.options.add(option);
    context_.spend(20 + 8 * std::ssize(model_.uses[option]));
    for (const Use use : model_.uses[option]) {
      if (items_[use.item].kind == ItemKind::free || inside_[use.item]++ != 0) continue;
      bag_.push_back(use.item);
      if (shape == TreeShape::branching) nodes_of_[use.item].push_back(last_node() + 1);
    }
  }

  /// The factor by which an item is predicted to multiply the states of a table. It is less if nearly all of
  /// its options are on one side.
  [[nodiscard]] double states_of(Item item, std::uint32_t inside) const {
    const std::uint32_t outside = total(item) - inside;
    const double balance = 4.0 * inside * outside / total(item) / total(item);
    return 1 + 0.8 * std::min(items_[item].values, inside) * std::sqrt(std::sqrt(balance));
  }

  std::uint32_t add_node(std::uint32_t left, std::uint32_t right) {
    const auto node = static_cast<std::uint32_t>(sizes_.size());
    tree_.options.end_row();
    const auto choices = static_cast<double>(tree_.options[node].size());
    double pairs = right == none ? 1 + choices / 2 : 1;
    for (const std::uint32_t child : {left, right}) {
      if (child == none) continue;
      ancestors_[child] = node;
      pairs *= sizes_[child];
      for (const auto [item, outside] : tree_.bags[child]) {
        if (outside == 0) continue;
        if (inside_[item] == 0) bag_.push_back(item);
        if (inside_[item] != 0 && child == right) {
          const bool decides = inside_[item] == outside && model_.bounds[item].min == model_.bounds[item].max;
          pairs /= decides ? states_of(item, outside) : 1.1;
        }
        inside_[item] += total(item) - outside;
      }
    }
    double states = 1;
    for (const Item item : bag_) {
      states *= states_of(item, inside_[item]);
      tree_.bags.add({item, total(item) - std::exchange(inside_[item], 0)});
    }
    context_.spend(150 + 45 * std::ssize(bag_));
    bag_.clear();
    tree_.bags.end_row();
    if (right != none) {
      pairs = std::max({pairs, sizes_[left] + sizes_[right], std::min(states, sizes_[left] * sizes_[right])});
    }
    tree_.nodes.push_back({left, right, pairs});
    tree_.cost += pairs;
    sizes_.push_back(std::min({states, pairs, 1e100}));
    ancestors_.push_back(node);
    return node;
  }

  const Model& model_;
  std::span<const ItemSummary> items_;
  SearchContext& context_;
  JoinTree tree_;
  std::vector<double> sizes_;             ///< The predicted states of each node.
  std::vector<std::uint32_t> ancestors_;  ///< Of each node; itself while it has no parent.
  std::vector<bool> is_placed_;
  std::vector<Item> bag_;                             ///< Of the next node.
  std::vector<std::uint32_t> inside_;                 ///< How many options each item has in the next node.
  std::vector<std::uint32_t> tally_;                  ///< Scratch for each item, and 0 between uses.
  std::vector<std::vector<std::uint32_t>> nodes_of_;  ///< The nodes whose own options have each item.
  std::vector<Grouped> grouped_;
};

}  // namespace

std::vector<ItemSummary> summarise_items(const Model& model) {
  std::vector<ItemSummary> items;
  std::vector<Colour> colours;
  for (Item item = 0; item < model.items.size(); ++item) {
    const auto [min, max] = model.bounds[item];
    colours.assign(model.colours_of[item].begin(), model.colours_of[item].end());
    std::erase(colours, no_colour);
    std::ranges::sort(colours);
    if (const auto distinct = std::unique(colours.begin(), colours.end()) - colours.begin(); distinct > 0) {
      items.push_back({ItemKind::coloured, static_cast<std::uint32_t>(distinct)});
    } else if (max == 1) {
      items.push_back({ItemKind::exclusive, 1});
    } else if (max >= model.options_of[item].size() && min <= 1) {
      items.push_back({min == 0 ? ItemKind::free : ItemKind::needed, min});
    } else {
      items.push_back({ItemKind::counted, max});
    }
  }
  return items;
}

std::optional<JoinTree> plan_joins(const Model& model, std::span<const ItemSummary> items,
                                   std::span<const Item> order, TreeShape shape, double max_cost,
                                   std::size_t max_bytes, SearchContext& context) {
  JoinPlanner planner(model, items, context);
  JoinTree& tree = planner.tree();
  const auto is_too_large = [&] {
    return tree.cost >= max_cost || tree.bags.value_count() * sizeof(JoinTree::Share) >= max_bytes;
  };
  for (const Item item : order) {
    planner.finish(item, shape);
    if (is_too_large()) return std::nullopt;
  }
  planner.join_the_rest();
  if (is_too_large()) return std::nullopt;
  return std::move(tree);
}

}  // namespace dlx
