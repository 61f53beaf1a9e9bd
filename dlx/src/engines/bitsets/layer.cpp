#include "engines/bitsets/layer.hpp"

namespace dlx {
namespace {

constexpr std::size_t max_effect_words = (16 << 20) / sizeof(Word);
constexpr std::size_t max_row_words = (48 << 20) / sizeof(Word);

template <class T>
void grow(std::vector<T>& values, std::size_t size) {
  if (values.size() < size) values.resize(size);
}

}  // namespace

void Layer::lay_out() {
  shape = Shape::to_hold(options.size(), item_count);
  cardinality_width = words_for(cardinalities.size());
  unmet_cardinalities = cardinalities.size();
  while (unmet_cardinalities > 0 && cardinalities[unmet_cardinalities - 1].need == 0) --unmet_cardinalities;
  grow(item_rows, item_count * shape.width);
  grow(cardinality_rows, cardinalities.size() * shape.width);

  effect_width_ = shape.width + shape.item_width + cardinality_width;
  std::size_t slots = std::bit_ceil(options.size());
  while (slots > 1 && slots * effect_width_ > max_effect_words) slots /= 2;
  slot_mask_ = slots - 1;
  grow(effects_, slots * effect_width_);
  cached_options_.assign(slots, std::numeric_limits<std::uint32_t>::max());
}

void Layer::find_extents() {
  item_extents.clear();
  std::size_t total = 0;
  for (std::size_t item = 0; item < item_count; ++item) {
    const Word* const row = &item_rows[item * shape.width];
    std::size_t from = 0;
    std::size_t to = shape.width;
    while (from < to && row[from] == 0) ++from;
    while (from < to && row[to - 1] == 0) --to;
    const std::size_t width = Shape::in_whole_steps(to - from);
    item_extents.push_back(
        {static_cast<std::uint32_t>(std::min(from, shape.width - width)), static_cast<std::uint32_t>(width)});
    total += width;
  }
  extent_percentage = item_count == 0 ? 100 : 100 * total / (item_count * shape.width);
}

bool RootLayer::can_hold(std::size_t live, std::size_t depth) const {
  const std::size_t uses = live * (model_.uses.value_count() / model_.uses.size() + 1);
  const std::size_t items = std::min(model_.items.size(), uses);
  const std::size_t rows = 2 * items + std::min(model_.item_colour_count, uses);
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
  colour_rows_.resize(model_.item_colour_count);
  for (const Item item : items_) places_[item] = {};
  for (const ItemColour item_colour : item_colours_) colour_rows_[item_colour] = 0;
  items_.clear();
  item_colours_.clear();
  std::uint32_t rows = 0;
  for (const Option option : options) {
    for (const Use use : model_.uses[option]) {
      if (places_[use.item].row != none) continue;
      places_[use.item].row = ++rows;
      items_.push_back(use.item);
    }
    for (const ItemColour item_colour : model_.item_colours[option]) {
      if (item_colour == 0 || colour_rows_[item_colour] != 0) continue;
      colour_rows_[item_colour] = ++rows;
      item_colours_.push_back(item_colour);
    }
  }
  // The search breaks ties by item order, and people list items in a useful order.
  std::sort(items_.begin(), items_.end());
}

void RootLayer::classify_items(std::span<const std::uint32_t> coverage) {
  item_count = 0;
  cardinalities.clear();
  for (const Item item : items_) {
    if (!model_.items[item].primary) continue;
    const auto [min, max] = model_.bounds[item];
    const Cardinality cardinality{min - std::min(min, coverage[item]), max - coverage[item], item};
    if (cardinality.room > 1) {
      cardinalities.push_back(cardinality);
    } else if (cardinality.need == 1) {
      places_[item].open = static_cast<std::uint32_t>(item_count++);
    }
  }
  std::stable_partition(cardinalities.begin(), cardinalities.end(),
                        [](const Cardinality& cardinality) { return cardinality.need > 0; });
  for (std::uint32_t index = 0; index < cardinalities.size(); ++index) {
    places_[cardinalities[index].item].cardinality = index;
  }
}

void RootLayer::fill_rows() {
  rows_.assign((1 + items_.size() + item_colours_.size()) * shape.width, 0);
  for (std::size_t index = 0; index < options.size(); ++index) {
    for (const Use use : model_.uses[options[index]]) insert(row(places_[use.item].row), index);
    for (const ItemColour item_colour : model_.item_colours[options[index]]) {
      if (item_colour != 0) insert(row(colour_rows_[item_colour]), index);
    }
  }
  for (const Item item : items_) {
    const Place& place = places_[item];
    if (place.open != none) std::copy_n(row(place.row), shape.width, &item_rows[place.open * shape.width]);
    if (place.cardinality != none) {
      std::copy_n(row(place.row), shape.width, &cardinality_rows[place.cardinality * shape.width]);
    }
  }
}

void RootLayer::find_effect(std::uint32_t option, Word* effect) {
  const std::size_t width = shape.width;
  std::fill_n(effect, width + shape.item_width + cardinality_width, 0);
  insert(effect, option);
  const auto uses = model_.uses[options[option]];
  const auto item_colours = model_.item_colours[options[option]];
  for (std::size_t i = 0; i < uses.size(); ++i) {
    const Place& place = places_[uses[i].item];
    if (place.cardinality != none) {
      insert(effect + width + shape.item_width, place.cardinality);
      continue;
    }
    if (place.open != none) insert(effect + width, place.open);
    const Word* const sharing = row(place.row);
    const Word* const agreeing = row(colour_rows_[item_colours[i]]);
    for (std::size_t w = 0; w < width; ++w) effect[w] |= sharing[w] & ~agreeing[w];
  }
}

}  // namespace dlx
