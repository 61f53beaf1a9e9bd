#include "bench/report.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "cli/figures.hpp"
#include "cli/progress_bar.hpp"
#include "text/csv.hpp"

namespace dlx::batch {
namespace {

namespace text = sudoku::text;

constexpr std::string_view table_row = "{:<10}{:>8}{:>9}{:>12}{:>13}{:>11}{:>9}{:>9}{:>9}{:>8}\n";

std::string row_of(const Figures& row) {
  const auto microseconds = [&](std::size_t index) {
    return row.percentiles ? rounded((*row.percentiles)[index] * 1e6) : "-";
  };
  return fmt::format(table_row, row.engine, row.threads, with_commas(row.finished),
                     rounded(row.rate, row.rate_is_bound ? "<" : ""),
                     row.speedup ? rounded(*row.speedup, row.speedup_is_bound ? ">" : "") + "x" : "-",
                     row.guesses ? rounded(*row.guesses) : "-", microseconds(0), microseconds(1),
                     microseconds(2), row.scaling ? rounded(*row.scaling) + "x" : "-");
}

using Json = nlohmann::ordered_json;

Json fields_of(const Comparison& comparison, const Figures& row) {
  const auto number = [](std::optional<double> value) { return value ? Json(*value) : Json(); };
  const auto percentile = [&](std::size_t index) {
    return row.percentiles ? Json((*row.percentiles)[index]) : Json();
  };
  return {{"set", comparison.name},
          {"job", comparison.job},
          {"engine", row.engine},
          {"threads", row.threads},
          {"puzzles", comparison.puzzles},
          {"finished", row.finished},
          {"rate", row.rate},
          {"rate_is_bound", row.rate_is_bound},
          {"speedup", number(row.speedup)},
          {"speedup_is_bound", row.speedup_is_bound},
          {"guesses", number(row.guesses)},
          {"p50_seconds", percentile(0)},
          {"p99_seconds", percentile(1)},
          {"max_seconds", percentile(2)},
          {"scaling", number(row.scaling)}};
}

/// Appends the names of the fields, or their values.
void write_csv_line(const Json& fields, bool names, text::Buffer& out) {
  for (const auto& field : fields.items()) {
    const Json value = names ? Json(field.key()) : field.value();
    if (!value.is_null()) {
      text::write_text_field(value.is_string() ? value.get<std::string>() : value.dump(), ',', out);
    }
    out << ',';
  }
  out.truncate(out.size() - 1);
  out << '\n';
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
    for (const Figures& row : comparison.rows) {
      table += row_of(row);
      has_bound = has_bound || row.rate_is_bound;
    }
    table += '\n';
  }
  table += "Every solution was checked, and the engines agree on every puzzle that they finished.\n";
  if (has_bound) {
    table += "< and > mark bounds: time ran out, and the rate is for the puzzles that were begun.\n";
  }
  return table;
}

std::string to_csv(std::span<const Comparison> comparisons) {
  text::Buffer out;
  write_csv_line(fields_of({}, {}), true, out);
  for (const Comparison& comparison : comparisons) {
    for (const Figures& row : comparison.rows) write_csv_line(fields_of(comparison, row), false, out);
  }
  return std::string(out.view());
}

std::string to_json_lines(std::span<const Comparison> comparisons) {
  std::string lines;
  for (const Comparison& comparison : comparisons) {
    for (const Figures& row : comparison.rows) {
      lines += fields_of(comparison, row).dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
    }
  }
  return lines;
}

}  // namespace dlx::batch
