// dlx solve
#include "cli/console.hpp"
#include "cli/shared_flags.hpp"
#include "commands/commands.hpp"
#include "jobs/jobs.hpp"

namespace dlx::batch {
namespace {

int solve(const Arguments& arguments) {
  const Options options = read_options(arguments);
  const SolveOptions solve_options{arguments.has("first"), arguments.has("all"),
                                   arguments.number("limit", 1)};
  return exit_code(run_in_console(solve_job(options, solve_options), options, arguments));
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
          "dlx solve --all --limit 10 puzzles.txt   # up to 10 solutions of each\n"
          "dlx solve --format grid -                # paste a puzzle, see it solved\n",
          join({{{"first", "", "Stop at the first solution; skip the proof"},
                 {"all", "", "List every solution, each as a result of its own"},
                 {"limit", "N", "With --all, list at most N solutions of a puzzle"}},
                puzzle_flags()}),
          solve};
}

}  // namespace dlx::batch
