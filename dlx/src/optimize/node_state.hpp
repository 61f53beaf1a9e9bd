// What is left to decide at a node, for searches that jump from node to node.
#pragma once

#include <vector>

#include "optimize/rows.hpp"
#include "search/context.hpp"

namespace dlx {

/// Nothing is undone: a node is entered from its lists, and settled by passes over its live options.
class Remainder {
 public:
  Remainder(const Model& model, const Rows& rows) : model_(model), rows_(rows) {}

  /// Returns false if the chosen options conflict. `position.live` may hold options that they rule out.
  bool enter(const Position& position);

  /// Returns false if it conflicts with those chosen. It must not stay live.
  bool choose(Option option);

  void keep_only(std::vector<Option> live) { position_.live = std::move(live); }

  template <class Unwanted>
  void drop_if(Unwanted unwanted) {
    std::erase_if(position_.live, unwanted);
  }

  /// Drops the options that no longer fit, and counts the rest.
  void tally(Run& run);

  /// The same, and chooses the options that are forced. Returns false at a dead end.
  bool settle(Run& run);

  [[nodiscard]] const Position& position() const { return position_; }
  [[nodiscard]] const Rows& rows() const { return rows_; }

  // These hold after either.
  [[nodiscard]] bool is_solution() const { return unmet_ == 0; }
  [[nodiscard]] std::uint32_t need(Row row) const { return needs_[row]; }
  [[nodiscard]] std::uint32_t room(Row row) const { return std::min(rooms_[row], sizes_[row]); }
  [[nodiscard]] std::uint32_t size(Row row) const { return sizes_[row]; }  ///< In live options.

  /// Whether the row rules out any set of live options.
  [[nodiscard]] bool binds(Row row) const { return needs_[row] > 0 || sizes_[row] > rooms_[row]; }

 private:
  [[nodiscard]] bool fits(Option option) const;

  const Model& model_;
  const Rows& rows_;
  Position position_;
  std::vector<std::uint32_t> needs_;
  std::vector<std::uint32_t> rooms_;  ///< A clique's stays 1, since its options rule each other out anyway.
  std::vector<std::uint32_t> sizes_;
  std::vector<Colour> colours_;  ///< Of the items without room.
  std::uint64_t unmet_ = 0;      ///< The sum of the needs.
  bool crowded_ = false;         ///< Whether a live option may have ceased to fit.
};

}  // namespace dlx
