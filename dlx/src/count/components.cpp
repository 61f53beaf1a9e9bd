#include "count/components.hpp"

#include <algorithm>
#include <iterator>
#include <numeric>
#include <optional>
#include <utility>

namespace dlx {

Factors::Factors(const Model& model)
    : model_(model),
      counters_(model),
      unused_weights_(model.items.size()),
      binding_(model.items.size()),
      parents_(model.items.size()),
      numbers_(model.items.size(), none) {}

bool Factors::find(const Subproblem& part, Run& run) {
  const std::uint64_t nodes = run.statistics.nodes;
  const bool possible = counters_.start(part) && counters_.propagate(unused_weights_, run);
  run.statistics.nodes = nodes;  // They are no part of the search tree.
  if (!possible) return false;
  live_.clear();
  std::ranges::copy_if(model_.usable, std::back_inserter(live_),
                       [&](Option option) { return counters_.is_live(option); });
  find_binding_items();
  join_items();

  std::uint32_t count = 0;
  for (const Option option : live_) {
    std::uint32_t& number = numbers_[leader_of_option(option)];
    if (number == none) number = count++;
  }
  if (count > 1) {
    options_.group(count, [&](auto put) {
      for (const Option option : live_) put(numbers_[leader_of_option(option)], option);
    });
  }
  std::ranges::fill(numbers_, none);
  return count > 1;
}

void Factors::find_binding_items() {
  const auto has_clash = [&](Item item) {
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
    binding_[item] = model_.items[item].primary || has_clash(item);
  }
}

void Factors::join_items() {
  std::iota(parents_.begin(), parents_.end(), 0);
  for (const Option option : live_) {
    Item leader = none;
    for (const Use use : model_.uses[option]) {
      if (!binding_[use.item]) continue;
      const Item other = leader_of(use.item);
      if (leader != none) parents_[std::max(leader, other)] = std::min(leader, other);
      leader = std::min(leader, other);
    }
  }
}

/// Halves the path on its way.
Item Factors::leader_of(Item item) {
  while (parents_[item] != item) item = parents_[item] = parents_[parents_[item]];
  return item;
}

Item Factors::leader_of_option(Option option) {
  return leader_of(
      std::ranges::find_if(model_.uses[option], [&](Use use) { return binding_[use.item]; })->item);
}

Multiplicity Factors::still_wanted(Item item) const {
  const auto [min, max] = model_.bounds[item];
  const std::uint32_t coverage = counters_.coverage()[item];
  return {min - std::min(min, coverage), max - coverage};
}

bool Factors::is_one_choice(std::size_t factor) const {
  return std::ranges::all_of(options_[factor], [&](Option option) {
    const auto binds = [&](Use use) { return binding_[use.item]; };
    const auto uses = model_.uses[option];
    return std::ranges::count_if(uses, binds) == 1 &&
           still_wanted(std::ranges::find_if(uses, binds)->item) == Multiplicity{};
  });
}

Problem Factors::pose(std::span<const Option> options) {
  std::vector<Item> items;
  for (const Option option : options) {
    for (const Use use : model_.uses[option]) {
      if (binding_[use.item] && std::exchange(numbers_[use.item], 0) == none) items.push_back(use.item);
    }
  }
  std::ranges::sort(items);  // Ties go to the earlier item, here too.
  ProblemBuilder builder;
  for (const Item item : items) {
    numbers_[item] =
        model_.items[item].primary ? builder.add_primary({}, still_wanted(item)) : builder.add_secondary();
  }
  std::vector<Use> uses;
  for (const Option option : options) {
    uses.clear();
    for (const Use use : model_.uses[option]) {
      if (binding_[use.item]) uses.emplace_back(numbers_[use.item], use.colour);
    }
    builder.add_option(uses);
  }
  for (const Item item : items) numbers_[item] = none;
  return builder.build();
}

}  // namespace dlx
