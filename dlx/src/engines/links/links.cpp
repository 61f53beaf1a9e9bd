#include "engines/links/links.hpp"

#include <algorithm>
#include <iterator>

namespace dlx {

std::unique_ptr<Engine> make_links_engine(const Model& model) { return std::make_unique<Links>(model); }

Links::Links(const Model& model)
    : model_(model),
      root_(static_cast<Item>(model.items.size())),
      items_(root_ + 1, {root_, root_, 0, 0}),
      live_(model.uses.size()),
      nodes_(model.usable.size() + 1) {
  for (Item item = 0; item < root_; ++item) {
    cells_.push_back({item, item, item, 0, no_colour});
    if (model.bounds[item].min == 0) continue;
    items_[item].left = items_[root_].left;
    items_[items_[item].left].right = items_[root_].left = item;
  }
  for (Option option = 0; option < model.uses.size(); ++option) {
    first_cell_.push_back(static_cast<std::uint32_t>(cells_.size()));
    for (const auto [item, colour] : model.uses[option]) cells_.push_back({0, item, item, option, colour});
  }
  first_cell_.push_back(static_cast<std::uint32_t>(cells_.size()));
  for (const Option option : model.usable) {
    live_[option] = 1;
    for (auto cell = first_cell_[option]; cell != first_cell_[option + 1]; ++cell) {
      const Item item = cells_[cell].item;
      cells_[cell].up = cells_[item].up;
      cells_[cells_[cell].up].down = cells_[item].up = cell;
      ++items_[item].size;
    }
  }
}

void Links::search(const Subproblem& part, Run& run) {
  run_ = &run;
  undo({});
  for (const Option option : part.excluded) {
    if (live_[option] != 0) hide(option);
  }
  for (const Option option : part.forced) {
    if (live_[option] == 0) return;
    hide(option);
    include(option);
  }
  TreeSearch(*this, run).explore(nodes_.data());
}

bool Links::settle(Node& node) {
  node = {hidden_.size(), chosen_.size(), root_,
          static_cast<std::uint32_t>(model_.usable.size() - hidden_.size())};
  for (Item item = items_[root_].right; item != root_; item = items_[item].right) {
    // An item that needs n of its s live options has s - n + 1 branches, one for each that can be first.
    const std::uint32_t need = model_.bounds[item].min - items_[item].coverage;
    const std::uint32_t branches = std::max(items_[item].size + 1, need) - need;
    if (node.item != root_ && branches >= node.children) continue;
    node.item = item;
    node.children = branches;
    if (branches <= 1) break;
  }
  return node.item == root_;
}

void Links::descend(Node& parent, Node& /*child*/) {
  undo(parent);
  include(skip(parent));
  ++run_->statistics.nodes;
  run_->spend(50 * static_cast<Cycles>(hidden_.size() - parent.hidden));
}

Option Links::skip(Node& parent) {
  const Option option =
      parent.item != root_ ? cells_[cells_[parent.item].down].option
                           : *std::ranges::find_if(model_.usable, [&](Option other) { return live_[other]; });
  hide(option);
  ++parent.hidden;
  return option;
}

void Links::exclude(Node& /*node*/, std::span<const Option> options) {
  for (const Option option : options) hide(option);
}

void Links::list_chosen(const Node& /*node*/, std::vector<Option>& out) const {
  out.insert(out.end(), chosen_.begin(), chosen_.end());
}

void Links::list_live(const Node& /*node*/, std::vector<Option>& out) const {
  std::ranges::copy_if(model_.usable, std::back_inserter(out), [&](Option option) { return live_[option]; });
  run_->spend(2 * static_cast<Cycles>(model_.usable.size()));
}

/// The option is already hidden.
void Links::include(Option option) {
  chosen_.push_back(option);
  for (const auto [item, colour] : model_.uses[option]) {
    Header& header = items_[item];
    if (++header.coverage == model_.bounds[item].min) {
      items_[header.left].right = header.right;
      items_[header.right].left = header.left;
    }
    if (header.coverage != model_.bounds[item].max) continue;
    for (auto cell = cells_[item].down; cell != item; cell = cells_[cell].down) {
      if (colour == no_colour || cells_[cell].colour != colour) hide(cells_[cell].option);
    }
  }
}

void Links::hide(Option option) {
  for (auto cell = first_cell_[option], end = first_cell_[option + 1]; cell != end; ++cell) {
    const Cell links = cells_[cell];
    cells_[links.up].down = links.down;
    cells_[links.down].up = links.up;
    --items_[links.item].size;
  }
  live_[option] = 0;
  hidden_.push_back(option);
}

void Links::undo(const Node& node) {
  for (; chosen_.size() > node.chosen; chosen_.pop_back()) {
    const auto uses = model_.uses[chosen_.back()];
    for (auto use = uses.end(); use != uses.begin();) {
      --use;
      Header& header = items_[use->item];
      if (header.coverage-- != model_.bounds[use->item].min) continue;
      items_[header.left].right = items_[header.right].left = use->item;
    }
  }
  for (; hidden_.size() > node.hidden; hidden_.pop_back()) {
    const Option option = hidden_.back();
    for (auto cell = first_cell_[option], end = first_cell_[option + 1]; cell != end; ++cell) {
      const Cell links = cells_[cell];
      cells_[links.up].down = cells_[links.down].up = cell;
      ++items_[links.item].size;
    }
    live_[option] = 1;
  }
}

}  // namespace dlx
