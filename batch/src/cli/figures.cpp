#include "cli/figures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace dlx::batch {

std::string with_commas(std::uint64_t number) {
  return number < 1000 ? std::to_string(number)
                       : fmt::format("{},{:03}", with_commas(number / 1000), number % 1000);
}

std::string format_duration(double seconds) {
  if (seconds < 1) return fmt::format("{:.1f} ms", 1000 * seconds);
  if (seconds < 60) return fmt::format("{:.2f} s", seconds);
  const auto whole = static_cast<std::uint64_t>(std::min(seconds, 1e18));
  if (whole < 3600) return fmt::format("{} min {:02} s", whole / 60, whole % 60);
  return fmt::format("{} h {:02} min", with_commas(whole / 3600), whole / 60 % 60);
}

std::string format_rate(std::uint64_t count, double seconds) {
  const double per_second = static_cast<double>(count) / std::max(seconds, 1e-6);
  return per_second < 10 ? fmt::format("{:.2g}", per_second)
                         : with_commas(static_cast<std::uint64_t>(per_second));
}

std::string rounded(double number, std::string_view mark) {
  const std::string digits = number >= 99.95 ? with_commas(std::llround(number))
                             : number >= 0.1 ? fmt::format("{:#.3g}", number)
                                             : fmt::format("{:.2g}", number);
  return std::string(mark) + digits;
}

}  // namespace dlx::batch
