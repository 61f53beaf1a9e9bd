// The rows of a problem's linear program, and their state at one node of the LP tree.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "model/model.hpp"
#include "search/context.hpp"

namespace dlx {

using Row = std::uint32_t;

/// The problem as linear inequalities over its options, each of which is 0 or 1. Row i is item i, and holds
/// the options that use it without a colour, so the rows ignore colours. Each row after those is a clique:
/// options of which a solution has at most one.
class Rows {
 public:
  explicit Rows(const Model& model) : items_(model.items.size()), count_(items_) {
    for (Option option = 0; option < model.uses.size(); ++option) {
      for (const Use use : model.uses[option]) {
        if (use.colour == no_colour) rows_.add(use.item);
      }
      rows_.end_row();
    }
  }

  [[nodiscard]] std::size_t size() const { return count_; }
  [[nodiscard]] bool is_clique(Row row) const { return row >= items_; }
  [[nodiscard]] std::span<const Row> of(Option option) const { return rows_[option]; }

  void add(const Table<Option>& cliques) {
    Table<Row> extended;
    extended.group(rows_.size(), [&](auto put) {
      for (Option option = 0; option < rows_.size(); ++option) {
        for (const Row row : rows_[option]) put(option, row);
      }
      for (std::size_t clique = 0; clique < cliques.size(); ++clique) {
        for (const Option option : cliques[clique]) put(option, static_cast<Row>(count_ + clique));
      }
    });
    rows_ = std::move(extended);
    count_ += cliques.size();
  }

 private:
  Table<Row> rows_;
  std::size_t items_;
  std::size_t count_;
};

/// The LP tree jumps from node to node, so nothing is undone. A node is set up from its lists of options, and
/// is propagated by passes over its live options.
class NodeState {
 public:
  NodeState(const Model& model, const Rows& rows) : model_(model), rows_(rows) {}

  /// Returns false if the chosen options conflict. `position.live` may hold options that they rule out.
  bool enter(const Position& position) {
    needs_.resize(model_.items.size());
    rooms_.resize(model_.items.size());
    colours_.assign(model_.items.size(), no_colour);
    for (Item item = 0; item < model_.items.size(); ++item) {
      needs_[item] = model_.bounds[item].min;
      rooms_[item] = model_.bounds[item].max;
    }
    position_.chosen.clear();
    position_.live = position.live;
    return std::ranges::all_of(position.chosen, [&](Option option) { return choose(option); });
  }

  /// Returns false if the option conflicts with those chosen. The caller must remove it from the live
  /// options.
  bool choose(Option option) {
    if (!fits(option)) return false;
    for (const auto [item, colour] : model_.uses[option]) {
      colours_[item] = colour;
      if (rooms_[item] > 0) --rooms_[item];
      if (needs_[item] > 0) --needs_[item];
    }
    position_.chosen.push_back(option);
    must_filter_ = true;
    return true;
  }

  void keep_only(std::vector<Option> live) { position_.live = std::move(live); }

  template <class Unwanted>
  void drop_if(Unwanted unwanted) {
    std::erase_if(position_.live, unwanted);
  }

  /// Drops the options that no longer fit, and counts the rest.
  void count_live(SearchContext& context) {
    if (must_filter_) {
      context.spend(20 * static_cast<Ticks>(position_.live.size()));
      drop_if([&](Option option) { return !fits(option); });
      must_filter_ = false;
    }
    needs_.resize(rows_.size(), 0);
    rooms_.resize(rows_.size(), 1);
    sizes_.assign(rows_.size(), 0);
    std::size_t entries = 0;
    for (const Option option : position_.live) {
      for (const Row row : rows_.of(option)) ++sizes_[row];
      entries += rows_.of(option).size();
    }
    context.spend(static_cast<Ticks>(2 * entries + 10 * position_.live.size() + 3 * rows_.size()));
  }

  /// The same, and chooses the options that are forced. Returns false at a dead end.
  bool propagate(SearchContext& context) {
    for (;;) {
      count_live(context);
      bool forcing = false;
      for (Item item = 0; item < model_.items.size(); ++item) {
        if (sizes_[item] < needs_[item]) return false;
        forcing |= sizes_[item] == needs_[item] && needs_[item] > 0;
      }
      if (!forcing) return true;

      const auto is_tight = [&](Item item) { return sizes_[item] == needs_[item]; };
      std::vector<Option> forced;
      drop_if([&](Option option) {
        if (std::ranges::none_of(model_.required_items[option], is_tight)) return false;
        forced.push_back(option);
        return true;
      });
      if (!std::ranges::all_of(forced, [&](Option option) { return choose(option); })) return false;
    }
  }

  [[nodiscard]] const Position& position() const { return position_; }
  [[nodiscard]] const Rows& rows() const { return rows_; }

  // These are valid after either of those two calls.
  [[nodiscard]] bool is_solution() const { return std::ranges::count(needs_, 0U) == std::ssize(needs_); }
  [[nodiscard]] std::uint32_t need(Row row) const { return needs_[row]; }
  [[nodiscard]] std::uint32_t room(Row row) const { return std::min(rooms_[row], sizes_[row]); }
  [[nodiscard]] std::uint32_t size(Row row) const { return sizes_[row]; }  ///< In live options.

  /// Whether the row rules out any set of live options.
  [[nodiscard]] bool binds(Row row) const { return needs_[row] > 0 || sizes_[row] > rooms_[row]; }

 private:
  [[nodiscard]] bool fits(Option option) const {
    return std::ranges::all_of(model_.uses[option], [&](Use use) {
      return rooms_[use.item] > 0 || (use.colour != no_colour && use.colour == colours_[use.item]);
    });
  }

  const Model& model_;
  const Rows& rows_;
  Position position_;
  std::vector<std::uint32_t> needs_;
  std::vector<std::uint32_t> rooms_;  ///< A clique's stays 1, since its options rule each other out anyway.
  std::vector<std::uint32_t> sizes_;
  std::vector<Colour> colours_;  ///< Of the items without room.
  bool must_filter_ = false;     ///< Whether a live option may have ceased to fit.
};

}  // namespace dlx
