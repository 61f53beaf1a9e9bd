#include "model/model.hpp"

#include <algorithm>
#include <unordered_map>

namespace dlx {

Model::Model(const Definition& definition) : Definition(definition) {
  order_options();
  index_items();
  index_options();
}

void Model::order_options() {
  std::vector<double> unit_cost(uses.size());
  for (Option option = 0; option < uses.size(); ++option) {
    const auto primary =
        std::ranges::count_if(uses[option], [&](Use use) { return items[use.item].primary; });
    if (primary == 0) continue;
    usable.push_back(option);
    unit_cost[option] = static_cast<double>(costs[option]) / static_cast<double>(primary);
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
    bounds.push_back({std::min(asked.min, beyond_reach), std::min(asked.max, beyond_reach)});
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

}  // namespace dlx
