// dlx count
#include "cli/console.hpp"
#include "cli/shared_flags.hpp"
#include "commands/commands.hpp"
#include "jobs/jobs.hpp"

namespace dlx::batch {
namespace {

int count(const Arguments& arguments) {
  const Options options = read_options(arguments);
  const CountOptions count_options{arguments.number("limit", 1).value_or(CountOptions().limit)};
  return exit_code(run_in_console(count_job(options, count_options), options, arguments));
}

}  // namespace

Command count_command() {
  return {"count",
          "[FILE...]",
          "Count each puzzle's solutions",
          "Each record gets its number of solutions, 'N+' where the count stopped at the\n"
          "limit N, 'malformed' or 'timeout'.\n",
          "dlx count puzzles.txt\n"
          "dlx count --limit 2 sudoku.csv           # 0, 1 or 2+\n"
          "echo ................ | dlx count        # all 288 grids of size 4\n",
          join({{{"limit", "N", "Stop each count at N solutions (default: 1000000)"}}, puzzle_flags()}),
          count};
}

}  // namespace dlx::batch
