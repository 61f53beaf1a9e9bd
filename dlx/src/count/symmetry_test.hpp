// A quick test of whether it is worth looking for a problem's symmetries.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "model/model.hpp"
#include "util/bits.hpp"

namespace dlx {

/// Whether most items still look like another one after a few rounds of colour refinement, in which each
/// item's hash takes in those of the items that it shares a live option with. A symmetry maps items only to
/// such twins.
inline bool looks_symmetric(const Model& model, std::span<const Option> live) {
  constexpr int rounds = 4;
  const auto mix = [](Word bits) { return (bits ^ bits >> 29) * 0xBF58476D1CE4E5B9; };
  std::vector<Word> hashes(model.items.size(), 1);
  for (int round = 0; round < rounds; ++round) {
    std::vector<Word> next(hashes.size());
    for (const Option option : live) {
      Word sum = 0;
      for (const Use use : model.uses[option]) sum += hashes[use.item];
      for (const Use use : model.uses[option]) next[use.item] += mix(mix(sum));
    }
    std::ranges::transform(next, hashes.begin(), mix);
  }
  std::erase(hashes, 0);  // Those of the items without live options.
  std::ranges::sort(hashes);
  const auto distinct = static_cast<std::size_t>(std::unique(hashes.begin(), hashes.end()) - hashes.begin());
  return 4 * distinct < 3 * hashes.size();
}

}  // namespace dlx
