// dlx typo
#include <algorithm>
#include <sstream>

#include "cli/console.hpp"
#include "cli/shared_flags.hpp"
#include "commands/commands.hpp"
#include "jobs/jobs.hpp"
#include "names/sudoku.hpp"
#include "ops/typo.hpp"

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
  if (!arguments.has("slips")) return ops::every_slip;
  sudoku::Slips slips{.digit = false};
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
  return "\nThe stored solutions were not searched for typos: use 'dlx check', or --column " + column + '.';
}

int typo(const Arguments& arguments) {
  const Options options = read_options(arguments);
  const TypoOptions wanted{.max_typos = arguments.small_number("max-typos", 0, most_cells),
                           .fix = arguments.has("fix"),
                           .slips = read_slips(arguments),
                           .key = arguments.text("key").value_or(""),
                           .no_key = arguments.has("no-key"),
                           .guess = arguments.has("guess"),
                           .keep = arguments.texts("keep")};
  const auto advise = [&](const Setting& setting) {
    return slips_note(wanted.slips) + (wanted.key.empty() ? unchecked_column_note(setting) : "");
  };
  const Job job = typo_job(options, wanted, arguments.has("slips") && wanted.slips.move);
  const Summary summary = run_in_console(job, options, arguments, advise);
  const auto guesses = summary.statuses.find(std::string(to_string(Status::unconfirmed)));
  if (guesses != summary.statuses.end() && !arguments.has("quiet")) {
    print_error("Left " + text::counted(guesses->second, "record") +
                " unchanged, since the repair is only a guess and could make another puzzle. --guess makes "
                "such repairs.\n");
  }
  return exit_code(summary);
}

}  // namespace

Command typo_command() {
  return {
      "typo",
      "[FILE...]",
      "Find mistyped cells and their right digits",
      "Finds the smallest repair of a full grid, or of a puzzle with a wrong, moved or\n"
      "swapped clue: 'typo r1c9 3->7'. Other records are 'ok', 'ambiguous' (several\n"
      "repairs are as small), 'multiple', 'unrepairable', 'malformed' or 'timeout'.\n"
      "A stored solution that is a correct grid is the key: a repair must lead to it.\n",
      "dlx typo grids.txt\n"
      "dlx typo --fix grids.txt -o grids.txt    # mends the file in place\n"
      "dlx typo --column solutions sudoku.csv\n"
      "dlx typo --fix --guess puzzles.txt -o guessed.txt\n",
      join({{{"fix", "", "Write the records, with the repairs of full grids and those that a key confirms"},
             {"guess", "", "With --fix, also make repairs that nothing confirms"},
             {"slips", "LIST", "What to undo, of digit,move,swap (default: all)"},
             {"key", "COLUMN", "Take the keys from this column; each record needs one"},
             {"no-key", "", "Do not take stored solutions for keys"},
             {"max-typos", "K", "Undo at most K slips (default: 3 in a full grid, 1 in a puzzle)"},
             keep_flag},
            puzzle_flags()}),
      typo};
}

}  // namespace dlx::batch
