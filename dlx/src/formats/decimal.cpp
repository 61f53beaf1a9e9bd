#include "formats/decimal.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <stdexcept>
#include <utility>

#include "formats/lines.hpp"
#include "util/quote.hpp"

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

std::optional<int> read_exponent(std::string_view text) {
  const bool negative = take_minus(text);
  const std::optional<unsigned> size = parse_whole<unsigned>(text);
  if (!size || *size > max_exponent) return std::nullopt;
  return negative ? -static_cast<int>(*size) : static_cast<int>(*size);
}

}  // namespace

Decimal Decimal::parse(std::string_view token) {
  const auto fault = [&](const char* cause) { return std::invalid_argument(quote(token) + cause); };
  if (token.size() > max_exponent) throw fault(" is too long for a number");
  std::string_view text = token;
  const Int128 sign = take_minus(text) ? -1 : 1;
  Decimal number;
  int length = 0;
  int zeros = 0;  // At the end so far, and not yet in `digits`.
  bool after_point = false;
  std::size_t at = 0;
  for (; at < text.size(); ++at) {
    if (text[at] == '.' && !std::exchange(after_point, true)) continue;
    if (text[at] < '0' || text[at] > '9') break;
    number.exponent -= after_point ? 1 : 0;
    if (text[at] == '0') {
      zeros += length > 0 ? 1 : 0;
      continue;
    }
    if ((length += zeros + 1) > max_digits) throw fault(" has too many digits");
    for (; zeros > 0; --zeros) number.digits *= 10;
    number.digits = 10 * number.digits + (text[at] - '0');
  }
  if (at == 0 && is_infinity(text)) return {sign, max_exponent};

  std::optional<int> exponent = 0;
  if (at < text.size()) {
    const bool is_marked = std::string_view("eEdD").find(text[at]) != std::string_view::npos;
    exponent = is_marked ? read_exponent(text.substr(at + 1)) : std::nullopt;
  }
  if (at == (after_point ? 1 : 0) || !exponent) throw fault(" is not a number");
  return length == 0 ? Decimal{} : Decimal{sign * number.digits, number.exponent + zeros + *exponent};
}

int Decimal::precision() const {
  int count = 0;
  for (Int128 rest = digits; rest != 0; rest /= 10) ++count;
  return count;
}

Decimal Decimal::as_double(std::optional<int> significant) const {
  const std::string text = decimal_text(digits, 0) + 'e' + std::to_string(exponent);
  double value = 0;
  std::from_chars(text.data(), text.data() + text.size(), value);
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
