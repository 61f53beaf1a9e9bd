// Integers of 128 bits, which hold any sum of costs.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <compare>
#include <concepts>
#include <cstdint>
#include <dlx/count.hpp>
#include <string>

#include "util/compiler.hpp"

namespace dlx {

/// For compilers that have no such type built in. It has the operations that the library uses, with the same
/// results as a built-in type.
class PortableInt128 {
  using Self = PortableInt128;

 public:
  constexpr PortableInt128() = default;

  template <std::integral Whole>
  constexpr PortableInt128(Whole value)
      : high_(std::signed_integral<Whole> && static_cast<std::int64_t>(value) < 0 ? -1 : 0),
        low_(static_cast<std::uint64_t>(value)) {}

  explicit PortableInt128(double value)
      : PortableInt128(static_cast<std::uint64_t>(std::abs(value) / 0x1p64),
                       static_cast<std::uint64_t>(std::fmod(std::abs(value), 0x1p64))) {
    if (value < 0) *this = -*this;
  }

  template <std::integral Whole>
  explicit constexpr operator Whole() const {
    return static_cast<Whole>(low_);
  }

  /// Keeps the top 64 bits. The last of those also tells whether any others were set, so it rounds correctly.
  explicit operator double() const {
    if (high_ < 0) return -static_cast<double>(-*this);
    const auto dropped = static_cast<int>(std::bit_width(high()));
    const Self top = *this >> dropped;
    return std::ldexp(static_cast<double>(top.low_ | ((top << dropped) != *this ? 1 : 0)), dropped);
  }

  // NOLINTNEXTLINE(modernize-use-nullptr): it mistakes the comparison with 0 that the compiler writes here.
  friend constexpr std::strong_ordering operator<=>(const Self&, const Self&) = default;

  friend constexpr Self operator+(Self a, Self b) {
    const std::uint64_t low = a.low_ + b.low_;
    return {a.high() + b.high() + (low < a.low_ ? 1 : 0), low};
  }
  friend constexpr Self operator-(Self a) { return Self(~a.high(), ~a.low_) + 1; }
  friend constexpr Self operator-(Self a, Self b) { return a + -b; }

  /// The low words are multiplied in halves, so that no product overflows.
  friend constexpr Self operator*(Self a, Self b) {
    const std::uint64_t a0 = a.low_ & 0xFFFFFFFF, a1 = a.low_ >> 32, b0 = b.low_ & 0xFFFFFFFF,
                        b1 = b.low_ >> 32;
    return Self(a.high() * b.low_ + a.low_ * b.high() + a1 * b1, a0 * b0) + ((Self(a0 * b1) + a1 * b0) << 32);
  }

  /// Long division in binary, which rounds towards 0.
  friend constexpr Self operator/(Self a, Self b) {
    if (a < 0) return -(-a / b);
    if (b < 0) return -(a / -b);
    if (a.high_ == 0 && b.high_ == 0) return a.low_ / b.low_;
    Self quotient;
    for (int shift = 126; shift >= 0; --shift) {
      if ((a >> shift) < b) continue;
      a -= b << shift;
      quotient += Self(1) << shift;
    }
    return quotient;
  }
  friend constexpr Self operator%(Self a, Self b) { return a - a / b * b; }

  friend constexpr Self operator<<(Self a, int shift) {
    if (shift >= 64) return {a.low_ << (shift - 64), 0};
    return shift == 0 ? a : Self(a.high() << shift | a.low_ >> (64 - shift), a.low_ << shift);
  }
  friend constexpr Self operator>>(Self a, int shift) {
    if (shift >= 64) return a.high_ >> (shift - 64);
    return shift == 0 ? a : Self(a.high_ >> shift, a.high() << (64 - shift) | a.low_ >> shift);
  }

  constexpr Self& operator+=(Self other) { return *this = *this + other; }
  constexpr Self& operator-=(Self other) { return *this = *this - other; }
  constexpr Self& operator*=(Self other) { return *this = *this * other; }
  constexpr Self& operator/=(Self other) { return *this = *this / other; }

 private:
  constexpr PortableInt128(std::uint64_t high_word, std::uint64_t low_word)
      : high_(static_cast<std::int64_t>(high_word)), low_(low_word) {}

  /// Unsigned, so that arithmetic on it wraps around.
  [[nodiscard]] constexpr std::uint64_t high() const { return static_cast<std::uint64_t>(high_); }

  std::int64_t high_ = 0;  // It comes first, for the comparisons.
  std::uint64_t low_ = 0;
};

#if defined(DLX_GNU_EXTENSIONS) && defined(__SIZEOF_INT128__)
__extension__ using Int128 = __int128;
#else
using Int128 = PortableInt128;
#endif

/// A solution has fewer than 2^30 options, so it costs less than this.
inline constexpr Int128 beyond_any_cost = Int128{1} << 94;

/// `number` / 10^`places`, in full and without trailing zeros.
inline std::string decimal_text(Int128 number, std::size_t places) {
  std::string text;
  for (Int128 rest = number < 0 ? -number : number; rest != 0 || text.size() <= places; rest /= 10) {
    text.insert(text.begin(), static_cast<char>('0' + rest % 10));
  }
  text.insert(text.size() - places, 1, '.');
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return number < 0 ? '-' + text : text;
}

/// `number` must not be negative.
inline Count to_count(Int128 number) {
  if (number <= UINT64_MAX) return static_cast<std::uint64_t>(number);
  return Count::parse(decimal_text(number, 0)).value_or(0);
}

/// A larger count becomes `beyond_any_cost`.
inline Int128 to_int128(const Count& count) {
  Int128 number = 0;
  for (const char digit : count.to_string()) number = std::min(10 * number + (digit - '0'), beyond_any_cost);
  return number;
}

}  // namespace dlx
