#include "cli/report/summary.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "cli/report/numbers.hpp"
#include "pipeline/io/paths.hpp"

namespace dlx::batch {
namespace {

std::string summary_line(const Summary& summary, double seconds) {
  std::multimap<std::uint64_t, std::string_view, std::greater<>> by_count;
  for (const auto& [status, count] : summary.statuses) by_count.emplace(count, status);
  std::string line = fmt::format("{} record{} in {}", with_commas(summary.records),
                                 summary.records == 1 ? "" : "s", format_duration(seconds));
  if (summary.records > 1) line += fmt::format(" ({} per second)", format_rate(summary.records, seconds));
  char separator = ':';
  for (const auto& [count, status] : by_count) {
    line += fmt::format("{} {} {}", std::exchange(separator, ','), with_commas(count), status);
  }
  return line + '\n';
}

std::string_view format_name(text::FileFormat format) {
  switch (format) {
    case text::FileFormat::lines: return "one puzzle per line";
    case text::FileFormat::table: return "a table";
    case text::FileFormat::json_lines:
    case text::FileFormat::json_document: return "JSON objects";
    case text::FileFormat::drawn: return "drawn grids";
    case text::FileFormat::lists: break;
  }
  return "lists";
}

/// Names everything that was detected about an input, so that the user can spot a wrong guess.
std::string describe_reading(const InputConfig& config) {
  const text::Layout& layout = config.layout;
  std::string line = fmt::format("Read as {}", format_name(layout.format));
  if (layout.symbols.are_candidates()) line += " of candidates";
  if (layout.has_columns()) line += ", column " + layout.describe_column(layout.column);
  if (layout.solution_column) line += ", solutions in " + layout.describe_column(*layout.solution_column);
  if (layout.paired) line += ", each with its solution";
  if (layout.has_variants) return line + ", with each puzzle's own rules.\n";
  const std::optional<sudoku::BoxShape> box = config.rules.box();
  const char* const boxless = config.rules.has(sudoku::Variant::latin) ? "no boxes" : "irregular regions";
  return line + fmt::format(", size {0}x{0}, {1}.\n", config.rules.size(),
                            box ? fmt::format("boxes {}x{}", box->rows, box->columns) : boxless);
}

/// The output's name chooses its compression, so users may expect it to choose the format too.
std::string format_name_note(const std::string& output, Format format, bool has_input) {
  const std::string kind = format_extension(output);
  std::string_view meant;
  if (kind == ".csv" && format != Format::csv) meant = "csv";
  if ((kind == ".json" || kind == ".jsonl") && format != Format::jsonl) meant = "jsonl";
  if (meant.empty()) return {};
  return fmt::format(
      "{} was written in {}, because a file's name does not choose its format. For {}, add --format {}.",
      output, has_input ? "the format of the input" : "the default format", meant, meant);
}

}  // namespace

std::string picture_name_note(const std::string& output) {
  const std::string kind = format_extension(output);
  if (kind != ".svg" && kind != ".html") return {};
  return fmt::format("Warning: {} holds plain text despite its name: this command cannot write {} files.",
                     output, kind);
}

void print_note(const Arguments& arguments, std::string_view text) {
  if (!text.empty() && !arguments.has("quiet")) print_error(fmt::format("{}\n", text));
}

Summary run_and_report(Job job, Options options, const Arguments& arguments, const InputNote& input_note) {
  if (!job.items && options.inputs.empty()) options.inputs = arguments.inputs();
  const bool quiet = arguments.has("quiet");
  const bool is_typed = std::ranges::count(options.inputs, "-") > 0 && isatty(STDIN_FILENO) != 0;
  ProgressBar bar(quiet || is_typed, "records");
  options.on_message = [&](std::string_view message) {
    bar.hide();
    print_error(fmt::format("{}\n", message));
  };
  if (!quiet) options.on_warning = options.on_message;
  std::set<std::string> readings;
  std::set<std::string> notes{picture_name_note(options.output), picture_name_note(job.second_output)};
  job.begin_input = [&, begin_input = job.begin_input](const InputConfig& config) {
    if (begin_input) begin_input(config);
    if (!job.items) readings.insert(describe_reading(config));
    if (!options.format && job.writes == Writes::results) {
      notes.insert(format_name_note(options.output, config.style.format, !job.items));
    }
    if (input_note) notes.insert(input_note(config));
  };
  Summary summary = run(job, options, &bar);
  if (summary.faults > Results::max_messages) {
    options.on_message(fmt::format("... and {} more", with_commas(summary.faults - Results::max_messages)));
  }
  bar.hide();
  if (quiet) return summary;
  if (summary.warnings > Results::max_messages) {
    print_error(
        fmt::format("... and {}\n", text::counted(summary.warnings - Results::max_messages, "more warning")));
  }
  for (const std::string& reading : readings) print_error(reading);
  if (summary.skipped_lines > 0) {
    print_error(fmt::format("Skipped {} of titles, labels or comments.\n",
                            text::counted(summary.skipped_lines, "line")));
  }
  print_error(summary_line(summary, bar.seconds()));
  for (const std::string& note : notes) print_note(arguments, note);
  return summary;
}

}  // namespace dlx::batch
