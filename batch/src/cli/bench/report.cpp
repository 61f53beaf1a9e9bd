// The results of `dlx bench` as a table, CSV, JSON Lines or a chart.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <dlx/detail/xml.hpp>
#include <limits>
#include <nlohmann/json.hpp>

#include "cli/bench/bench.hpp"
#include "cli/report/numbers.hpp"
#include "cli/report/terminal.hpp"
#include "text/csv.hpp"

namespace dlx::batch {
namespace {

namespace text = sudoku::text;

constexpr std::string_view table_row = "{:<10}{:>8}{:>9}{:>12}{:>13}{:>11}{:>9}{:>9}{:>9}{:>8}\n";

/// Rounds to three significant digits, or to a whole number if that keeps more: "1.23", "12,345".
std::string rounded(double number, const char* prefix = "") {
  if (number >= 99.95) return prefix + with_commas(std::llround(number));
  return prefix + (number >= 0.1 ? fmt::format("{:#.3g}", number) : fmt::format("{:.2g}", number));
}

std::string row_of(const Measurement& row) {
  const auto microseconds = [&](std::size_t index) {
    return row.percentiles ? rounded((*row.percentiles)[index] * 1e6) : "-";
  };
  return fmt::format(table_row, row.engine, row.threads, with_commas(row.finished),
                     rounded(row.rate, row.rate_is_bound ? "<" : ""),
                     row.speedup ? rounded(*row.speedup, row.speedup_is_bound ? ">" : "") + "x" : "-",
                     row.guesses ? rounded(*row.guesses) : "-", microseconds(0), microseconds(1),
                     microseconds(2), row.scaling ? rounded(*row.scaling) + "x" : "-");
}

/// The columns of the CSV and JSON formats.
nlohmann::ordered_json fields_of(const Comparison& comparison, const Measurement& row) {
  const auto real = [](std::optional<double> value) {
    return value && std::isfinite(*value) ? nlohmann::ordered_json(*value) : nlohmann::ordered_json();
  };
  const auto percentile = [&](std::size_t index) {
    return real(row.percentiles ? (*row.percentiles)[index] : NAN);
  };
  return {{"set", comparison.name},        {"job", comparison.job},
          {"engine", row.engine},          {"threads", row.threads},
          {"puzzles", comparison.puzzles}, {"finished", row.finished},
          {"rate", real(row.rate)},        {"rate_is_bound", row.rate_is_bound},
          {"speedup", real(row.speedup)},  {"speedup_is_bound", row.speedup_is_bound},
          {"guesses", real(row.guesses)},  {"p50_seconds", percentile(0)},
          {"p99_seconds", percentile(1)},  {"max_seconds", percentile(2)},
          {"scaling", real(row.scaling)}};
}

void write_csv_line(const nlohmann::ordered_json& fields, bool is_header, text::Buffer& out) {
  for (auto field = fields.begin(); field != fields.end(); ++field) {
    if (field != fields.begin()) out << ',';
    if (is_header || field->is_string()) {
      text::write_text_field(is_header ? field.key() : field->get<std::string>(), ',', out);
    } else if (!field->is_null()) {
      out << field->dump();
    }
  }
  out << '\n';
}

// The chart has a heading for each workload, and a bar for each of its rows.
constexpr int chart_width = 760;
constexpr int axis_left = 150;
constexpr int axis_length = 480;
constexpr int line_height = 22;
constexpr int chart_top = 52;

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

std::string to_table(std::span<const Comparison> comparisons) {
  std::string table;
  bool has_bound = false;
  for (const Comparison& comparison : comparisons) {
    table += fmt::format("{}: {} puzzle{}, {}\n", escape_controls(comparison.name),
                         with_commas(comparison.puzzles), comparison.puzzles == 1 ? "" : "s", comparison.job);
    table += fmt::format(table_row, "engine", "threads", "finished", "puzzles/s", "speed-up", "guesses",
                         "p50 us", "p99 us", "max us", "scaling");
    for (const Measurement& row : comparison.rows) {
      table += row_of(row);
      has_bound = has_bound || row.rate_is_bound;
    }
    table += '\n';
  }
  table += "Every solution was checked, and the engines agree on every puzzle that they finished.\n";
  if (has_bound) table += "< and > mark bounds: time ran out. Raise --budget to get exact figures.\n";
  return table;
}

std::string to_csv(std::span<const Comparison> comparisons) {
  text::Buffer out;
  write_csv_line(fields_of({}, {}), true, out);
  for (const Comparison& comparison : comparisons) {
    for (const Measurement& row : comparison.rows) write_csv_line(fields_of(comparison, row), false, out);
  }
  return std::string(out.view());
}

std::string to_json_lines(std::span<const Comparison> comparisons) {
  std::string lines;
  for (const Comparison& comparison : comparisons) {
    for (const Measurement& row : comparison.rows) {
      lines +=
          fields_of(comparison, row).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
    }
  }
  return lines;
}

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
                     fmt::format("{} ({})", dlx::detail::xml_text(comparison.name), comparison.job));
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
