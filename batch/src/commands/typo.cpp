// dlx typo
#include "cli/console.hpp"
#include "cli/shared_flags.hpp"
#include "commands/commands.hpp"
#include "jobs/jobs.hpp"

namespace dlx::batch {
namespace {

std::string unchecked_column_note(const Setting& setting) {
  const text::Layout& layout = setting.layout;
  if (!layout.solution_column) return {};
  const std::size_t column = *layout.solution_column;
  const bool is_named = column < layout.names.size() && !layout.names[column].empty();
  return "The stored solutions were not read: use 'dlx check', or --column " +
         (is_named ? layout.names[column] : std::to_string(column + 1)) + '.';
}

int typo(const Arguments& arguments) {
  const Options options = read_options(arguments);
  const TypoOptions typo_options{arguments.small_number("max-typos", 0, most_cells), arguments.has("fix")};
  return exit_code(
      run_in_console(typo_job(options, typo_options), options, arguments, unchecked_column_note));
}

}  // namespace

Command typo_command() {
  return {"typo",
          "[FILE...]",
          "Find mistyped cells and their right digits",
          "Finds the smallest repair of a full grid, or of a puzzle with a wrong clue:\n"
          "'typo r1c9 3->7'. Other records are 'ok', 'ambiguous' (several repairs are as\n"
          "small), 'multiple', 'unrepairable', 'malformed' or 'timeout'.\n",
          "dlx typo grids.txt\n"
          "dlx typo --fix grids.txt -o grids.txt    # mends the file in place\n"
          "dlx typo --column solutions sudoku.csv\n",
          join({{{"fix", "", "Write the records, mended where one repair is smallest"},
                 {"max-typos", "K", "Change at most K cells (default: 3 in a full grid, 1 in a puzzle)"}},
                puzzle_flags()}),
          typo};
}

}  // namespace dlx::batch
