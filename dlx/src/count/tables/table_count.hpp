// Counts by dynamic programming, a little at a time: looks for a good join tree, and computes its tables.
#pragma once

#include <algorithm>
#include <cmath>
#include <memory>
#include <random>
#include <vector>

#include "count/tables/dynamic_program.hpp"
#include "count/tables/item_order.hpp"

namespace dlx {

/// Looks for a join tree of low cost, by trying one order of the items after another.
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

/// A better tree can save exponential work, so looking for one gets a share of the work that the tables are
/// expected to take. The tables start again on a better tree when that pays.
class TableCount {
 public:
  /// Every option of `problem` must have a primary item, and every item an option.
  TableCount(Problem problem, std::size_t max_bytes, bool will_go_back, SearchContext& context)
      : problem_(std::move(problem)),
        model_(Model::of(problem_)),
        max_bytes_(max_bytes),
        will_go_back_(will_go_back),
        context_(context),
        items_(summarise_items(model_)),
        finder_(model_, items_, max_bytes / 4, context) {}

  [[nodiscard]] bool is_finished() const { return is_finished_; }
  [[nodiscard]] DynamicProgram& program() { return *program_; }

  /// Whether the tables of the best tree that it can find do not fit in memory.
  [[nodiscard]] bool has_failed() const { return !program_ && !has_better_tree() && finder_.is_stalled(); }

  [[nodiscard]] bool has_final_tree() const { return finder_.is_stalled(); }

  /// In ticks, from the tree alone. It is seldom much too low.
  [[nodiscard]] double predicted_work() const { return 40 * finder_.best().cost; }

  /// In ticks, from the tables so far too.
  [[nodiscard]] double work_left() const { return program_ ? program_->work_left() : predicted_work(); }

  [[nodiscard]] double fraction_done() const { return program_work_ / (program_work_ + work_left()); }

  /// The options of an item that is covered once: one that has few of them, and is in the costliest joins.
  [[nodiscard]] std::span<const Option> slicing_options() const {
    const JoinTree& tree = finder_.best();
    std::vector<double> costs(items_.size());
    for (std::size_t node = 0; node < tree.nodes.size(); ++node) {
      for (const auto [item, outside] : tree.bags[node]) {
        if (model_.bounds[item] != Multiplicity{}) continue;
        costs[item] += tree.nodes[node].cost / static_cast<double>(model_.options_of[item].size());
      }
    }
    const auto widest = std::ranges::max_element(costs);
    return *widest > 0 ? model_.options_of[widest - costs.begin()] : std::span<const Option>();
  }

  void advance(Ticks work) {
    const Ticks until = context_.spent() + work;
    while (!is_finished_ && !has_failed() && context_.spent() < until) {
      if (should_plan()) {
        planning_ += static_cast<double>(context_.measure([&] { finder_.try_an_order(); }));
        continue;
      }
      const auto spent = static_cast<double>(context_.measure([&] { compute(until - context_.spent()); }));
      computing_ += spent;
      program_work_ += spent;
    }
  }

 private:
  /// After a failure, a tree that is only a little better would fail too.
  [[nodiscard]] bool has_better_tree() const {
    return finder_.best().cost < program_cost_ * (program_ ? 0.7 * (1 - fraction_done()) : 0.3);
  }

  [[nodiscard]] bool should_plan() const {
    if (!program_) return !has_better_tree();
    return !finder_.is_stalled() && planning_ < std::min(work_left(), 3 * predicted_work()) / 8 &&
           (finder_.tries() < 8 || planning_ < 2 * computing_);
  }

  void compute(Ticks work) {
    using enum DynamicProgram::Status;
    if (has_better_tree()) {
      program_.reset();
      program_cost_ = finder_.best().cost;
      program_work_ = 0;
      program_ = make_dynamic_program(model_, items_, finder_.best(), max_bytes_, will_go_back_, context_);
      return;
    }
    const DynamicProgram::Status status =
        program_->advance(std::min(work, 100'000 + static_cast<Ticks>(computing_ / 8)));
    is_finished_ = status == finished;
    if (status == out_of_memory) program_.reset();
  }

  Problem problem_;
  const Model& model_;
  std::size_t max_bytes_;
  bool will_go_back_;
  SearchContext& context_;
  std::vector<ItemSummary> items_;
  TreeFinder finder_;

  std::unique_ptr<DynamicProgram> program_;
  double program_cost_ = HUGE_VAL;  ///< Of the latest program's tree.
  bool is_finished_ = false;

  // The work so far.
  double planning_ = 0;
  double computing_ = 0;
  double program_work_ = 0;  ///< The latest program's part of `computing_`.
};

}  // namespace dlx
