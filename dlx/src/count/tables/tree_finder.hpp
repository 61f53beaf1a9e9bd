// Looks for a join tree of low cost, by trying one order of the items after another.
#pragma once

#include <algorithm>
#include <cmath>
#include <random>
#include <vector>

#include "count/tables/item_order.hpp"

namespace dlx {

/// Sweeps suit boards and other narrow problems, and minimum fill suits those that are like trees.
class TreeFinder {
 public:
  TreeFinder(const Model& model, std::span<const ItemSummary> items, std::size_t max_bytes,
             SearchContext& context)
      : model_(model),
        items_(items),
        max_bytes_(max_bytes),
        context_(context),
        has_secondary_(std::ranges::any_of(model.items, [](const auto& item) { return !item.primary; })),
        orders_(model, context) {
    best_.cost = HUGE_VAL;
  }

  /// Its cost is infinite until one has been found.
  [[nodiscard]] const JoinTree& best() const { return best_; }

  [[nodiscard]] std::size_t tries() const { return tries_; }

  /// Whether more tries are unlikely to find a better tree.
  [[nodiscard]] bool is_stalled() const { return tries_ > (best_.cost < 1e15 ? 80 + 12 * best_try_ : 16); }

  void try_an_order() {
    const std::size_t number = tries_++;
    const bool is_min_fill_due = min_fill_work_ * (best_shape_ == TreeShape::branching ? 1 : 5) < sweep_work_;
    if (number == 0) {
      try_path(orders_.given());
    } else if (number == 1 || (number >= quick_tries && is_min_fill_due && may_be_like_a_tree_)) {
      min_fill_work_ += context_.measure([&] {
        const std::vector<Item> order = orders_.min_fill(number == 1 ? 16 : 96, random_);
        may_be_like_a_tree_ = number == 1 || !order.empty();
        if (!order.empty()) try_shape(order, TreeShape::branching, best_.cost);
      });
    } else {
      sweep_work_ += context_.measure([&] {
        std::vector<Item> order = orders_.sweep(next_start(), number % 3 == 0, random_);
        if (!order.empty()) latest_end_ = {order.back()};
        try_path(std::move(order));
      });
    }
  }

 private:
  /// These first tries give up early on a costly tree, since the next may be of the right kind.
  static constexpr std::size_t quick_tries = 4;

  /// Where one sweep ends is a good place to start another. So is either end of the best path.
  std::vector<Item> next_start() {
    const std::vector<Item>& items = orders_.given();
    const std::uint64_t choice = tries_ <= quick_tries + 1 || items.empty() ? 0 : random_() % 8;
    if (choice == 1) return {items[random_() % items.size()]};
    if (choice == 0 || best_path_.empty()) return latest_end_;
    const auto length = static_cast<std::ptrdiff_t>(1 + random_() % best_path_.size() * 2 / 3);
    if (choice < 5) return {best_path_.begin(), best_path_.begin() + length};
    return {best_path_.rbegin(), best_path_.rbegin() + length};
  }

  void try_path(std::vector<Item> order) {
    for (int direction = 0; direction < 2; ++direction) {
      const double to_beat = std::min(best_path_cost_, 100 * best_.cost);
      if (const double cost = try_shape(order, TreeShape::path, to_beat); cost < to_beat) {
        best_path_ = order;
        best_path_cost_ = cost;
      }
      std::ranges::reverse(order);
    }
  }

  /// Returns the order's cost, or `to_beat` if that is less.
  double try_shape(const std::vector<Item>& order, TreeShape shape, double to_beat) {
    const auto plan = [&](std::span<const Item> items) {
      const double max_cost = tries_ <= quick_tries ? std::min(to_beat, 1e9) : to_beat;
      std::optional<JoinTree> tree = plan_joins(model_, items_, items, shape, max_cost, max_bytes_, context_);
      if (!tree) return;
      to_beat = tree->cost;
      if (tree->cost < 0.9 * best_.cost) best_try_ = tries_;
      if (tree->cost >= best_.cost) return;
      best_ = std::move(*tree);
      best_shape_ = shape;
    };
    const std::vector<Item> whole = orders_.with_hubs(order);
    plan(whole);
    if (has_secondary_) plan(orders_.primary_first(whole));
    return to_beat;
  }

  const Model& model_;
  std::span<const ItemSummary> items_;
  std::size_t max_bytes_;
  SearchContext& context_;
  bool has_secondary_;
  ItemOrders orders_;
  std::mt19937_64 random_;

  std::size_t tries_ = 0;
  Ticks sweep_work_ = 0;
  Ticks min_fill_work_ = 0;
  bool may_be_like_a_tree_ = true;
  std::vector<Item> latest_end_;

  JoinTree best_;
  TreeShape best_shape_ = TreeShape::path;
  std::size_t best_try_ = 0;  ///< The latest that was clearly better than all before it.
  std::vector<Item> best_path_;
  double best_path_cost_ = HUGE_VAL;
};

}  // namespace dlx
