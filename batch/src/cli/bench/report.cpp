// The results of `dlx bench` as a table, CSV or JSON Lines.
#include <fmt/format.h>

#include <cmath>
#include <vector>

#include "cli/bench/bench.hpp"
#include "cli/report/numbers.hpp"
#include "cli/report/terminal.hpp"
#include "text/csv.hpp"
#include "text/json.hpp"

namespace dlx::batch {
namespace {

namespace text = sudoku::text;

constexpr std::string_view table_row = "{:<10}{:>8}{:>9}{:>12}{:>13}{:>11}{:>9}{:>9}{:>9}{:>8}\n";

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

/// One column of the CSV and JSON formats. An empty number is a missing one.
struct BenchField {
  std::string_view name;
  std::string value;
  bool is_string = false;
};

std::vector<BenchField> fields_of(const Comparison& comparison, const Measurement& row) {
  const auto real = [](std::optional<double> value) {
    if (!value || !std::isfinite(*value)) return std::string();
    const std::string digits = fmt::format("{}", *value);
    return digits.find_first_of(".e") == std::string::npos ? digits + ".0" : digits;
  };
  const auto percentile = [&](std::size_t index) {
    return row.percentiles ? real((*row.percentiles)[index]) : "";
  };
  return {{"set", comparison.name, true},
          {"job", std::string(comparison.job), true},
          {"engine", std::string(row.engine), true},
          {"threads", fmt::to_string(row.threads)},
          {"puzzles", fmt::to_string(comparison.puzzles)},
          {"finished", fmt::to_string(row.finished)},
          {"rate", real(row.rate)},
          {"rate_is_bound", row.rate_is_bound ? "true" : "false"},
          {"speedup", real(row.speedup)},
          {"speedup_is_bound", row.speedup_is_bound ? "true" : "false"},
          {"guesses", real(row.guesses)},
          {"p50_seconds", percentile(0)},
          {"p99_seconds", percentile(1)},
          {"max_seconds", percentile(2)},
          {"scaling", real(row.scaling)}};
}

void write_csv_line(const std::vector<BenchField>& fields, bool is_header, text::Buffer& out) {
  for (const BenchField& field : fields) {
    if (&field != fields.data()) out << ',';
    if (is_header || !field.value.empty()) {
      text::write_text_field(is_header ? field.name : field.value, ',', out);
    }
  }
  out << '\n';
}

void write_json_line(const std::vector<BenchField>& fields, text::Buffer& out) {
  for (const BenchField& field : fields) {
    out << (&field == fields.data() ? '{' : ',') << '"' << field.name << "\":";
    if (field.is_string) {
      text::write_json_string(field.value, out);
    } else {
      out << (field.value.empty() ? std::string_view("null") : field.value);
    }
  }
  out << "}\n";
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
  if (has_bound) {
    table += "< and > mark bounds: time ran out, and the rate is for the puzzles that were begun.\n";
  }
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
  text::Buffer out;
  for (const Comparison& comparison : comparisons) {
    for (const Measurement& row : comparison.rows) write_json_line(fields_of(comparison, row), out);
  }
  return std::string(out.view());
}

}  // namespace dlx::batch
