// An array of natural numbers of any size, stored so that adding to one is as cheap as it can be.
#pragma once

#include <algorithm>
#include <bit>
#include <dlx/count.hpp>
#include <random>
#include <span>
#include <vector>

#include "util/bits.hpp"
#include "util/int128.hpp"

namespace dlx {

/// Limbs of 63 bits, least significant first. The spare bit of each word catches the carry.
using Natural = std::span<const Word>;
inline constexpr int limb_bits = 63;
inline constexpr Word limb_mask = (Word{1} << limb_bits) - 1;

inline Natural trimmed(Natural number) {
  while (!number.empty() && number.back() == 0) number = number.first(number.size() - 1);
  return number;
}

/// The two must have the same number of limbs.
inline bool is_less(Natural a, Natural b) {
  return std::lexicographical_compare(a.rbegin(), a.rend(), b.rbegin(), b.rend());
}

inline Count to_count(Natural number) {
  Count count;
  for (std::size_t limb = number.size(); limb-- > 0;) (count *= limb_mask + 1) += number[limb];
  return count;
}

/// Sets `drawn` to a uniformly random number below `bound`, with as many limbs.
inline void draw_below(Natural bound, std::mt19937_64& random, std::vector<Word>& drawn) {
  const std::size_t top = trimmed(bound).size() - 1;
  drawn.assign(bound.size(), 0);
  do {
    for (std::size_t limb = 0; limb <= top; ++limb) drawn[limb] = random() & limb_mask;
    drawn[top] >>= limb_bits - std::bit_width(bound[top]);
  } while (!is_less(drawn, bound));
}

/// All the numbers have as many limbs as the largest needs.
class Naturals {
 public:
  Naturals() = default;
  explicit Naturals(std::size_t size, std::size_t limbs = 1) : limbs_(limbs), words_(size * limbs) {}

  [[nodiscard]] std::size_t limbs() const { return limbs_; }
  [[nodiscard]] std::size_t bytes() const { return words_.capacity() * sizeof(Word); }
  Natural operator[](std::size_t index) const { return {&words_[index * limbs_], limbs_}; }

  /// New numbers are 0.
  void resize(std::size_t size) { words_.resize(size * limbs_); }
  void reserve(std::size_t size) { words_.reserve(size * limbs_); }

  /// Removes every number, but keeps the memory.
  void reset(std::size_t limbs) {
    words_.clear();
    limbs_ = limbs;
  }

  /// `addend` must not point into this array.
  DLX_ALWAYS_INLINE void add(std::size_t index, Natural addend) {
    if (addend.size() > limbs_) [[unlikely]] {
      widen(addend.size());
    }
    Word* const sum = &words_[index * limbs_];
    Word carry = 0;
    std::size_t limb = 0;
    for (; limb < addend.size(); ++limb) {
      carry += sum[limb] + addend[limb];
      sum[limb] = carry & limb_mask;
      carry >>= limb_bits;
    }
    if (carry != 0) [[unlikely]] {
      carry_into(index, limb);
    }
  }

  /// Adds `addends[from(i)]` to the number `to[i]`, for each i. It is unrolled for the usual sizes.
  template <class From>
  void add_each(std::span<const std::uint32_t> to, const Naturals& addends, From from) {
    std::size_t done = 0;
    const auto add_while_they_fit = [&]<std::size_t Limbs>(std::integral_constant<std::size_t, Limbs>) {
      if (limbs_ != Limbs || addends.limbs_ != Limbs) return;
      Word* const sums = words_.data();
      const Word* const terms = addends.words_.data();
      for (std::size_t i = 0; i < to.size(); done = ++i) {
        Word* const sum = sums + to[i] * Limbs;
        const Word* const term = terms + from(i) * Limbs;
        if (sum[Limbs - 1] + term[Limbs - 1] >= limb_mask) return;
        Word carry = 0;
        for (std::size_t limb = 0; limb < Limbs; ++limb) {
          carry = (carry >> limb_bits) + sum[limb] + term[limb];
          sum[limb] = carry & limb_mask;
        }
      }
    };
    add_while_they_fit(std::integral_constant<std::size_t, 1>());
    add_while_they_fit(std::integral_constant<std::size_t, 2>());
    add_while_they_fit(std::integral_constant<std::size_t, 3>());
    for (; done < to.size(); ++done) add(to[done], addends[from(done)]);
  }

  void add_product(std::size_t index, Natural a, Natural b) {
    product_.assign(a.size() + b.size(), 0);
    for (std::size_t i = 0; i < a.size(); ++i) {
      Word carry = 0;
      for (std::size_t j = 0; j < b.size(); ++j) {
        const Int128 place = Int128{a[i]} * Int128{b[j]} + Int128{product_[i + j] + carry};
        product_[i + j] = static_cast<Word>(place) & limb_mask;
        carry = static_cast<Word>(place >> limb_bits);
      }
      product_[i + b.size()] = carry;
    }
    add(index, trimmed(product_));
  }

 private:
  DLX_NOINLINE void carry_into(std::size_t index, std::size_t limb) {
    for (;; ++limb) {
      if (limb == limbs_) widen(limb + 1);
      Word& word = words_[index * limbs_ + limb];
      word = (word + 1) & limb_mask;
      if (word != 0) return;
    }
  }

  DLX_NOINLINE void widen(std::size_t limbs) {
    const std::size_t size = words_.size() / limbs_;
    std::vector<Word> wider(size * limbs);
    for (std::size_t index = 0; index < size; ++index) {
      std::ranges::copy((*this)[index], &wider[index * limbs]);
    }
    words_ = std::move(wider);
    limbs_ = limbs;
  }

  std::size_t limbs_ = 1;
  std::vector<Word> words_;
  std::vector<Word> product_;
};

}  // namespace dlx
