// Heuristic orders in which to finish the items of a problem, so that few are unfinished at a time.
#pragma once

#include <algorithm>
#include <queue>
#include <random>
#include <tuple>
#include <vector>

#include "count/tables/join_tree.hpp"

namespace dlx {

/// Works on the graph in which items are neighbours if an option has both. Items with far more neighbours
/// than most would hide its shape, so these *hubs* are left out of the graph and the orders.
class ItemOrders {
 public:
  ItemOrders(const Model& model, SearchContext& context)
      : model_(model), context_(context), stamps_(model.items.size()) {
    std::vector<std::size_t> degrees;
    for (Item item = 0; item < stamps_.size(); ++item) degrees.push_back(find_neighbours(item).size());
    std::vector<std::size_t> sorted = degrees;
    std::ranges::sort(sorted);
    const std::size_t limit = std::min(16 + 6 * sorted[sorted.size() * 3 / 4], max_degree);
    for (Item item = 0; item < degrees.size(); ++item) {
      (degrees[item] > limit ? hubs_ : ordinary_).push_back(item);
      for (const Item other : degrees[item] > limit ? std::span<const Item>() : find_neighbours(item)) {
        if (degrees[other] <= limit) neighbours_.add(other);
      }
      neighbours_.end_row();
    }
  }

  /// The order in which the problem was written.
  [[nodiscard]] const std::vector<Item>& given() const { return ordinary_; }

  [[nodiscard]] std::vector<Item> with_hubs(std::vector<Item> order) const {
    order.insert(order.end(), hubs_.begin(), hubs_.end());
    return order;
  }

  /// Grows a region, as Sloan's algorithm does, from the items of `start`. It takes the item on the region's
  /// edge that has the fewest neighbours beyond the edge, the most in the region, and has waited longest, in
  /// a random mix. A plain sweep heeds only the first of these.
  std::vector<Item> sweep(std::span<const Item> start, bool is_plain, std::mt19937_64& random) {
    const auto weight = [&] {
      return static_cast<std::int64_t>(is_plain || random() % 5 < 2 ? 0 : 1 << random() % 8);
    };
    const std::int64_t beyond_weight = 16 + 128 * weight();
    const std::int64_t inside_weight = 32 * weight();
    const std::int64_t waiting_weight = 4 * weight();
    const std::uint64_t noise =
        1 + (is_plain || random() % 2 == 0 ? 0 : random() % (beyond_weight + inside_weight));
    std::vector<std::int64_t> scores(stamps_.size());
    for (const Item item : ordinary_) {
      scores[item] =
          beyond_weight * std::ssize(neighbours_[item]) + static_cast<std::int64_t>(random() % noise);
    }

    std::vector<Item> order;
    std::vector<Item> edge;
    const std::uint32_t reached = ++stamp_;
    const auto reach = [&](Item item) {
      if (std::exchange(stamps_[item], reached) == reached) return;
      edge.push_back(item);
      scores[item] += waiting_weight * std::ssize(order);
      for (const Item other : neighbours_[item]) scores[other] -= beyond_weight;
    };
    const auto take = [&](std::vector<Item>::iterator place) {
      const Item item = order.emplace_back(*place);
      context_.spend(80 + 2 * (edge.end() - place) + 8 * std::ssize(neighbours_[item]));
      edge.erase(place);
      for (const Item other : neighbours_[item]) {
        scores[other] -= inside_weight;
        reach(other);
      }
    };
    for (const Item item : start) {
      reach(item);
      take(std::ranges::find(edge, item));
    }
    for (auto unreached = ordinary_.begin(); order.size() < ordinary_.size();) {
      while (edge.empty()) reach(*unreached++);
      const auto candidates = static_cast<std::ptrdiff_t>(std::min(edge.size(), max_degree));
      context_.spend(2 * candidates);
      take(std::ranges::min_element(edge.end() - candidates, edge.end(), {},
                                    [&](Item item) { return scores[item]; }));
    }
    return order;
  }

  /// The minimum-fill heuristic for tree decompositions: takes the item whose neighbours lack the fewest
  /// edges among themselves, and adds those edges. Returns nothing if an item has more than `max_clique`
  /// then.
  std::vector<Item> min_fill(std::size_t max_clique, std::mt19937_64& random) {
    filled_.assign(stamps_.size(), {});
    for (const Item item : ordinary_) {
      filled_[item].assign(neighbours_[item].begin(), neighbours_[item].end());
    }
    using Entry = std::tuple<std::size_t, std::uint64_t, Item, std::uint32_t>;  // Fill, tie-break, version.
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
    std::vector<std::uint32_t> versions(stamps_.size());
    const auto update = [&](Item item) {
      queue.emplace(fill_of(item, max_clique), random(), item, ++versions[item]);
    };
    std::ranges::for_each(ordinary_, update);

    std::vector<Item> order;
    while (!queue.empty()) {
      const auto [fill, tie_break, item, version] = queue.top();
      queue.pop();
      if (version != versions[item]) continue;
      if (filled_[item].size() > max_clique) return {};
      order.push_back(item);
      for (const Item neighbour : filled_[item]) {
        std::erase(filled_[neighbour], item);
        stamp(filled_[neighbour]);
        for (const Item other : filled_[item]) {
          if (other != neighbour && stamps_[other] != stamp_) filled_[neighbour].push_back(other);
        }
      }
      std::ranges::for_each(filled_[item], update);
    }
    return order;
  }

  /// Puts before each secondary item the primary items of its options, so that their choices are made whole.
  [[nodiscard]] std::vector<Item> primary_first(std::span<const Item> order) {
    std::vector<Item> changed;
    const std::uint32_t listed = ++stamp_;
    const auto list = [&](Item item) {
      if (std::exchange(stamps_[item], listed) != listed) changed.push_back(item);
    };
    for (const Item item : order) {
      for (const Option option :
           model_.items[item].primary ? std::span<const Option>() : model_.options_of[item]) {
        const auto uses = model_.uses[option];
        list(std::ranges::find_if(uses, [&](Use use) { return model_.items[use.item].primary; })->item);
      }
      list(item);
    }
    context_.spend(10 * static_cast<Ticks>(model_.uses.value_count()));
    return changed;
  }

 private:
  static constexpr std::size_t max_degree = 512;

  /// Stops soon after `max_degree`. The result lasts until the next call.
  std::span<const Item> find_neighbours(Item item) {
    found_.clear();
    stamps_[item] = ++stamp_;
    for (const Option option : model_.options_of[item]) {
      const auto uses = model_.uses[option].first(std::min(model_.uses[option].size(), max_degree + 2));
      context_.spend(5 + 2 * std::ssize(uses));
      for (const Use use : uses) {
        if (std::exchange(stamps_[use.item], stamp_) != stamp_) found_.push_back(use.item);
      }
      if (found_.size() > max_degree) break;
    }
    return found_;
  }

  void stamp(std::span<const Item> items) {
    ++stamp_;
    for (const Item item : items) stamps_[item] = stamp_;
    context_.spend(30 + 3 * std::ssize(items));
  }

  std::size_t fill_of(Item item, std::size_t max_clique) {
    const std::vector<Item>& around = filled_[item];
    std::size_t missing = around.size() * around.size();
    if (around.size() > max_clique) return missing;
    stamp(around);
    for (const Item neighbour : around) {
      missing -=
          1 + std::ranges::count(filled_[neighbour], stamp_, [&](Item other) { return stamps_[other]; });
      context_.spend(15 + std::ssize(filled_[neighbour]));
    }
    return missing;
  }

  const Model& model_;
  SearchContext& context_;
  Table<Item> neighbours_;
  std::vector<Item> ordinary_;
  std::vector<Item> hubs_;
  std::vector<std::vector<Item>> filled_;  ///< The graph of the items that `min_fill` has yet to take.
  std::vector<std::uint32_t> stamps_;      ///< An item is marked if it has the latest stamp.
  std::uint32_t stamp_ = 0;
  std::vector<Item> found_;
};

}  // namespace dlx
