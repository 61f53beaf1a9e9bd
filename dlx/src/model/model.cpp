#include "model/model.hpp"

#include <algorithm>
#include <random>
#include <stdexcept>
#include <unordered_map>

namespace dlx {

Model::Model(Definition definition) : Definition(std::move(definition)) {
  order_options();
  index_items();
  index_options();
}

void Model::check(const Subproblem& part) const {
  for (const auto* list : {&part.forced, &part.excluded}) {
    for (const Option option : *list) {
      if (option >= uses.size()) throw std::invalid_argument(unknown_option(option));
    }
  }
}

void Model::order_options() {
  const auto is_closed = [&](Use use) { return items[use.item].multiplicity.max == 0; };
  std::mt19937_64 random(seed.value_or(0));
  std::vector<double> unit_cost(uses.size());
  for (Option option = 0; option < uses.size(); ++option) {
    const auto primary =
        std::ranges::count_if(uses[option], [&](Use use) { return items[use.item].primary; });
    if (primary == 0 || std::ranges::any_of(uses[option], is_closed)) continue;
    usable.push_back(option);
    unit_cost[option] = seed ? static_cast<double>(random())
                             : static_cast<double>(costs[option]) / static_cast<double>(primary);
  }
  const auto cheaper = [&](Option a, Option b) { return unit_cost[a] < unit_cost[b]; };
  if (!std::ranges::is_sorted(usable, cheaper)) std::stable_sort(usable.begin(), usable.end(), cheaper);
}

void Model::index_items() {
  options_of.group(items.size(), [&](auto put) {
    for (const Option option : usable) {
      for (const Use use : uses[option]) put(use.item, option);
    }
  });
  colours_of.group(items.size(), [&](auto put) {
    for (const Option option : usable) {
      for (const Use use : uses[option]) put(use.item, use.colour);
    }
  });
  std::uint64_t pairs = 0;
  for (Item item = 0; item < items.size(); ++item) {
    const Multiplicity asked = items[item].multiplicity;
    const auto beyond_reach = static_cast<std::uint32_t>(options_of[item].size() + 1);
    bounds.push_back({std::min(asked.min, beyond_reach), std::clamp(asked.max, 1U, beyond_reach)});
    if (items[item].primary && asked != Multiplicity{}) multiplicity_items.push_back(item);
    pairs += std::uint64_t{options_of[item].size()} * options_of[item].size() / bounds[item].max;
  }
  mean_conflicts = usable.empty() ? 0 : pairs / usable.size();
}

void Model::index_options() {
  std::unordered_map<std::uint64_t, ItemColour> numbers;
  const auto item_colour_of = [&](Use use) {
    const std::uint64_t pair = std::uint64_t{use.item} << 32 | use.colour;
    return numbers.try_emplace(pair, static_cast<ItemColour>(numbers.size() + 1)).first->second;
  };
  for (Option option = 0; option < uses.size(); ++option) {
    for (const Use use : uses[option]) {
      if (bounds[use.item].min > 0) required_items.add(use.item);
      item_colours.add(use.colour == no_colour ? 0 : item_colour_of(use));
    }
    required_items.end_row();
    item_colours.end_row();
  }
  item_colour_count = numbers.size() + 1;
  std::uint64_t needs = 0;
  for (const Multiplicity bound : bounds) needs += bound.min;
  typical_depth = needs * usable.size() / (required_items.value_count() + 1);
}

/// Each forced option gets an item of its own, and the excluded ones share one that must never be covered.
Problem restricted(const Problem& problem, const Subproblem& part) {
  const Model& model = Model::of(problem);
  model.check(part);
  if (part.empty()) return problem;
  Definition definition = model;
  std::vector<std::vector<Item>> added(model.uses.size());
  for (const Option option : part.forced) {
    if (!added[option].empty()) continue;
    const Item item = definition.add_item({});
    // The item must not make an option usable that had no primary item.
    if (std::ranges::any_of(model.uses[option], [&](Use use) { return model.items[use.item].primary; })) {
      added[option].push_back(item);
    }
  }
  const Item never = part.excluded.empty() ? 0 : definition.add_item({0});
  for (const Option option : part.excluded) {
    if (std::ranges::count(added[option], never) == 0) added[option].push_back(never);
  }
  definition.uses.clear();
  for (Option option = 0; option < added.size(); ++option) {
    for (const Use use : model.uses[option]) definition.uses.add(use);
    for (const Item item : added[option]) definition.uses.add(item);
    definition.uses.end_row();
  }
  return Model::problem_of(std::move(definition));
}

Problem shuffled(const Problem& problem, std::uint64_t seed) {
  Definition definition = Model::of(problem);
  std::ranges::fill(definition.costs, 0);
  definition.seed = seed;
  return Model::problem_of(std::move(definition));
}

}  // namespace dlx
