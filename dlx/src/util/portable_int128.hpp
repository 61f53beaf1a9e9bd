// A signed integer of 128 bits in standard C++, for compilers that have none built in.
#pragma once

#include <bit>
#include <cmath>
#include <compare>
#include <concepts>
#include <cstdint>

namespace dlx {

/// It has the operations that the library uses, with the same results as a built-in type.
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

}  // namespace dlx
