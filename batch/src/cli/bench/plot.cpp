// The chart of `dlx bench --plot`: a heading for each workload, and a bar for each of its rows.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "cli/bench/bench.hpp"
#include "cli/report/numbers.hpp"
#include "text/json.hpp"

namespace dlx::batch {
namespace {

constexpr int chart_width = 760;
constexpr int axis_left = 150;
constexpr int axis_length = 480;
constexpr int line_height = 22;
constexpr int chart_top = 52;

/// XML cannot hold invalid UTF-8 or most control characters, so both become U+FFFD.
std::string xml_escaped(std::string_view name) {
  sudoku::text::Buffer json;
  sudoku::text::write_json_string(name, json);
  std::string xml;
  for (const char character : sudoku::text::json_value(json.view())) {
    if (character == '&' || character == '<' || character == '>' || character == '\t' || character == '\n') {
      xml += fmt::format("&#{};", static_cast<int>(character));
    } else if (static_cast<unsigned char>(character) < ' ') {
      xml += "&#xFFFD;";
    } else {
      xml += character;
    }
  }
  return xml;
}

/// Spans whole powers of ten, and starts below the lowest rate so that every bar has a length.
struct Axis {
  int low_power = std::numeric_limits<int>::max();
  int high_power = std::numeric_limits<int>::min();

  void include(double rate) {
    low_power = std::min(low_power, static_cast<int>(std::floor(std::log10(rate / 2))));
    high_power = std::max(high_power, static_cast<int>(std::ceil(std::log10(rate))));
  }

  [[nodiscard]] double length_to(double power) const {
    return axis_length * (power - low_power) / (high_power - low_power);
  }
};

std::string svg_text(double x, int y, std::string_view attributes, std::string_view content) {
  return fmt::format("<text x=\"{:.1f}\" y=\"{}\"{}>{}</text>\n", x, y, attributes, content);
}

std::string grid_lines(const Axis& axis, int bottom) {
  std::string svg;
  for (int power = axis.low_power; power <= axis.high_power; ++power) {
    const double x = axis_left + axis.length_to(power);
    const int thousands = std::clamp(power / 3, 0, 3);
    const std::string number =
        fmt::format("{:g}{}", std::pow(10, power - 3 * thousands), std::array{"", "k", "M", "G"}[thousands]);
    svg += fmt::format("<path d=\"M{:.1f} {}V{}\" stroke=\"#e2e2e2\"/>\n", x, chart_top, bottom);
    svg += svg_text(x, bottom + 16, R"( text-anchor="middle" fill="#555")", number);
  }
  return svg;
}

std::string svg_bar(const Axis& axis, const Measurement& row, int y) {
  const double length = axis.length_to(std::log10(row.rate));
  const std::string_view colour = row.engine == "simd"        ? "#0b6bcb"
                                  : row.engine == "backtrack" ? "#999"
                                                              : "#e08a1e";
  const std::string name =
      row.threads == 1 ? std::string(row.engine) : fmt::format("{}, {} threads", row.engine, row.threads);
  return fmt::format("<rect x=\"{}\" y=\"{}\" width=\"{:.1f}\" height=\"16\" fill=\"{}\"/>\n", axis_left,
                     y - 12, length, colour) +
         svg_text(axis_left - 8, y, R"( text-anchor="end")", name) +
         svg_text(axis_left + length + 6, y, "", rounded(row.rate, row.rate_is_bound ? "&lt;" : ""));
}

}  // namespace

std::string to_svg(std::span<const Comparison> comparisons) {
  Axis axis;
  for (const Comparison& comparison : comparisons) {
    for (const Measurement& row : comparison.rows) axis.include(row.rate);
  }

  std::string bars;
  int y = chart_top - 8;
  for (const Comparison& comparison : comparisons) {
    y += line_height + 6;
    bars += svg_text(16, y, R"( font-weight="bold")",
                     fmt::format("{} ({})", xml_escaped(comparison.name), comparison.job));
    for (const Measurement& row : comparison.rows) bars += svg_bar(axis, row, y += line_height);
  }

  const int bottom = y + line_height / 2;
  return fmt::format(
      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0}\" height=\"{1}\" viewBox=\"0 0 {0} {1}\" "
      "font-family=\"sans-serif\" font-size=\"13\">\n<rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n"
      "{2}{3}{4}</svg>\n",
      chart_width, bottom + 32,
      svg_text(16, 30, R"( font-size="17")", "Puzzles a second, on a logarithmic scale"),
      grid_lines(axis, bottom), bars);
}

}  // namespace dlx::batch
