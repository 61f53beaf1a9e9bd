#include "engines/masks/conflict_table.hpp"

#include <algorithm>
#include <stdexcept>
#include <tuple>
#include <utility>

namespace dlx {

Atlas::Atlas(const Model& model)
    : model_(model),
      conflict_ranges_(model.uses.size()),
      tally_(std::max(model.uses.size(), model.items.size())) {
  std::size_t size = 0;
  for (Item item = 0; item < model.items.size(); ++item) {
    if (!model.items[item].primary) continue;
    size = item + 1;
    if (model.options_of[item].size() > word_bits || !model.counted.empty()) {
      throw std::invalid_argument(
          "sums and masks need each primary item to be covered once, by one of at most 64 options");
    }
  }
  std::vector<std::size_t> filled(size);
  for (Option option = 0; option < model.uses.size(); ++option) {
    for (const Item item : model.demands[option]) places_.add({bit_of(filled[item]++), item});
    places_.end_row();
  }
  options_.group(size, [&](auto put) {
    for (Option option = 0; option < model.uses.size(); ++option) {
      for (const Item item : model.demands[option]) put(item, option);
    }
  });
  threat_ranges_.resize(size);
  reaches_.assign(size, word_bits);
}

/// Visits each other option that conflicts with this one, once for each item that they conflict over.
template <class Visit>
void Atlas::for_each_rival(Option option, Visit visit) const {
  for (const auto [item, colour] : model_.uses[option]) {
    const Colour* colours = model_.colours_of[item].data();
    for (const Option other : model_.options_of[item]) {
      if (*colours++ != colour || (colour == no_colour && other != option)) visit(other);
    }
  }
}

void Atlas::find_conflicts(Option option) {
  tallied_.clear();
  for_each_rival(option, [&](Option rival) {
    const Bunch home = places_[rival].front();
    if (tally_[home.item] == 0) tallied_.push_back(home.item);
    tally_[home.item] |= home.options;
  });
  conflict_ranges_[option] = {static_cast<std::uint32_t>(conflicts_.size()),
                              static_cast<std::uint32_t>(tallied_.size()), true};
  for (const Item item : tallied_) conflicts_.push_back({std::exchange(tally_[item], 0), item});
}

/// An option that conflicts with only one of the item's is left to `conflicts`.
void Atlas::find_threats(Item item) {
  const std::span<const Option> own = options_[item];
  tallied_.clear();
  for (std::size_t index = 0; index < own.size(); ++index) {
    for_each_rival(own[index], [&](Option rival) {
      if (tally_[rival] == 0) tallied_.push_back(rival);
      tally_[rival] |= bit_of(index);
    });
  }
  for (const Option option : own) tally_[option] = 0;

  std::vector<std::pair<Word, Option>> found;
  for (const Option rival : tallied_) {
    const Word attackers = std::exchange(tally_[rival], 0);
    if ((attackers & (attackers - 1)) != 0) found.emplace_back(~attackers, rival);
  }
  std::ranges::sort(found);

  const std::size_t start = threats_.size();
  reaches_[item] = 0;
  for (const auto& [spoilers, rival] : found) {
    if (threats_.size() == start || threats_.back().spoilers != spoilers) {
      threats_.push_back({spoilers, static_cast<std::uint32_t>(victims_.size()), 0});
      reaches_[item] = std::max(reaches_[item], std::popcount(~spoilers));
    }
    const Bunch home = places_[rival].front();
    if (threats_.back().victim_count == 0 || victims_.back().item != home.item) {
      victims_.push_back({0, home.item});
      ++threats_.back().victim_count;
    }
    victims_.back().options |= home.options;
  }
  threat_ranges_[item] = {static_cast<std::uint32_t>(start),
                          static_cast<std::uint32_t>(threats_.size() - start), true};
}

}  // namespace dlx
