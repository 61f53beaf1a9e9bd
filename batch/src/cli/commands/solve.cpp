// dlx solve, dlx count and dlx export.
#include "cli/args/shared_flags.hpp"
#include "cli/commands/commands.hpp"
#include "cli/report/summary.hpp"
#include "pipeline/jobs/jobs.hpp"

namespace dlx::batch {
namespace {

int run_solve(const Arguments& arguments) {
  const Options options = read_options(arguments);
  const SolveOptions solve_options{arguments.has("first"), arguments.has("all"), arguments.number("limit", 1),
                                   arguments.has("candidates")};
  return exit_code(run_and_report(solve_job(options, solve_options), options, arguments));
}

int run_count(const Arguments& arguments) {
  const Options options = read_options(arguments);
  const CountOptions count_options{arguments.number("limit", 1).value_or(CountOptions().limit)};
  return exit_code(run_and_report(count_job(options, count_options), options, arguments));
}

int run_export(const Arguments& arguments) {
  Options options = read_options(arguments);
  const Job job = export_job(options);
  return exit_code(run_and_report(job, options, arguments));
}

}  // namespace

Command solve_command() {
  return {"solve",
          "[FILE...]",
          "Solve each puzzle, and check that it has only one solution",
          "dlx solve puzzles.txt\n"
          "dlx solve sudoku.csv.zip -o solved.csv   # keeps the columns, adds the results\n"
          "dlx solve --all --limit 10 puzzles.txt   # up to 10 solutions of each\n"
          "dlx solve --candidates draft.txt         # the digits that each cell can have\n"
          "dlx solve --format grid -                # paste a puzzle, see it solved\n",
          "Reads one puzzle per line, CSV, JSON, drawn grids or arrays, compressed or not.\n"
          "For each puzzle it prints the solution, followed by 'multiple' if there are\n"
          "others. If it has no solution to print, it says why: 'unsolvable', 'invalid'\n"
          "(two clues clash), 'malformed' (not a puzzle) or 'timeout'.\n",
          join({{{"first", "", "Stop at the first solution, without looking for another"},
                 {"all", "", "Print every solution of each puzzle"},
                 {"limit", "N", "With --all, print at most N solutions of a puzzle"},
                 {"candidates", "", "Print the digits that each cell has in some solution"}},
                puzzle_flags(/*lists_engines=*/true)}),
          run_solve};
}

Command count_command() {
  return {"count",
          "[FILE...]",
          "Count each puzzle's solutions",
          "dlx count puzzles.txt\n"
          "dlx count --limit 2 sudoku.csv           # prints 0, 1 or 2+\n"
          "echo ................ | dlx count        # the empty 4x4 grid has 288\n",
          "For each puzzle it prints the number of solutions, or 'N+' if it stopped at the\n"
          "limit N. Otherwise it prints 'malformed' (not a puzzle) or 'timeout'.\n",
          join({{{"limit", "N", "Stop each count at N solutions (default: 1000000)"}},
                puzzle_flags(/*lists_engines=*/true)}),
          run_count};
}

Command export_command() {
  return {"export",
          "[FILE]",
          "Write one puzzle as an exact-cover problem",
          "dlx export puzzle.txt -o puzzle.dlx\n"
          "head -1 puzzles.txt | dlx export --variant diagonal | dlx cover --count\n",
          "Writes Knuth's DLX format, which 'dlx cover' and other solvers read. Each line\n"
          "after the first is one way to fill a cell. For example, 'r1c2 r1d7 c2d7 b1d7'\n"
          "fills cell r1c2, and uses up the digit 7 in row 1, column 2 and box 1.\n",
          join({{output_flag, quiet_flag}, input_flags(), grid_flags()}),
          run_export};
}

}  // namespace dlx::batch
