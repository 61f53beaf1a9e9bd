// dlx typo
#include <algorithm>
#include <sstream>

#include "cli/console.hpp"
#include "cli/shared_flags.hpp"
#include "commands/commands.hpp"
#include "jobs/jobs.hpp"
#include "names/sudoku.hpp"

namespace dlx::batch {
namespace {

void add_slips(const std::string& list, sudoku::Slips& slips) {
  std::istringstream names(list + ',');
  for (std::string name; std::getline(names, name, ',');) {
    const auto* slip = std::ranges::find(slip_choices, name, &Choice<bool sudoku::Slips::*>::name);
    if (slip == std::end(slip_choices)) {
      throw UsageError("--slips takes any of digit, move and swap, with commas between, not '" + list + "'");
    }
    slips.*slip->value = true;
  }
}

sudoku::Slips read_slips(const Arguments& arguments) {
  sudoku::Slips slips{.digit = !arguments.has("slips")};
  for (const std::string& list : arguments.texts("slips")) add_slips(list, slips);
  return slips;
}

std::string slips_note(sudoku::Slips slips) {
  std::string considered;
  std::string others;
  for (const auto& [name, member] : slip_choices) {
    std::string& list = slips.*member ? considered : others;
    (list += list.empty() ? "" : ", ") += name;
  }
  return "Slips considered: " + considered + (others.empty() ? "." : " (--slips can add " + others + ").");
}

std::string unchecked_column_note(const Setting& setting) {
  const text::Layout& layout = setting.layout;
  if (!layout.solution_column) return {};
  const std::string name(layout.name(*layout.solution_column));
  const std::string column = name.empty() ? std::to_string(*layout.solution_column + 1) : name;
  return "\nThe stored solutions were not read: use 'dlx check', or --column " + column +
         ". To go by them, use --key " + column + '.';
}

int typo(const Arguments& arguments) {
  const Options options = read_options(arguments);
  const TypoOptions typo_options{arguments.small_number("max-typos", 0, most_cells), arguments.has("fix"),
                                 read_slips(arguments), arguments.text("key").value_or("")};
  const auto advise = [&](const Setting& setting) {
    const bool reads_solutions = typo_options.fix || !typo_options.key.empty();
    return slips_note(typo_options.slips) + (reads_solutions ? "" : unchecked_column_note(setting));
  };
  return exit_code(run_in_console(typo_job(options, typo_options), options, arguments, advise));
}

}  // namespace

Command typo_command() {
  return {"typo",
          "[FILE...]",
          "Find mistyped cells and their right digits",
          "Finds the smallest repair of a full grid, or of a puzzle with a wrong clue:\n"
          "'typo r1c9 3->7'. Other records are 'ok', 'ambiguous' (several repairs are as\n"
          "small), 'multiple', 'unrepairable', 'malformed' or 'timeout'. --fix makes no\n"
          "repair that contradicts a correct stored solution.\n",
          "dlx typo grids.txt\n"
          "dlx typo --fix grids.txt -o grids.txt    # mends the file in place\n"
          "dlx typo --column solutions sudoku.csv\n"
          "dlx typo --slips digit,move,swap --key solutions sudoku.csv\n",
          join({{{"fix", "", "Write the records, mended where one repair is smallest"},
                 {"slips", "LIST", "What to undo, of digit,move,swap (default: digit)"},
                 {"key", "COLUMN", "Make this column's solution the puzzle's only one"},
                 {"max-typos", "K", "Undo at most K slips (default: 3 in a full grid, 1 in a puzzle)"}},
                puzzle_flags()}),
          typo};
}

}  // namespace dlx::batch
