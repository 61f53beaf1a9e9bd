// Learns how much of a problem is left once an option is taken, after Refalo's impact-based search.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <dlx/problem.hpp>
#include <vector>

namespace dlx {

/// All is in whole numbers, so that every machine makes the same choices.
class Forecast {
 public:
  /// The logarithm of a number of combinations, in tenths of a bit.
  using Size = std::int64_t;

  /// Of a parent's subtree, in 65,536ths.
  using Share = std::uint32_t;

  /// Of one item with up to 64 options.
  static Size size_of(int options) {
    static constexpr auto logarithms = [] {
      std::array<std::uint8_t, 65> table{};
      for (std::uint64_t count = 1; count < table.size(); ++count) {
        const std::uint64_t fifth_power = count * count * count * count * count;
        table[count] = static_cast<std::uint8_t>(std::bit_width(fifth_power * fifth_power) - 1);
      }
      return table;
    }();
    return logarithms[options];
  }

  explicit Forecast(std::size_t options) : shares_(options, first_guess) {}

  void forget() { std::ranges::fill(shares_, first_guess); }

  [[nodiscard]] Share share_of(Option option) const { return shares_[option]; }

  void note_dead_end(Option option) { note(option, 0); }

  /// Deduction rules out most combinations, so a subtree halves only for every six bits or so that they lose.
  void note_shrinkage(Option option, Size lost) {
    const Size halvings = std::min<Size>(lost / halving, 16);
    note(option, static_cast<Share>((whole - whole / 2 * (lost % halving) / halving) >> halvings));
  }

 private:
  static constexpr Share whole = 1 << 16;
  static constexpr Share first_guess = whole * 3 / 10;
  static constexpr Size halving = 64;
  static constexpr Share memory = 8;  ///< About how many of the latest outcomes count.

  void note(Option option, Share share) {
    shares_[option] = ((memory - 1) * shares_[option] + share) / memory + 1;
  }

  std::vector<Share> shares_;
};

}  // namespace dlx
