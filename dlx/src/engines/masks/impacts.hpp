// Learns how much of a problem is left once an option is taken, after Refalo's impact-based search.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <dlx/problem.hpp>
#include <vector>

namespace dlx {

/// It uses only integers, so that every machine makes the same choices.
class Impacts {
 public:
  /// The logarithm of a number of combinations, in tenths of a bit.
  using Size = std::int64_t;

  /// The size of a child's subtree relative to its parent's, in 65,536ths.
  using Fraction = std::uint32_t;

  /// The size of one item's domain, of up to 64 options.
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

  explicit Impacts(std::size_t options) : fractions_(options, initial_fraction) {}

  void forget() { std::ranges::fill(fractions_, initial_fraction); }

  [[nodiscard]] Fraction fraction_left(Option option) const { return fractions_[option]; }

  void note_dead_end(Option option) { note(option, 0); }

  /// Propagation rules out most combinations anyway, so a subtree halves only for every six bits or so that
  /// the number of combinations loses.
  void note_shrinkage(Option option, Size lost) {
    const Size halvings = std::min<Size>(lost / halving, 16);
    note(option, static_cast<Fraction>((whole - whole / 2 * (lost % halving) / halving) >> halvings));
  }

 private:
  static constexpr Fraction whole = 1 << 16;
  static constexpr Fraction initial_fraction = whole * 3 / 10;
  static constexpr Size halving = 64;
  static constexpr Fraction window = 8;  ///< About how many of the latest outcomes count.

  void note(Option option, Fraction fraction) {
    fractions_[option] = ((window - 1) * fractions_[option] + fraction) / window + 1;
  }

  std::vector<Fraction> fractions_;
};

}  // namespace dlx
