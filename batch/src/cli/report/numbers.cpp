#include "cli/report/numbers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <vector>

namespace dlx::batch {
namespace {

constexpr std::size_t most_histogram_rows = 24;
constexpr std::size_t histogram_width = 36;

}  // namespace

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

std::string percentage(std::uint64_t part, std::uint64_t whole) {
  if (whole == 0) return "-";
  double percent = 100 * ratio(part, whole);
  if (part != 0 && part != whole) percent = std::clamp(percent, 0.01, 99.99);
  return fmt::format("{:.2f}%", percent);
}

std::string report_row(std::string_view label, std::uint64_t part, std::uint64_t whole,
                       std::string_view note) {
  return fmt::format("  {:<16} {:>13} {:>7}{}{}\n", label, with_commas(part), percentage(part, whole),
                     note.empty() ? "" : "  ", note);
}

std::string histogram(std::string_view title, const std::map<std::size_t, std::uint64_t>& counts,
                      std::string (*name)(std::size_t value)) {
  if (counts.empty()) return {};
  const std::size_t least = counts.begin()->first;
  const std::size_t most = counts.rbegin()->first;
  const std::size_t width =
      counts.size() <= most_histogram_rows ? 1 : (most - least) / most_histogram_rows + 1;
  std::vector<std::uint64_t> bins((most - least) / width + 1);
  std::uint64_t total = 0;
  for (const auto& [value, count] : counts) {
    bins[(value - least) / width] += count;
    total += count;
  }
  std::string text = fmt::format("\n{}\n", title);
  for (std::size_t bin = 0; bin < bins.size(); ++bin) {
    if (bins[bin] == 0) continue;
    const std::size_t first = least + bin * width;
    const std::size_t last = std::min(first + width - 1, most);
    const double bar = std::ceil(histogram_width * ratio(bins[bin], std::ranges::max(bins)));
    text += report_row(first == last ? name(first) : name(first) + '-' + name(last), bins[bin], total,
                       std::string(static_cast<std::size_t>(bar), '#'));
  }
  return text;
}

}  // namespace dlx::batch
