// dlx explain
#include "cli/console.hpp"
#include "cli/shared_flags.hpp"
#include "commands/commands.hpp"
#include "jobs/difficulty.hpp"

namespace dlx::batch {
namespace {

int explain_steps(const Arguments& arguments) {
  const Options options = read_options(arguments);
  return exit_code(run_in_console(explain_job(options, arguments.has("next")), options, arguments));
}

}  // namespace

Command explain_command() {
  return {"explain",
          "[FILE...]",
          "Solve each puzzle in steps that a person can follow",
          "Each record gets numbered steps and then its rating, as in 'dlx rate'. A half-\n"
          "solved grid or pencil marks will do too. In csv and jsonl the steps are data,\n"
          "in the field dlx_steps.\n",
          "dlx explain puzzle.txt\n"
          "dlx explain --next half-solved.txt       # a hint\n"
          "dlx explain --format jsonl puzzles.txt -o traces.jsonl\n",
          join({{{"next", "", "Stop at the first digit that is placed"}}, puzzle_flags()}),
          explain_steps};
}

}  // namespace dlx::batch
