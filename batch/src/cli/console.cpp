#include "cli/console.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <set>
#include <utility>

#include "cli/figures.hpp"
#include "cli/name_advice.hpp"

namespace dlx::batch {
namespace {

std::string summarise(const Summary& summary, double seconds) {
  std::vector<std::pair<std::string, std::uint64_t>> statuses(summary.statuses.begin(),
                                                              summary.statuses.end());
  std::stable_sort(statuses.begin(), statuses.end(),
                   [](const auto& a, const auto& b) { return a.second > b.second; });
  std::string line = fmt::format("{} record{} in {}", with_commas(summary.records),
                                 summary.records == 1 ? "" : "s", format_duration(seconds));
  if (summary.records > 1) line += fmt::format(" ({} a second)", format_rate(summary.records, seconds));
  for (const auto& status : statuses) {
    line += fmt::format("{} {} {}", &status == statuses.data() ? ':' : ',', with_commas(status.second),
                        status.first);
  }
  return line + '\n';
}

std::string_view form_name(text::Form form) {
  switch (form) {
    case text::Form::lines: return "one puzzle a line";
    case text::Form::table: return "a table";
    case text::Form::json_lines:
    case text::Form::json_document: return "JSON objects";
    case text::Form::drawn: return "drawn grids";
    case text::Form::lists: break;
  }
  return "lists";
}

/// Every guess that was made about an input.
std::string describe_reading(const Setting& setting) {
  const text::Layout& layout = setting.layout;
  std::string line = fmt::format("Read as {}", form_name(layout.form));
  if (layout.symbols.are_candidates()) line += " of candidates";
  if (layout.form == text::Form::table || layout.is_json()) line += ", column " + layout.title(layout.column);
  if (layout.solution_column) line += ", solutions in " + layout.title(*layout.solution_column);
  if (layout.paired) line += ", each with its solution";
  if (layout.has_variants) return line + ", with the rules that they carry.\n";
  const std::optional<sudoku::BoxShape> box = setting.rules.box();
  const char* const boxless = setting.rules.has(sudoku::Variant::latin) ? "no boxes" : "irregular regions";
  return line + fmt::format(", size {0}x{0}, {1}.\n", setting.rules.size(),
                            box ? fmt::format("boxes {}x{}", box->rows, box->columns) : boxless);
}

}  // namespace

Summary run_in_console(Job job, Options options, const Arguments& arguments, const Advice& advice) {
  if (!job.items && options.inputs.empty()) options.inputs = arguments.inputs();
  const bool quiet = arguments.has("quiet");
  const bool is_typed =
      std::count(options.inputs.begin(), options.inputs.end(), "-") > 0 && isatty(STDIN_FILENO) != 0;
  ProgressBar bar(quiet || is_typed, "records");
  options.on_message = [&](std::string_view message) {
    bar.make_way();
    print_error(fmt::format("{}\n", message));
  };
  if (!quiet) options.on_warning = options.on_message;
  std::set<std::string> readings;
  std::set<std::string> notes{advise_on_binary_name(options.output)};
  job.begin_input = [&, begin_input = job.begin_input](const Setting& setting) {
    if (begin_input) begin_input(setting);
    if (!job.items) readings.insert(describe_reading(setting));
    if (!options.format && job.writes == Writes::results) {
      notes.insert(advise_on_format_name(options.output, setting.style.format, !job.items));
    }
    if (advice) notes.insert(advice(setting));
  };
  Summary summary = run(job, options, &bar);
  if (summary.faults > Results::max_messages) {
    options.on_message(fmt::format("... and {} more", with_commas(summary.faults - Results::max_messages)));
  }
  bar.make_way();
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
  print_error(summarise(summary, bar.seconds()));
  for (const std::string& note : notes) {
    if (!note.empty()) print_error(note + '\n');
  }
  return summary;
}

}  // namespace dlx::batch
