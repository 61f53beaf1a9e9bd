// Finds the independent parts of a problem, whose counts multiply.
#pragma once

#include <algorithm>
#include <limits>
#include <numeric>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "engines/sparse/counters.hpp"

namespace dlx {

/// Two live options are connected if they share a primary item, or a secondary item over which some live
/// options conflict. A solution is the forced options plus any one solution of each connected component.
class Components {
 public:
  explicit Components(const Model& model)
      : model_(model),
        counters_(model),
        binding_(model.items.size()),
        parents_(model.items.size()),
        numbers_(model.items.size(), none) {}

  /// Takes the options that `part` forces, and those that follow. Returns whether several components are
  /// left.
  bool find(const Subproblem& part, SearchContext& context) {
    const std::uint64_t nodes = context.statistics.nodes;
    is_possible_ = counters_.start(part) && counters_.propagate(context);
    context.statistics.nodes = nodes;  // Forced options are no part of the search tree.
    options_.clear();
    if (!is_possible_) return false;
    live_.clear();
    counters_.list_live(live_);
    find_binding_items();
    std::iota(parents_.begin(), parents_.end(), 0);
    for (const Option option : live_) {
      const Item root = root_of_option(option);
      for (const Use use : model_.uses[option]) {
        if (binding_[use.item]) parents_[root_of(use.item)] = root;
      }
    }

    std::uint32_t found = 0;
    for (const Option option : live_) {
      std::uint32_t& number = numbers_[root_of_option(option)];
      if (number == none) number = found++;
    }
    if (found > 1) {
      options_.group(found, [&](auto put) {
        for (const Option option : live_) put(numbers_[root_of_option(option)], option);
      });
    }
    std::ranges::fill(numbers_, none);
    return found > 1;
  }

  /// False if `part` plainly has no solution. Then nothing else may be called.
  [[nodiscard]] bool is_possible() const { return is_possible_; }

  [[nodiscard]] Counters& counters() { return counters_; }
  [[nodiscard]] std::span<const Option> chosen() const { return counters_.chosen(); }
  [[nodiscard]] std::span<const Option> live() const { return live_; }

  /// 0 unless there are several.
  [[nodiscard]] std::size_t size() const { return options_.size(); }
  std::span<const Option> operator[](std::size_t component) const { return options_[component]; }

  /// The components' numbers, from the smallest to the largest.
  [[nodiscard]] std::vector<std::size_t> by_size() const {
    std::vector<std::size_t> order(size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t component) { return options_[component].size(); });
    return order;
  }

  /// The problem that consists of these options, which must be whole components. They keep this order.
  Problem make_problem(std::span<const Option> options) {
    std::vector<Item> items;
    for (const Option option : options) {
      for (const Use use : model_.uses[option]) {
        if (binding_[use.item] && std::exchange(numbers_[use.item], 0) == none) items.push_back(use.item);
      }
    }
    std::ranges::sort(items);  // The search breaks ties by item order, so keep that order.
    Definition rest;
    for (const Item item : items) {
      numbers_[item] = rest.add_item(remaining_multiplicity(item));
      rest.items.back().primary = model_.items[item].primary;
    }
    for (const Option option : options) {
      for (const Use use : model_.uses[option]) {
        if (binding_[use.item]) rest.uses.add({numbers_[use.item], use.colour});
      }
      rest.uses.end_row();
    }
    rest.costs.resize(options.size());
    for (const Item item : items) numbers_[item] = none;
    return Model::problem_of(std::move(rest));
  }

  /// Whether each solution of the component is a single one of its options.
  [[nodiscard]] bool is_one_choice(std::size_t component) const {
    return std::ranges::all_of(options_[component], [&](Option option) {
      const auto binds = [&](Use use) { return binding_[use.item]; };
      const auto uses = model_.uses[option];
      return std::ranges::count_if(uses, binds) == 1 &&
             remaining_multiplicity(std::ranges::find_if(uses, binds)->item) == Multiplicity{};
    });
  }

 private:
  static constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();

  void find_binding_items() {
    const auto has_conflict = [&](Item item) {
      std::optional<Colour> seen;
      const Colour* colours = model_.colours_of[item].data();
      for (const Option option : model_.options_of[item]) {
        const Colour colour = *colours++;
        if (!counters_.is_live(option)) continue;
        if (seen && (colour != *seen || colour == no_colour)) return true;
        seen = colour;
      }
      return false;
    };
    for (Item item = 0; item < binding_.size(); ++item) {
      binding_[item] = model_.items[item].primary || has_conflict(item);
    }
  }

  /// Union-find, with path halving.
  Item root_of(Item item) {
    while (parents_[item] != item) item = parents_[item] = parents_[parents_[item]];
    return item;
  }

  Item root_of_option(Option option) {
    return root_of(
        std::ranges::find_if(model_.uses[option], [&](Use use) { return binding_[use.item]; })->item);
  }

  [[nodiscard]] Multiplicity remaining_multiplicity(Item item) const {
    const auto [min, max] = model_.bounds[item];
    const std::uint32_t coverage = counters_.coverage()[item];
    return {min - std::min(min, coverage), max - coverage};
  }

  const Model& model_;
  Counters counters_;
  bool is_possible_ = false;
  std::vector<Option> live_;
  std::vector<bool> binding_;           ///< Whether an item limits which live options go together.
  std::vector<Item> parents_;           ///< A union-find forest, with one tree for each component.
  std::vector<std::uint32_t> numbers_;  ///< Scratch for each item, and `none` between uses.
  Table<Option> options_;               ///< Of each component.
};

}  // namespace dlx
