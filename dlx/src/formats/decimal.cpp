#include "formats/decimal.hpp"

#include <array>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <string>
#include <utility>

#include "formats/lines.hpp"
#include "util/message.hpp"

namespace dlx {
namespace {

constexpr int max_digits = 36;
constexpr int max_exponent = 400;

/// The least number with more than `max_digits` digits.
constexpr Int128 too_many_digits = Int128{1'000'000'000'000'000'000} * 1'000'000'000'000'000'000;

bool take_minus(std::string_view& text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  return negative;
}

}  // namespace

std::optional<Decimal> Decimal::read(std::string_view text, std::string_view markers) {
  const Int128 sign = take_minus(text) ? -1 : 1;
  if (equals_ignoring_case(text, "inf") || equals_ignoring_case(text, "infinity")) {
    return Decimal{sign, max_exponent};
  }
  Int128 number = 0;
  std::int64_t power = 0;
  std::int64_t pending = 0;  // Digits that are not yet in `number`. Trailing zeros stay so.
  bool after_point = false;
  std::size_t at = 0;
  for (; at < text.size(); ++at) {
    if (text[at] == '.' && !std::exchange(after_point, true)) continue;
    if (text[at] < '0' || text[at] > '9') break;
    power -= after_point ? 1 : 0;
    ++pending;
    if (text[at] == '0') continue;
    for (; pending > 0; --pending) number = std::min(10 * number, too_many_digits);
    number += text[at] - '0';
  }
  if (at == (after_point ? 1 : 0)) return std::nullopt;
  if (at < text.size()) {
    if (markers.find(text[at]) == npos) return std::nullopt;
    text.remove_prefix(at + 1);
    const std::int64_t direction = take_minus(text) ? -1 : 1;
    const std::optional<std::uint32_t> shift = parse_whole<std::uint32_t>(text);
    if (!shift || *shift > max_exponent) return std::nullopt;
    power += direction * *shift;
  }
  return number == 0 ? Decimal{} : Decimal{sign * number, static_cast<int>(power + pending)};
}

Decimal Decimal::parse(std::string_view token) {
  if (token.size() > max_exponent) refuse(quote(token), " is too long for a number");
  const std::optional<Decimal> number = read(token, "eEdD");
  if (!number) refuse(quote(token), " is not a number");
  if (number->digits >= too_many_digits || number->digits <= -too_many_digits) {
    refuse(quote(token), " has more than 36 significant digits: round it");
  }
  return *number;
}

int Decimal::precision() const {
  int count = 0;
  for (Int128 rest = digits; rest != 0; rest /= 10) ++count;
  return count;
}

Decimal Decimal::as_double(std::optional<int> significant) const {
  // The locale changes only the decimal point that std::strtod expects, and this text has none.
  const double value =
      std::strtod((decimal_text(digits, 0) + 'e' + std::to_string(exponent)).c_str(), nullptr);
  if (std::isinf(value)) return {};
  std::array<char, 2 * max_digits> printed{};
  char* const start = printed.data();
  constexpr auto form = std::chars_format::scientific;
  const auto result = significant
                          ? std::to_chars(start, start + printed.size(), value, form, *significant - 1)
                          : std::to_chars(start, start + printed.size(), value, form);
  return parse({start, result.ptr});
}

std::optional<Int128> Decimal::scaled(int shift, Int128 limit) const {
  if (exponent + shift < 0) return std::nullopt;
  Int128 size = digits < 0 ? -digits : digits;
  for (int power = exponent + shift; power > 0 && size <= limit; --power) size *= 10;
  if (size > limit) return std::nullopt;
  return digits < 0 ? -size : size;
}

}  // namespace dlx
