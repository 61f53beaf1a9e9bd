#include "links.hpp"

namespace dlx {

Links::Links(const Problem& problem) : items_(problem.item_count() + 1), live_(problem.option_count()) {
  const auto root = static_cast<Item>(problem.item_count());
  items_[root] = {root, root, 0};
  for (Item item = 0; item < root; ++item) {
    nodes_.push_back({item, item, item, 0});
    items_[item] = {item, item, 0};
    for (const Option option : problem.options_of(item)) live_[option] = 1;
    if (!problem.is_primary(item)) continue;
    items_[item] = {items_[root].left, root, 0};
    items_[items_[root].left].right = item;
    items_[root].left = item;
  }
  for (Option option = 0; option < problem.option_count(); ++option) {
    first_node_.push_back(static_cast<std::uint32_t>(nodes_.size()));
    if (!is_live(option)) continue;
    for (const Use use : problem.uses(option)) {
      const auto node = static_cast<std::uint32_t>(nodes_.size());
      nodes_.push_back({nodes_[use.item].up, use.item, use.item, option});
      nodes_[nodes_[use.item].up].down = node;
      nodes_[use.item].up = node;
      ++items_[use.item].size;
    }
  }
  first_node_.push_back(static_cast<std::uint32_t>(nodes_.size()));
}

std::optional<Item> Links::choose() const {
  const auto root = static_cast<Item>(items_.size() - 1);
  Item best = items_[root].right;
  if (best == root) return std::nullopt;
  for (Item item = best; item != root && size(best) > 1; item = items_[item].right) {
    if (size(item) < size(best)) best = item;
  }
  return best;
}

void Links::include(Option option) {
  for (auto node = first_node_[option]; node != first_node_[option + 1]; ++node) {
    const Item item = nodes_[node].item;
    while (size(item) != 0) exclude(first_option(item));
    items_[items_[item].left].right = items_[item].right;
    items_[items_[item].right].left = items_[item].left;
    covered_.push_back(item);
  }
}

void Links::exclude(Option option) {
  for (auto node = first_node_[option]; node != first_node_[option + 1]; ++node) {
    const Node& links = nodes_[node];
    nodes_[links.up].down = links.down;
    nodes_[links.down].up = links.up;
    --items_[links.item].size;
  }
  live_[option] = 0;
  hidden_.push_back(option);
}

void Links::undo(Mark mark) {
  for (; covered_.size() > mark.covered; covered_.pop_back()) {
    const Item item = covered_.back();
    items_[items_[item].left].right = items_[items_[item].right].left = item;
  }
  for (; hidden_.size() > mark.hidden; hidden_.pop_back()) {
    const Option option = hidden_.back();
    for (auto node = first_node_[option]; node != first_node_[option + 1]; ++node) {
      const Node& links = nodes_[node];
      nodes_[links.up].down = nodes_[links.down].up = node;
      ++items_[links.item].size;
    }
    live_[option] = 1;
  }
}

}  // namespace dlx
