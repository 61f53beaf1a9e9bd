#include "optimize/node_state.hpp"

#include <algorithm>

namespace dlx {

bool NodeState::enter(const Position& position) {
  needs_.resize(model_.items.size());
  rooms_.resize(model_.items.size());
  colours_.assign(model_.items.size(), no_colour);
  unmet_ = 0;
  for (Item item = 0; item < model_.items.size(); ++item) {
    unmet_ += needs_[item] = model_.bounds[item].min;
    rooms_[item] = model_.bounds[item].max;
  }
  position_.chosen.clear();
  position_.live = position.live;
  return std::ranges::all_of(position.chosen, [&](Option option) { return choose(option); });
}

inline bool NodeState::fits(Option option) const {
  return std::ranges::all_of(model_.uses[option], [&](Use use) {
    return rooms_[use.item] > 0 || (use.colour != no_colour && use.colour == colours_[use.item]);
  });
}

bool NodeState::choose(Option option) {
  if (!fits(option)) return false;
  for (const auto [item, colour] : model_.uses[option]) {
    colours_[item] = colour;
    if (rooms_[item] > 0) --rooms_[item];
    if (needs_[item] == 0) continue;
    --needs_[item];
    --unmet_;
  }
  position_.chosen.push_back(option);
  must_filter_ = true;
  return true;
}

void NodeState::count_live(SearchContext& context) {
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

bool NodeState::propagate(SearchContext& context) {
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

}  // namespace dlx
