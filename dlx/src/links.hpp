// Dancing links: each item's live options are a doubly linked ring.
#pragma once

#include <cstdint>
#include <dlx/problem.hpp>
#include <optional>
#include <vector>

namespace dlx {

/// An unlinked node keeps its own links, so relinking in reverse order restores every ring exactly.
class Links {
 public:
  struct Mark {
    std::size_t hidden = 0;
    std::size_t covered = 0;
  };

  explicit Links(const Problem& problem);

  /// The uncovered primary item with the fewest live options, if there is one.
  [[nodiscard]] std::optional<Item> choose() const;
  [[nodiscard]] std::uint32_t size(Item item) const { return items_[item].size; }
  [[nodiscard]] Option first_option(Item item) const { return nodes_[nodes_[item].down].option; }
  [[nodiscard]] bool is_live(Option option) const { return live_[option] != 0; }

  void include(Option option);
  void exclude(Option option);

  [[nodiscard]] Mark mark() const { return {hidden_.size(), covered_.size()}; }
  void undo(Mark mark);

 private:
  struct Node {
    std::uint32_t up, down;
    Item item;
    Option option;
  };
  struct Header {
    Item left, right;
    std::uint32_t size;
  };

  std::vector<Node> nodes_;                ///< One head for each item, then the options' nodes.
  std::vector<std::uint32_t> first_node_;  ///< Of each option, and one past the last.
  std::vector<Header> items_;              ///< The last heads the ring of uncovered primary items.
  std::vector<std::uint8_t> live_;
  std::vector<Option> hidden_;
  std::vector<Item> covered_;
};

}  // namespace dlx
