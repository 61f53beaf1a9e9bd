// dlx augment
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/console.hpp"
#include "cli/shared_flags.hpp"
#include "commands/commands.hpp"
#include "jobs/jobs.hpp"

namespace dlx::batch {
namespace {

int augment(const Arguments& arguments) {
  const ops::Images images{arguments.number("seed").value_or(0), arguments.number("count", 1).value_or(1)};
  std::set<std::string> copied;
  const Job job = augment_job({images, arguments.texts("keep"), arguments.texts("drop")}, copied);
  const Summary summary = run_in_console(job, read_options(arguments), arguments);
  if (!copied.empty() && !arguments.has("quiet")) {
    print_error(fmt::format("Copied unchanged, since they do not seem to depend on the cells: {}.\n",
                            fmt::join(copied, ", ")));
  }
  return exit_code(summary);
}

}  // namespace

Command augment_command() {
  return {"augment",
          "[FILE...]",
          "Write random images of each puzzle",
          "An image is the same 4x4, 6x6 or 9x9 puzzle with its digits relabelled and its\n"
          "lines reordered. Each record is written with an image in place of its puzzle,\n"
          "and every other grid in it changed alike. A field that cannot change with it,\n"
          "such as a prompt or a list of steps, stops the run: drop it, or keep it.\n",
          "dlx augment puzzles.txt\n"
          "dlx augment -n 10 --seed 7 train.csv -o larger.csv\n"
          "dlx augment --drop dlx_steps traces.jsonl\n",
          join({{{"count", "N", "Write N images of each record (default: 1)", 'n'},
                 {"seed", "S", "The same seed gives the same images (default: 0)"},
                 {"drop", "FIELD", "Leave FIELD out; may be repeated"},
                 {"keep", "FIELD", "Leave the text of FIELD as it is; may be repeated"}},
                plain_grid_flags()}),
          augment};
}

}  // namespace dlx::batch
