// The helpers on views of text that are too large to be compiled into each of their callers.
#include "text/views.hpp"

#include <cerrno>
#include <cmath>
#include <cstdlib>

#include "text/lines.hpp"

namespace dlx::sudoku::text {
namespace {

/// Removes the first character of `text` if it is one of `choices`.
bool take_one_of(std::string_view& text, const CharacterSet& choices) {
  if (text.empty() || !choices.has(text[0])) return false;
  text.remove_prefix(1);
  return true;
}

std::string_view take_digits(std::string_view& text) {
  const std::string_view digits(text.begin(), std::find_if_not(text.begin(), text.end(), is_digit));
  text.remove_prefix(digits.size());
  return digits;
}

/// `number` must have no decimal point, because the locale decides which one std::strtod expects.
std::optional<double> convert_to_double(double sign, const std::string& number) {
  char* end = nullptr;
  errno = 0;
  const double value = std::strtod(number.c_str(), &end);
  const bool is_out_of_range = errno == ERANGE && (value == 0 || std::isinf(value));
  return end == number.c_str() + number.size() && !is_out_of_range ? std::optional(sign * value)
                                                                   : std::nullopt;
}

}  // namespace

template <>
std::optional<double> to_number(std::string_view text) {
  const double sign = take_one_of(text, "-") ? -1 : 1;
  if (!text.empty() && contains("IiNn", text[0]))
    return convert_to_double(sign, std::string(text));  // inf, nan
  const std::string_view whole = take_digits(text);
  std::string_view fraction = take_one_of(text, ".") ? take_digits(text) : "";
  if (whole.empty() && fraction.empty()) return std::nullopt;
  std::int64_t exponent = 0;
  if (take_one_of(text, "Ee")) {
    const std::int64_t direction = text.starts_with('-') ? -1 : 1;
    take_one_of(text, "+-");
    const std::string_view digits = take_digits(text);
    if (digits.empty()) return std::nullopt;
    exponent = direction * to_number<std::int32_t>(digits).value_or(INT32_MAX);
  }
  if (!text.empty()) return std::nullopt;

  while (fraction.ends_with('0')) fraction.remove_suffix(1);
  exponent -= std::ssize(fraction);
  std::string digits("0");
  digits.append(whole).append(fraction);
  // Cells that NumPy writes, such as 5.000e+00, are small integers, and need no call of std::strtod.
  if (const auto integer = to_number<int>(digits); integer && (exponent == 0 || exponent == 1)) {
    return sign * *integer * (exponent == 1 ? 10 : 1);
  }
  return convert_to_double(sign, digits + 'e' + std::to_string(exponent));
}

std::string counted(std::size_t count, std::string_view noun) {
  return std::to_string(count) + ' ' + std::string(noun) + (count == 1 ? "" : "s");
}

std::size_t count_line_ends(std::string_view text) {
  auto count = static_cast<std::size_t>(std::ranges::count(text, '\n'));
  for (std::size_t end = text.find('\r'); end != npos; end = text.find('\r', end + 1)) {
    count += !text.substr(end).starts_with("\r\n");
  }
  return count;
}

}  // namespace dlx::sudoku::text
