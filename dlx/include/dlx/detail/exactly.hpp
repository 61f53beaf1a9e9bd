// Conversions that keep a number's value, or refuse it.
#pragma once

#include <concepts>
#include <limits>
#include <type_traits>
#include <vector>

namespace dlx::detail {

/// Throws std::invalid_argument.
[[noreturn]] void refuse_number(const char* role);

template <std::unsigned_integral Whole, class Number>
constexpr bool can_hold(Number number) {
  constexpr Whole most = std::numeric_limits<Whole>::max();
  if constexpr (std::same_as<Number, bool> || std::same_as<Number, std::vector<bool>::reference> ||
                std::same_as<Number, std::vector<bool>::const_reference>) {
    return false;  // A row of a 0/1 matrix must not be mistaken for a list of items.
  } else if constexpr (std::integral<Number>) {
    return number == 0 || (number > 0 && static_cast<std::make_unsigned_t<Number>>(number) <= most);
  } else if constexpr (std::floating_point<Number>) {
    constexpr Whole half_of_range = most / 2 + 1;
    return number >= 0 && number / 2 < static_cast<Number>(half_of_range) &&
           static_cast<Number>(static_cast<Whole>(number)) == number;
  } else if constexpr (requires { requires std::is_arithmetic_v<decltype(+number)>; }) {
    return can_hold<Whole>(+number);  // An enumerator, or a class that stands for a number.
  } else {
    return true;
  }
}

template <std::unsigned_integral Whole, class Number>
constexpr Whole exactly(Number number, const char* role) {
  if (!can_hold<Whole>(number)) refuse_number(role);
  return static_cast<Whole>(number);
}

}  // namespace dlx::detail
