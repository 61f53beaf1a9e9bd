// Decimal numbers, kept exactly.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "util/int128.hpp"

namespace dlx {

/// `digits` * 10^`exponent`, where `digits` does not end in 0.
struct Decimal {
  Int128 digits = 0;
  int exponent = 0;

  /// Nothing unless all of `text` is a number such as `-1.5`, `.5` or `2E+3`, with one of `markers` before
  /// any exponent. `inf` becomes a huge number. Beyond 36 significant digits, `digits` is only sure to be at
  /// least 10^36 in size.
  static std::optional<Decimal> read(std::string_view text, std::string_view markers);

  /// The same, but exact. Throws std::invalid_argument.
  static Decimal parse(std::string_view token);

  /// In full, without an exponent.
  [[nodiscard]] std::string text() const {
    return decimal_text(digits, places()) + std::string(std::max(exponent, 0), '0');
  }

  [[nodiscard]] int places() const { return exponent < 0 ? -exponent : 0; }

  /// The number of significant digits.
  [[nodiscard]] int precision() const;

  /// The nearest double, printed with this many significant digits, or else with the fewest that tell it from
  /// every other. It is 0 for a number beyond the range of doubles.
  [[nodiscard]] Decimal as_double(std::optional<int> significant = {}) const;

  /// Times 10^`shift`; nothing unless that is whole, and no further than `limit` from 0.
  [[nodiscard]] std::optional<Int128> scaled(int shift, Int128 limit) const;

  friend bool operator==(Decimal, Decimal) = default;
};

}  // namespace dlx
