#include "engines/bitsets/root_layer.hpp"

namespace dlx {
namespace {

constexpr std::size_t max_row_words = (48 << 20) / sizeof(Word);

}  // namespace

bool RootLayer::can_hold(std::size_t live, std::size_t depth) const {
  const std::size_t uses = live * (model_.uses.value_count() / model_.uses.size() + 1);
  const std::size_t items = std::min(model_.items.size(), uses);
  const std::size_t rows = 2 * items + std::min(model_.shade_count, uses);
  return (rows + 3 * depth) * words_for(live) + depth * words_for(items) <= max_row_words;
}

void RootLayer::load(std::span<const Option> live, std::span<const std::uint32_t> coverage) {
  options.assign(live.begin(), live.end());
  number_rows();
  classify_items(coverage);
  lay_out();
  fill_rows();
}

void RootLayer::number_rows() {
  places_.resize(model_.items.size());
  shade_rows_.resize(model_.shade_count);
  for (const Item item : items_) places_[item] = {};
  for (const Shade shade : shades_) shade_rows_[shade] = 0;
  items_.clear();
  shades_.clear();
  std::uint32_t rows = 0;
  for (const Option option : options) {
    for (const Use use : model_.uses[option]) {
      if (places_[use.item].row != none) continue;
      places_[use.item].row = ++rows;
      items_.push_back(use.item);
    }
    for (const Shade shade : model_.shades[option]) {
      if (shade == 0 || shade_rows_[shade] != 0) continue;
      shade_rows_[shade] = ++rows;
      shades_.push_back(shade);
    }
  }
  // Ties go to the item that comes first, and people list items in a useful order.
  std::sort(items_.begin(), items_.end());
}

void RootLayer::classify_items(std::span<const std::uint32_t> coverage) {
  item_count = 0;
  quotas.clear();
  for (const Item item : items_) {
    if (!model_.items[item].primary) continue;
    const auto [min, max] = model_.bounds[item];
    const Quota quota{min - std::min(min, coverage[item]), max - coverage[item], item};
    if (quota.room > 1) {
      quotas.push_back(quota);
    } else if (quota.need == 1) {
      places_[item].open = static_cast<std::uint32_t>(item_count++);
    }
  }
  std::stable_partition(quotas.begin(), quotas.end(), [](const Quota& quota) { return quota.need > 0; });
  for (std::uint32_t index = 0; index < quotas.size(); ++index) places_[quotas[index].item].quota = index;
}

void RootLayer::fill_rows() {
  rows_.assign((1 + items_.size() + shades_.size()) * shape.width, 0);
  for (std::size_t index = 0; index < options.size(); ++index) {
    for (const Use use : model_.uses[options[index]]) insert(row(places_[use.item].row), index);
    for (const Shade shade : model_.shades[options[index]]) {
      if (shade != 0) insert(row(shade_rows_[shade]), index);
    }
  }
  for (const Item item : items_) {
    const Place& place = places_[item];
    if (place.open != none) std::copy_n(row(place.row), shape.width, &item_rows[place.open * shape.width]);
    if (place.quota != none) std::copy_n(row(place.row), shape.width, &quota_rows[place.quota * shape.width]);
  }
}

void RootLayer::find_effect(std::uint32_t option, Word* effect) {
  const std::size_t width = shape.width;
  std::fill_n(effect, width + shape.item_width + quota_width, 0);
  insert(effect, option);
  const auto uses = model_.uses[options[option]];
  const auto shades = model_.shades[options[option]];
  for (std::size_t i = 0; i < uses.size(); ++i) {
    const Place& place = places_[uses[i].item];
    if (place.quota != none) {
      insert(effect + width + shape.item_width, place.quota);
      continue;
    }
    if (place.open != none) insert(effect + width, place.open);
    const Word* const sharing = row(place.row);
    const Word* const agreeing = row(shade_rows_[shades[i]]);
    for (std::size_t w = 0; w < width; ++w) effect[w] |= sharing[w] & ~agreeing[w];
  }
}

}  // namespace dlx
