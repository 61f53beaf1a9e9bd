#include "generate/house_filler.hpp"

#include <algorithm>

#include "core/digit_set.hpp"
#include "core/implied_houses.hpp"

namespace dlx::sudoku {
namespace {

constexpr std::int16_t rank_per_candidate = 128;
constexpr std::int16_t rank_when_filled = 10 * rank_per_candidate;

DigitSet random_member(DigitSet digits, std::size_t count, Random& random) {
  for (std::size_t skipped = count > 1 ? random.below(count) : 0; skipped > 0; --skipped) {
    digits = without_lowest(digits);
  }
  return digits ^ without_lowest(digits);
}

}  // namespace

HouseFiller::HouseFiller(const Rules& rules) {
  for (const auto& houses : {rules.houses(), implied_houses(rules)}) {
    for (const std::vector<Cell>& house : houses) {
      for (const Cell cell : house) {
        for (const Cell peer : house) peers_[cell][peer] = -1;
      }
    }
  }
}

bool HouseFiller::try_fill(Random& random, std::span<Digit> grid) const {
  Node root{};
  root.ranks.fill(rank_when_filled);
  for (std::size_t cell = 0; cell < cells; ++cell) {
    root.candidates[cell] = all_digits(9);
    root.ranks[cell] = static_cast<std::int16_t>(9 * std::size_t{rank_per_candidate} + cell);
  }
  int retreats_left = 100;
  return fill_from(root, retreats_left, random, grid);
}

bool HouseFiller::fill_from(const Node& node, int& retreats_left, Random& random,
                            std::span<Digit> grid) const {
  std::int16_t least = rank_when_filled;
  for (const std::int16_t rank : node.ranks) least = std::min(least, rank);
  if (least == rank_when_filled) return true;

  const int cell = least % rank_per_candidate;
  DigitSet untried = node.candidates[cell];
  for (int count = least / rank_per_candidate; count > 0 && retreats_left > 0; --count, --retreats_left) {
    const DigitSet digit = random_member(untried, count, random);
    untried ^= digit;
    grid[cell] = lowest(digit);

    Node child;
    for (std::size_t other = 0; other < node.ranks.size(); ++other) {
      const auto lost = static_cast<std::int16_t>(node.candidates[other] & peers_[cell][other] & digit);
      child.candidates[other] = static_cast<std::int16_t>(node.candidates[other] ^ lost);
      child.ranks[other] =
          static_cast<std::int16_t>(node.ranks[other] - (lost != 0 ? rank_per_candidate : 0));
    }
    child.candidates[cell] = 0;
    child.ranks[cell] = rank_when_filled;
    if (fill_from(child, retreats_left, random, grid)) return true;
  }
  return false;
}

}  // namespace dlx::sudoku
