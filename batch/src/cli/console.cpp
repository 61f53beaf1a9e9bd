#include "cli/console.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <set>
#include <utility>

#include "cli/figures.hpp"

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

/// A name chooses the compression, so users may expect it to choose the format.
std::string advise_on_name(const std::string& output, Format format) {
  const auto is_named = [&](std::string_view extension) { return text::contains(output + '.', extension); };
  std::string_view meant;
  if (is_named(".csv.") && format != Format::csv) meant = "csv";
  if ((is_named(".jsonl.") || is_named(".json.")) && format != Format::jsonl) meant = "jsonl";
  return meant.empty() ? ""
                       : fmt::format("{} follows the input's form, not its name: for {}, add --format {}.",
                                     output, meant, meant);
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
  std::set<std::string> notes;
  job.begin_input = [&, begin_input = job.begin_input](const Setting& setting) {
    if (begin_input) begin_input(setting);
    if (!options.format && job.writes == Writes::results) {
      notes.insert(advise_on_name(options.output, setting.style.format));
    }
    if (advice) notes.insert(advice(setting));
  };
  Summary summary = run(job, options, &bar);
  if (summary.faults > Results::max_messages) {
    options.on_message(fmt::format("... and {} more", with_commas(summary.faults - Results::max_messages)));
  }
  bar.make_way();
  if (quiet) return summary;
  print_error(summarise(summary, bar.seconds()));
  for (const std::string& note : notes) {
    if (!note.empty()) print_error(note + '\n');
  }
  return summary;
}

}  // namespace dlx::batch
