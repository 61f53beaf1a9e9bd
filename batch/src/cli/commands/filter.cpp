// dlx filter
#include <fmt/ranges.h>

#include "cli/args/shared_flags.hpp"
#include "cli/commands/commands.hpp"
#include "cli/report/numbers.hpp"
#include "cli/report/summary.hpp"
#include "pipeline/jobs/jobs.hpp"

namespace dlx::batch {
namespace {

std::vector<Status> read_verdicts(const Arguments& arguments) {
  using enum Status;
  constexpr std::array verdicts{ok,      multiple,  unsolvable,     invalid,
                                timeout, malformed, wrong_solution, wrong_prediction};
  std::array<std::string_view, verdicts.size()> names;
  std::ranges::transform(verdicts, names.begin(), ops::to_string);
  std::vector<Status> wanted;
  for (const std::string& name : arguments.list("status")) {
    const auto verdict = std::ranges::find(verdicts, name, ops::to_string);
    refuse_if(verdict == verdicts.end(), "--status takes one or more of {}, not '{}'",
              fmt::to_string(fmt::join(names, ",")), name);
    wanted.push_back(*verdict);
  }
  refuse_if(arguments.has("status") && wanted.empty(), "--status needs a status, such as ok");
  return wanted.empty() ? std::vector{ok} : wanted;
}

int run_filter(const Arguments& arguments) {
  for (const std::string flag : {"clues", "rating", "grade"}) {
    refuse_if(arguments.texts(flag).size() > 1,
              "--{} may be given only once; --clues and --rating take a range", flag);
  }
  Options options = read_options(arguments);
  options.inputs = arguments.inputs();
  const FilterOptions filter{{arguments.text("prediction").value_or(""), arguments.has("extract")},
                             read_verdicts(arguments),
                             read_ranges(arguments)};
  Job job = filter_job(options, filter);
  job.second_output = second_output(arguments, "rejects", options);
  const Summary summary = run_and_report(job, options, arguments);
  std::uint64_t kept = 0;
  for (const auto& [name, records] : summary.statuses) {
    if (std::ranges::count(filter.statuses, name, ops::to_string) > 0) kept += records;
  }
  print_note(arguments, fmt::format("Kept {}, and left out {}.", with_commas(kept),
                                    with_commas(summary.records - kept)));
  return exit_ok;
}

}  // namespace

Command filter_command() {
  return {"filter",
          "[FILE...]",
          "Keep only the good records, or those of some difficulty",
          "dlx filter sudoku.csv -o good.csv --rejects bad.csv\n"
          "dlx filter puzzles.txt --grade hard --clues 22..26\n",
          "Writes the records that 'dlx check' calls 'ok', unchanged and in order. It exits\n"
          "with 0 however many it leaves out.\n",
          join({{{"status", "LIST", "Keep these results of 'dlx check' (default: ok)"},
                 {"clues", "LO..HI", "Keep only this many clues: 30, or 26..30"},
                 {"rating", "LO..HI", "Keep only what 'dlx rate' rates so: 3.2, or 2.6..4.4"},
                 grade_flag(),
                 {"rejects", "FILE", "Write all the other records to FILE"},
                 {"prediction", "COLUMN", "Also check the answers in this column"},
                 {"extract", "", "Look for each answer within the text of a reply"}},
                puzzle_flags()}),
          run_filter};
}

}  // namespace dlx::batch
