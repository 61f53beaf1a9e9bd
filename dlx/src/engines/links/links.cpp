// Dancing links, the reference engine: each item's live options form a circular doubly linked list.
#include <algorithm>
#include <cstdint>
#include <iterator>
#include <vector>

#include "engines/engine.hpp"
#include "search/tree_search.hpp"

namespace dlx {

/// An unlinked cell keeps its own links, so relinking in reverse order restores every list exactly. It
/// branches on the first item with the fewest branches, and has no tuning.
class Links final : public Engine {
 public:
  struct Node {
    std::size_t hidden = 0;  ///< The lengths of the trails.
    std::size_t chosen = 0;
    Item item = 0;  ///< The item to branch on, or `root_` to branch on every live option.
    std::uint32_t children = 0;
  };

  explicit Links(const Model& model)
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

  void search(const Subproblem& part, SearchContext& context) override {
    context_ = &context;
    undo({});
    for (const Option option : part.excluded) {
      if (live_[option] != 0) hide(option);
    }
    for (const Option option : part.forced) {
      if (live_[option] == 0) return;
      hide(option);
      include(option);
    }
    TreeSearch(*this, context).explore(nodes_.data());
  }

  bool expand(Node& node) {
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

  void descend(Node& parent, Node& /*child*/) {
    undo(parent);
    include(skip(parent));
    ++context_->statistics.nodes;
    context_->spend(50 * static_cast<Ticks>(hidden_.size() - parent.hidden));
  }

  Option skip(Node& parent) {
    const Option option =
        parent.item != root_
            ? cells_[cells_[parent.item].down].option
            : *std::ranges::find_if(model_.usable, [&](Option other) { return live_[other]; });
    hide(option);
    ++parent.hidden;
    return option;
  }

  void exclude(Node& /*node*/, std::span<const Option> options) {
    for (const Option option : options) hide(option);
  }

  static bool delegate(const Node& /*node*/, TreeSearch<Links>& /*search*/) { return false; }

  void list_chosen(const Node& /*node*/, std::vector<Option>& out) const {
    out.insert(out.end(), chosen_.begin(), chosen_.end());
  }

  void list_live(const Node& /*node*/, std::vector<Option>& out) const {
    std::ranges::copy_if(model_.usable, std::back_inserter(out),
                         [&](Option option) { return live_[option]; });
    context_->spend(2 * static_cast<Ticks>(model_.usable.size()));
  }

  [[nodiscard]] Ticks step_ticks() const { return 100 + 3 * static_cast<Ticks>(items_.size()); }

 private:
  /// One use of an item by an option, or the head of the item's list.
  struct Cell {
    std::uint32_t up, down;
    Item item;
    Option option;
    Colour colour;
  };

  struct Header {
    Item left, right;        ///< In the list of items that need more options.
    std::uint32_t size;      ///< Live options.
    std::uint32_t coverage;  ///< Chosen options.
  };

  /// The option must be hidden already.
  void include(Option option) {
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

  void hide(Option option) {
    for (auto cell = first_cell_[option], end = first_cell_[option + 1]; cell != end; ++cell) {
      const Cell links = cells_[cell];
      cells_[links.up].down = links.down;
      cells_[links.down].up = links.up;
      --items_[links.item].size;
    }
    live_[option] = 0;
    hidden_.push_back(option);
  }

  void undo(const Node& node) {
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

  const Model& model_;
  SearchContext* context_ = nullptr;
  Item root_;  ///< Heads the list of items.
  std::vector<Header> items_;
  std::vector<Cell> cells_;                ///< One head for each item, then the options' cells.
  std::vector<std::uint32_t> first_cell_;  ///< Of each option, and one past the last.
  std::vector<std::uint8_t> live_;
  std::vector<Option> hidden_;
  std::vector<Option> chosen_;
  std::vector<Node> nodes_;
};

std::unique_ptr<Engine> make_links_engine(const Model& model) { return std::make_unique<Links>(model); }

}  // namespace dlx
