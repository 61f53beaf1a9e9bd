#include "cli/console.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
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

}  // namespace

Summary run_in_console(const Job& job, Options options, const Arguments& arguments) {
  if (!job.items && options.inputs.empty()) options.inputs = arguments.inputs();
  const bool quiet = arguments.has("quiet");
  const bool is_typed =
      std::count(options.inputs.begin(), options.inputs.end(), "-") > 0 && isatty(STDIN_FILENO) != 0;
  ProgressBar bar(quiet || is_typed, "records");
  options.on_message = [&](std::string_view message) {
    bar.make_way();
    print_error(fmt::format("{}\n", message));
  };
  Summary summary = run(job, options, &bar);
  if (summary.faults > Results::max_messages) {
    options.on_message(fmt::format("... and {} more", with_commas(summary.faults - Results::max_messages)));
  }
  bar.make_way();
  if (!quiet) print_error(summarise(summary, bar.seconds()));
  return summary;
}

}  // namespace dlx::batch
