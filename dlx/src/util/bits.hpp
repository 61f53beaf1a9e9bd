// Sets of small numbers, stored as one bit each in arrays of words.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <vector>

#include "util/compiler.hpp"

namespace dlx {

using Word = std::uint64_t;
inline constexpr std::size_t word_bits = 64;

/// The number of words in a set is fixed at compile time where possible, so that loops unroll.
inline constexpr std::size_t any_width = 0;
template <std::size_t Width>
using Bits = std::conditional_t<Width == any_width, std::vector<Word>, std::array<Word, Width>>;

constexpr std::size_t words_for(std::size_t bits) { return (bits + word_bits - 1) / word_bits; }
constexpr Word bit_of(std::size_t index) { return Word{1} << (index % word_bits); }

inline void insert(Word* set, std::size_t index) { set[index / word_bits] |= bit_of(index); }
inline void erase(Word* set, std::size_t index) { set[index / word_bits] &= ~bit_of(index); }

/// Makes `set` hold 0 to `count - 1`.
inline void fill_first(Word* set, std::size_t width, std::size_t count) {
  for (std::size_t w = 0; w < width; ++w) {
    set[w] = w < count / word_bits ? ~Word{0} : w == count / word_bits ? bit_of(count) - 1 : 0;
  }
}

// These are always inlined, so that they are compiled for the instruction set of their caller.

DLX_ALWAYS_INLINE inline std::uint32_t lowest(Word word, std::size_t place) {
  return static_cast<std::uint32_t>(place * word_bits) + static_cast<std::uint32_t>(std::countr_zero(word));
}

template <class Set>
DLX_ALWAYS_INLINE inline std::uint32_t count_common(const Set& set, const Word* other) {
  std::uint32_t count = 0;
  for (std::size_t w = 0; w < set.size(); ++w) count += std::popcount(set[w] & other[w]);
  return count;
}

/// The sets must have a member in common, and none in the words before `from`.
template <class Set>
DLX_ALWAYS_INLINE inline std::uint32_t first_common(const Set& set, const Word* other, std::size_t from) {
  if constexpr (std::is_same_v<Set, Bits<any_width>>) {
    std::size_t w = from;
    while ((set[w] & other[w]) == 0) ++w;
    return lowest(set[w] & other[w], w);
  } else {
    // An empty word has 64 trailing zeros, so the counts add up without a branch to mispredict.
    std::uint32_t first = 0;
    for (std::size_t w = set.size(); w-- > 0;) {
      const auto zeros = static_cast<std::uint32_t>(std::countr_zero(set[w] & other[w]));
      first = zeros + (first & -(zeros / static_cast<std::uint32_t>(word_bits)));
    }
    return first;
  }
}

/// `difference` has the width of `set`, and may be `set`.
template <class Set>
DLX_ALWAYS_INLINE inline void subtract(const Set& set, const Word* other, Set& difference) {
  if constexpr (std::is_same_v<Set, Bits<any_width>>) {
    const Word* const in = set.data();
    Word* const out = difference.data();
    for (std::size_t w = 0, width = set.size(); w < width; ++w) out[w] = in[w] & ~other[w];
  } else {
    Set result;  // Apart from the others, so that the loop vectorises.
    for (std::size_t w = 0; w < set.size(); ++w) result[w] = set[w] & ~other[w];
    difference = result;
  }
}

/// Moves the bits of `word` that lie under `mask` to the low end, as BMI2's PEXT does.
DLX_ALWAYS_INLINE inline Word extract_bits(Word word, Word mask) {
  Word packed = 0;
  for (word &= mask; word != 0; word &= word - 1) {
    packed |= Word{1} << std::popcount(mask & (word - 1) & ~word);
  }
  return packed;
}

/// Calls `visit` with each member, in increasing order.
template <class Set, class Visit>
DLX_ALWAYS_INLINE inline void for_each_member(const Set& set, Visit visit) {
  for (std::size_t w = 0; w < set.size(); ++w) {
    for (Word rest = set[w]; rest != 0; rest &= rest - 1) visit(lowest(rest, w));
  }
}

}  // namespace dlx
