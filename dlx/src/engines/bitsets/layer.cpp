#include "engines/bitsets/layer.hpp"

namespace dlx {
namespace {

constexpr std::size_t max_effect_words = (16 << 20) / sizeof(Word);

template <class T>
void grow(std::vector<T>& values, std::size_t size) {
  if (values.size() < size) values.resize(size);
}

}  // namespace

void Layer::lay_out() {
  shape = Shape::to_hold(options.size(), item_count);
  quota_width = words_for(quotas.size());
  needy_quotas = quotas.size();
  while (needy_quotas > 0 && quotas[needy_quotas - 1].need == 0) --needy_quotas;
  grow(item_rows, item_count * shape.width);
  grow(quota_rows, quotas.size() * shape.width);

  effect_width_ = shape.width + shape.item_width + quota_width;
  std::size_t slots = std::bit_ceil(options.size());
  while (slots > 1 && slots * effect_width_ > max_effect_words) slots /= 2;
  slot_mask_ = slots - 1;
  grow(effects_, slots * effect_width_);
  occupants_.assign(slots, std::numeric_limits<std::uint32_t>::max());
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

}  // namespace dlx
