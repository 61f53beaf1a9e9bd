// Chooses the item to branch on, from counters and weights.
#pragma once

#include <algorithm>
#include <bit>
#include <limits>

#include "engines/sparse/counters.hpp"

namespace dlx {

/// A choice looks at no more items than this, so that a dive through millions is not quadratic.
inline constexpr std::size_t widest_horizon = 1 << 16;

/// The item with the fewest branches for its weight, among `horizon` from `first_open`, which has a need.
/// Positive floats are ordered as their bits are, so with an item's place in the low bits, a block's best is
/// an integer minimum, which vectorises. It is inlined, to get the instructions of its caller.
[[gnu::always_inline]] inline Item choose_item(const Counters& state, const Weights& weights, Item first_open,
                                               std::size_t horizon) {
  constexpr std::int32_t block = 1 << 10;
  constexpr std::int32_t worst = std::numeric_limits<std::int32_t>::max();
  const std::size_t end = std::min(state.items().size(), first_open + horizon);
  std::int32_t least = worst;
  Item best = first_open;
  for (Item start = first_open; start < end; start += block) {
    const Counters::Counter* const counters = state.items().data() + start;
    const float* const discounts = weights.discounts() + start;
    const auto length = static_cast<std::int32_t>(std::min<std::size_t>(block, end - start));
    std::int32_t key = worst;
    for (std::int32_t i = 0; i < length; ++i) {
      const std::int32_t spare = Counters::slack_of(counters[i]);
      const auto score = std::bit_cast<std::int32_t>(static_cast<float>(spare + 1) * discounts[i]);
      key = std::min(key, (score & -block) | i | (spare >= Counters::satisfied ? worst : 0));
    }
    if ((key | (block - 1)) >= least) continue;
    least = key | (block - 1);
    best = start + static_cast<Item>(key & (block - 1));
  }
  return best;
}

}  // namespace dlx
