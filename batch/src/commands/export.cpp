// dlx export
#include "cli/console.hpp"
#include "cli/shared_flags.hpp"
#include "commands/commands.hpp"
#include "jobs/jobs.hpp"

namespace dlx::batch {
namespace {

int export_puzzle(const Arguments& arguments) {
  Options options = read_options(arguments);
  const Job job = export_job(options);
  return exit_code(run_in_console(job, options, arguments));
}

}  // namespace

Command export_command() {
  return {"export",
          "[FILE]",
          "Write one puzzle as an exact-cover problem",
          "Writes Knuth's DLX format, for 'dlx cover' or any other solver. The option\n"
          "'r1c2 r1d7 c2d7 b1d7' puts digit 7 in cell r1c2, and so in row 1, column 2\n"
          "and box 1.\n",
          "dlx export puzzle.txt -o puzzle.dlx\n"
          "head -1 puzzles.txt | dlx export --variant diagonal | dlx cover --count\n",
          join({{output_flag, quiet_flag}, reading_flags(), grid_flags()}),
          export_puzzle};
}

}  // namespace dlx::batch
