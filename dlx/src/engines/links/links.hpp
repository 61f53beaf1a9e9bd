// Dancing links, the reference structure: each item's live options form a doubly linked ring.
#pragma once

#include <cstdint>
#include <vector>

#include "engines/engine.hpp"
#include "search/tree_search.hpp"

namespace dlx {

/// An unlinked cell keeps its own links, so relinking in reverse order restores every ring exactly.
/// It branches on the first item with the fewest branches, and has no tuning.
class Links final : public Engine {
 public:
  struct Node {
    std::size_t hidden = 0;  ///< The lengths of the trails.
    std::size_t chosen = 0;
    Item item = 0;  ///< The item to branch on, or `root_` to branch on every live option.
    std::uint32_t children = 0;
  };

  explicit Links(const Model& model);

  void search(const Subproblem& part, Run& run) override;

  bool settle(Node& node);
  void descend(Node& parent, Node& child);
  Option skip(Node& parent);
  void exclude(Node& node, std::span<const Option> options);
  static bool delegate(const Node& /*node*/, TreeSearch<Links>& /*search*/) { return false; }
  void list_chosen(const Node& node, std::vector<Option>& out) const;
  void list_live(const Node& node, std::vector<Option>& out) const;
  [[nodiscard]] Cycles step_cycles() const { return 100 + 3 * static_cast<Cycles>(items_.size()); }

 private:
  /// One use of an item by an option, or the head of the item's ring.
  struct Cell {
    std::uint32_t up, down;
    Item item;
    Option option;
    Colour colour;
  };

  struct Header {
    Item left, right;        ///< In the ring of items that need more options.
    std::uint32_t size;      ///< Live options.
    std::uint32_t coverage;  ///< Chosen options.
  };

  void include(Option option);
  void hide(Option option);
  void undo(const Node& node);

  const Model& model_;
  Run* run_ = nullptr;
  Item root_;  ///< Heads the ring of items.
  std::vector<Header> items_;
  std::vector<Cell> cells_;                ///< One head for each item, then the options' cells.
  std::vector<std::uint32_t> first_cell_;  ///< Of each option, and one past the last.
  std::vector<std::uint8_t> live_;
  std::vector<Option> hidden_;
  std::vector<Option> chosen_;
  std::vector<Node> nodes_;
};

}  // namespace dlx
