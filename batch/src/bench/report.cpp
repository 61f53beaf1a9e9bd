#include "bench/report.hpp"

#include <fmt/format.h>

#include <cmath>

#include "cli/console.hpp"
#include "text/csv.hpp"
#include "text/json.hpp"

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

struct Field {
  std::string_view name;
  std::string value;  ///< Empty for none.
  bool is_text = false;
};

std::vector<Field> fields_of(const Comparison& comparison, const Figures& row) {
  const auto number = [](std::optional<double> value) { return value ? fmt::format("{:.6g}", *value) : ""; };
  const auto percentile = [&](std::size_t index) {
    return row.percentiles ? number((*row.percentiles)[index]) : "";
  };
  return {{"set", comparison.name, true},
          {"job", std::string(comparison.job), true},
          {"engine", std::string(row.engine), true},
          {"threads", fmt::to_string(row.threads)},
          {"puzzles", fmt::to_string(comparison.puzzles)},
          {"finished", fmt::to_string(row.finished)},
          {"rate", number(row.rate)},
          {"rate_is_bound", fmt::to_string(row.rate_is_bound)},
          {"speedup", number(row.speedup)},
          {"speedup_is_bound", fmt::to_string(row.speedup_is_bound)},
          {"guesses", number(row.guesses)},
          {"p50_seconds", percentile(0)},
          {"p99_seconds", percentile(1)},
          {"max_seconds", percentile(2)},
          {"scaling", number(row.scaling)}};
}

template <class WriteField>
void write_line(const std::vector<Field>& fields, std::string_view open, std::string_view close,
                text::Buffer& out, WriteField write_field) {
  std::string_view before = open;
  for (const Field& field : fields) {
    out << std::exchange(before, ",");
    write_field(field);
  }
  out << close << '\n';
}

}  // namespace

std::string rounded(double number, std::string_view mark) {
  const std::string digits = number >= 99.95 ? with_commas(std::llround(number))
                             : number >= 0.1 ? fmt::format("{:#.3g}", number)
                                             : fmt::format("{:.2g}", number);
  return std::string(mark) + digits;
}

std::string to_table(std::span<const Comparison> comparisons) {
  std::string table;
  bool has_bound = false;
  for (const Comparison& comparison : comparisons) {
    table += fmt::format("{}: {} puzzle{}, {}\n", comparison.name, with_commas(comparison.puzzles),
                         comparison.puzzles == 1 ? "" : "s", comparison.job);
    table += fmt::format(table_row, "engine", "threads", "finished", "puzzles/s", "speed-up", "guesses",
                         "p50 us", "p99 us", "max us", "scaling");
    for (const Figures& row : comparison.rows) {
      table += row_of(row);
      has_bound = has_bound || row.rate_is_bound;
    }
    table += '\n';
  }
  table += "Every solution was checked, and the engines agree on every puzzle that they finished.\n";
  if (has_bound)
    table += "< and > mark bounds: time ran out, and the rate is for the puzzles that were begun.\n";
  return table;
}

std::string to_csv(std::span<const Comparison> comparisons) {
  text::Buffer out;
  write_line(fields_of({}, {}), "", "", out, [&](const Field& field) { out << field.name; });
  for (const Comparison& comparison : comparisons) {
    for (const Figures& row : comparison.rows) {
      write_line(fields_of(comparison, row), "", "", out,
                 [&](const Field& field) { text::write_field(field.value, ',', out); });
    }
  }
  return std::string(out.view());
}

std::string to_json_lines(std::span<const Comparison> comparisons) {
  text::Buffer out;
  const auto write_member = [&](const Field& field) {
    out << '"' << field.name << "\":";
    if (field.is_text) return text::write_json_string(field.value, out);
    out << (field.value.empty() ? "null" : field.value);
  };
  for (const Comparison& comparison : comparisons) {
    for (const Figures& row : comparison.rows)
      write_line(fields_of(comparison, row), "{", "}", out, write_member);
  }
  return std::string(out.view());
}

}  // namespace dlx::batch
