// Small sets as bits: of digits, of the places in a house, and of cells.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <dlx/sudoku/rater.hpp>
#include <span>

namespace dlx::sudoku::small_sets {

inline constexpr int max_size = Rater::max_size;
inline constexpr int max_cells = max_size * max_size;

/// A set of digits, or of places: the positions of cells within a house. Both count from 0.
using Mask = std::uint16_t;
using Masks = std::array<Mask, max_size>;

constexpr Mask bit(int index) { return static_cast<Mask>(1U << index); }
constexpr int first(Mask mask) { return std::countr_zero(mask); }
constexpr bool has(Mask mask, int index) { return (mask & bit(index)) != 0; }
constexpr bool at_most_one(Mask mask) { return static_cast<Mask>(mask & (mask - 1)) == 0; }
constexpr bool exactly_one(Mask mask) { return (mask != 0) & at_most_one(mask); }

/// Uses a table: baseline x86-64 has no instruction for this, so `std::popcount` would be a function call.
inline int count(Mask mask) {
  static constexpr auto in_byte = [] {
    std::array<std::uint8_t, 256> counts{};
    for (unsigned byte = 0; byte < counts.size(); ++byte) counts[byte] = std::popcount(byte);
    return counts;
  }();
  return in_byte[mask & 0xFF] + in_byte[mask >> 8];
}

/// The indices that pass `test`. It has no branch, so that a simple test becomes a few vector instructions.
template <class Test>
Mask where(Test test) {
  static constexpr Masks bits{1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
  Mask passed = 0;
#pragma GCC unroll 1
  for (int index = 0; index < max_size; ++index) passed |= bits[index] & -static_cast<Mask>(test(index));
  return passed;
}

/// The indices whose masks have from `fewest` to `most` bits.
inline Mask where_counted(std::span<const Mask, max_size> masks, int fewest, int most) {
  const auto least = static_cast<Mask>(fewest);
  const auto spread = static_cast<Mask>(most - fewest);
  return where([&](int index) {
    Mask bits = masks[index];  // A population count in steps that vectorise.
    bits -= bits >> 1 & 0x5555;
    bits = (bits & 0x3333) + (bits >> 2 & 0x3333);
    bits = static_cast<Mask>(bits + (bits >> 4)) & 0x0F0F;
    bits = static_cast<Mask>(bits + (bits >> 8)) & 0x1F;
    return static_cast<Mask>(bits - least) <= spread;
  });
}

/// The search behind naked sets, hidden sets and fish: a few masks that together have few bits.
/// Calls `visit(chosen, covered)` for each way to choose `wanted` more of the indices in `among`, such that
/// their masks and `covered` have exactly `width` bits in all.
template <class Visitor>
void extend_subset(const Masks& masks, Mask among, int wanted, int width, Mask chosen, Mask covered,
                   const Visitor& visit) {
  if (wanted == 0) {
    if (count(covered) == width) visit(chosen, covered);
    return;
  }
  for (; count(among) >= wanted; among &= among - 1) {
    const int index = first(among);
    const Mask wider = covered | masks[index];
    if (count(wider) > width) continue;
    extend_subset(masks, among & (among - 1), wanted - 1, width, chosen | bit(index), wider, visit);
  }
}

/// The same for `size` masks that have `size` bits. Masks of one bit are singles, and left out.
template <class Visitor>
void for_each_subset(const Masks& masks, int size, const Visitor& visit) {
  const Mask narrow = where_counted(masks, 2, size);
  if (count(narrow) >= size) extend_subset(masks, narrow, size, size, 0, 0, visit);
}

/// The indices of a word's set bits, rising: `for (const int digit : each(digits))`.
class Indices {
 public:
  explicit constexpr Indices(std::uint64_t bits) : bits_(bits) {}

  [[nodiscard]] constexpr Indices begin() const { return *this; }
  [[nodiscard]] static constexpr std::default_sentinel_t end() { return {}; }
  constexpr bool operator==(std::default_sentinel_t /*end*/) const { return bits_ == 0; }
  constexpr int operator*() const { return std::countr_zero(bits_); }
  constexpr void operator++() { bits_ &= bits_ - 1; }

 private:
  std::uint64_t bits_;
};

constexpr Indices each(std::uint64_t bits) { return Indices(bits); }

class CellSet {
  using Words = std::array<std::uint64_t, max_cells / 64>;

 public:
  /// Goes in reading order.
  class Iterator {
   public:
    explicit Iterator(const Words& words) : words_(&words), rest_(words[0]) { skip_empty_words(); }

    bool operator==(std::default_sentinel_t /*end*/) const { return rest_ == 0; }
    Cell operator*() const { return static_cast<Cell>(word_ * 64 + std::countr_zero(rest_)); }
    void operator++() {
      rest_ &= rest_ - 1;
      skip_empty_words();
    }

   private:
    void skip_empty_words() {
      while (rest_ == 0 && word_ + 1 < words_->size()) rest_ = (*words_)[++word_];
    }

    const Words* words_;
    std::size_t word_ = 0;
    std::uint64_t rest_;
  };

  CellSet() = default;
  CellSet(std::initializer_list<Cell> cells) {
    for (const Cell cell : cells) add(cell);
  }

  [[nodiscard]] Iterator begin() const { return Iterator(words_); }
  [[nodiscard]] static std::default_sentinel_t end() { return {}; }

  void add(Cell cell) { words_[cell / 64] |= std::uint64_t{1} << cell % 64; }
  /// Adds cell `start + i` for each bit i of the mask. `start` is a multiple of 16.
  void add_sixteen(int start, Mask mask) { words_[start / 64] |= std::uint64_t{mask} << start % 64; }
  void remove(Cell cell) { words_[cell / 64] &= ~(std::uint64_t{1} << cell % 64); }

  [[nodiscard]] bool has(Cell cell) const { return (words_[cell / 64] >> cell % 64 & 1) != 0; }
  [[nodiscard]] bool empty() const { return (words_[0] | words_[1] | words_[2] | words_[3]) == 0; }
  [[nodiscard]] bool has_several() const {
    std::uint64_t seen = 0;
    std::uint64_t more = 0;
    for (const std::uint64_t word : words_) {
      more |= (word & (word - 1)) | ((seen != 0) & (word != 0));
      seen |= word;
    }
    return more != 0;
  }

  CellSet& operator&=(const CellSet& other) {
    for (std::size_t word = 0; word < words_.size(); ++word) words_[word] &= other.words_[word];
    return *this;
  }
  CellSet& operator|=(const CellSet& other) {
    for (std::size_t word = 0; word < words_.size(); ++word) words_[word] |= other.words_[word];
    return *this;
  }
  friend bool operator==(const CellSet&, const CellSet&) = default;
  friend CellSet operator&(CellSet left, const CellSet& right) { return left &= right; }

 private:
  Words words_{};
};

}  // namespace dlx::sudoku::small_sets
