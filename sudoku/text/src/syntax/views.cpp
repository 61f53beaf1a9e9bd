// The helpers on views of text that are too large to be compiled into each of their callers.
#include "text/views.hpp"

#include <cerrno>
#include <clocale>
#include <cmath>
#include <cstdlib>
#if __has_include(<xlocale.h>)
#include <xlocale.h>  // macOS declares strtod_l here.
#endif

namespace dlx::sudoku::text {

template <>
std::optional<double> to_number(std::string_view text) {
  // The fast path, for the ways in which cells are written: 12, -1.0, 5.000e+00 and 1.200e+01.
  const auto after_zeros = [&](std::size_t from) {
    return text.substr(std::min(text.find_first_not_of('0', from), text.size()));
  };
  const std::size_t point = std::min(text.find('.'), text.size());
  if (const std::optional<int> whole = to_number<int>(text.substr(0, point))) {
    if (const std::string_view rest = after_zeros(point + 1); rest.empty() || rest == "e+00") return *whole;
    if (point == 1 && after_zeros(3) == "e+01" && is_digit(text[2])) return 10 * *whole + (text[2] - '0');
  }
  // Unlike std::from_chars, strtod_l would accept a leading space, a plus sign and hexadecimal.
  const std::string_view head = text.substr(text.starts_with('-'), 2);
  if (head.empty() || head[0] <= ' ' || head[0] == '+' || head == "0x" || head == "0X") return std::nullopt;
  static auto* const c_locale = newlocale(LC_ALL_MASK, "C", nullptr);
  const std::string terminated(text);
  char* end = nullptr;
  errno = 0;
  const double value = strtod_l(terminated.c_str(), &end, c_locale);
  const bool is_out_of_range = errno == ERANGE && (value == 0 || std::isinf(value));
  return end == terminated.c_str() + text.size() && !is_out_of_range ? std::optional(value) : std::nullopt;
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
