#include "formats/decimal.hpp"

#include <array>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <stdexcept>
#include <string>
#include <utility>

#include "formats/lines.hpp"
#include "util/message.hpp"

namespace dlx {
namespace {

constexpr int max_digits = 36;
constexpr int max_exponent = 400;

bool take_minus(std::string_view& text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  return negative;
}

bool is_infinity(std::string_view text) {
  return equals_ignoring_case(text, "inf") || equals_ignoring_case(text, "infinity");
}

/// Reads all of `text` as digits with an optional point, and then perhaps one of `markers` and an exponent of
/// at most `limit`. Calls `append` with each significant digit, and returns the power of ten that multiplies
/// them.
template <class Append>
std::optional<std::int64_t> scan_number(std::string_view text, std::string_view markers, std::uint32_t limit,
                                        Append append) {
  std::int64_t power = 0;
  std::int64_t zeros = 0;  // At the end so far, and not yet appended.
  bool after_point = false;
  bool begun = false;
  std::size_t at = 0;
  for (; at < text.size(); ++at) {
    if (text[at] == '.' && !std::exchange(after_point, true)) continue;
    if (text[at] < '0' || text[at] > '9') break;
    power -= after_point ? 1 : 0;
    if (text[at] == '0') {
      zeros += begun ? 1 : 0;
      continue;
    }
    for (; zeros > 0; --zeros) append('0');
    append(text[at]);
    begun = true;
  }
  if (at == (after_point ? 1 : 0)) return std::nullopt;
  if (at == text.size()) return power + zeros;
  if (markers.find(text[at]) == npos) return std::nullopt;
  text.remove_prefix(at + 1);
  const std::int64_t sign = take_minus(text) ? -1 : 1;
  if (text.empty() || text.find_first_not_of("0123456789") != npos) return std::nullopt;
  const std::uint32_t exponent = parse_whole<std::uint32_t>(text).value_or(UINT32_MAX);
  if (exponent > limit) return std::nullopt;
  return power + zeros + sign * exponent;
}

/// The locale changes only the decimal point that std::strtod expects, and this text has none.
double nearest_double(const std::string& digits, std::int64_t power) {
  return std::strtod((digits + 'e' + std::to_string(power)).c_str(), nullptr);
}

}  // namespace

std::optional<double> parse_double(std::string_view text) {
  if (text.starts_with('+')) return std::nullopt;
  const double sign = take_minus(text) ? -1 : 1;
  std::string digits;
  const auto power = scan_number(text, "eE", UINT32_MAX, [&](char digit) { digits += digit; });
  if (!power) {
    if (is_infinity(text)) return sign * HUGE_VAL;
    const std::string_view word = text.ends_with(')') ? text.substr(0, text.find('(')) : text;
    return equals_ignoring_case(word, "nan") ? std::optional(std::nan("")) : std::nullopt;
  }
  // Nearly every entry of a matrix is one of these two.
  if (digits.empty()) return 0;
  if (digits == "1" && *power == 0) return sign;
  const double size = nearest_double(digits, *power);
  return size == 0 || std::isinf(size) ? std::nullopt : std::optional(sign * size);
}

Decimal Decimal::parse(std::string_view token) {
  const auto fault = [&](const char* cause) { return std::invalid_argument(quote(token) + cause); };
  if (token.size() > max_exponent) throw fault(" is too long for a number");
  std::string_view text = token;
  const Int128 sign = take_minus(text) ? -1 : 1;
  Int128 number = 0;
  int length = 0;
  const auto power = scan_number(text, "eEdD", max_exponent, [&](char digit) {
    if (++length > max_digits) throw fault(" has more than 36 significant digits: round it");
    number = 10 * number + (digit - '0');
  });
  if (power) return length == 0 ? Decimal{} : Decimal{sign * number, static_cast<int>(*power)};
  if (is_infinity(text)) return {sign, max_exponent};
  throw fault(" is not a number");
}

int Decimal::precision() const {
  int count = 0;
  for (Int128 rest = digits; rest != 0; rest /= 10) ++count;
  return count;
}

Decimal Decimal::as_double(std::optional<int> significant) const {
  const double value = nearest_double(decimal_text(digits, 0), exponent);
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
