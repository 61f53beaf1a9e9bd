// dlx solve
#include "cli/console.hpp"
#include "cli/shared_flags.hpp"
#include "commands/commands.hpp"
#include "jobs/jobs.hpp"

namespace dlx::batch {
namespace {

int solve(const Arguments& arguments) {
  const Options options = read_options(arguments);
  return exit_code(run_in_console(solve_job(options, {arguments.has("first")}), options, arguments));
}

}  // namespace

Command solve_command() {
  return {"solve",
          "[FILE...]",
          "Solve each puzzle and prove the solution unique",
          "Reads lists, tables, JSON, drawn grids and arrays, plain or compressed. Each\n"
          "record gets its solution, a solution and 'multiple', or one of 'unsolvable',\n"
          "'invalid', 'malformed' and 'timeout'.\n",
          "dlx solve puzzles.txt\n"
          "dlx solve sudoku.csv.zip -o solved.csv   # keeps the columns, adds the results\n"
          "dlx solve --format grid -                # paste a puzzle, see it solved\n",
          join({{{"first", "", "Stop at the first solution; skip the proof"}}, puzzle_flags()}),
          solve};
}

}  // namespace dlx::batch
