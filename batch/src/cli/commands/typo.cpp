// dlx typo
#include <algorithm>
#include <sstream>

#include "cli/args/shared_flags.hpp"
#include "cli/commands/commands.hpp"
#include "cli/report/summary.hpp"
#include "ops/sudoku_choices.hpp"
#include "ops/typo.hpp"
#include "pipeline/jobs/jobs.hpp"

namespace dlx::batch {
namespace {

sudoku::Slips read_slips(const Arguments& arguments) {
  if (!arguments.has("slips")) return ops::all_slips;
  sudoku::Slips slips{.digit = false};
  for (const std::string& list : arguments.texts("slips")) {
    std::istringstream names(list + ',');
    for (std::string name; std::getline(names, name, ',');) {
      const auto* slip = std::ranges::find(slip_choices, name, &Choice<bool sudoku::Slips::*>::name);
      refuse_if(slip == std::end(slip_choices),
                "--slips takes digit, move or swap, or several joined by commas, not '{}'", list);
      slips.*slip->value = true;
    }
  }
  return slips;
}

std::string slips_note(sudoku::Slips slips) {
  std::string considered;
  std::string others;
  for (const auto& [name, member] : slip_choices) {
    std::string& list = slips.*member ? considered : others;
    (list += list.empty() ? "" : ", ") += name;
  }
  return "Kinds of typo looked for: " + considered +
         (others.empty() ? "." : " (--slips can add " + others + ").");
}

std::string unchecked_column_note(const InputConfig& config) {
  const text::Layout& layout = config.layout;
  if (!layout.solution_column) return {};
  const std::string name(layout.name(*layout.solution_column));
  const std::string column = name.empty() ? std::to_string(*layout.solution_column + 1) : name;
  return "\nThe stored solutions were not searched for typos; for that, run 'dlx check' or add --column " +
         column + '.';
}

int run_typo(const Arguments& arguments) {
  const Options options = read_options(arguments);
  constexpr int max_cells = sudoku::Rules::max_size * sudoku::Rules::max_size;
  const TypoOptions wanted{.max_typos = arguments.small_number("max-typos", 0, max_cells),
                           .fix = arguments.has("fix"),
                           .slips = read_slips(arguments),
                           .key = arguments.text("key").value_or(""),
                           .no_key = arguments.has("no-key"),
                           .guess = arguments.has("guess"),
                           .keep = arguments.texts("keep")};
  const auto note = [&](const InputConfig& config) {
    return slips_note(wanted.slips) + (wanted.no_key ? unchecked_column_note(config) : "");
  };
  const Job job = typo_job(options, wanted, arguments.has("slips") && wanted.slips.move);
  const Summary summary = run_and_report(job, options, arguments, note);
  const auto guesses = summary.statuses.find(std::string(to_string(Status::unconfirmed)));
  if (guesses != summary.statuses.end()) {
    print_note(arguments, "Left " + text::counted(guesses->second, "record") +
                              " unchanged: no stored solution confirms the repair, so it could give a "
                              "different puzzle than was meant. --guess makes such repairs anyway.");
  }
  return exit_code(summary);
}

}  // namespace

Command typo_command() {
  return {"typo",
          "[FILE...]",
          "Find mistyped cells, and the digits that belong there",
          "dlx typo grids.txt\n"
          "dlx typo --fix grids.txt -o grids.txt    # corrects the file in place\n"
          "dlx typo --column solutions sudoku.csv\n"
          "dlx typo --fix --guess puzzles.txt -o guessed.txt\n",
          "Finds the fewest changes that make a full grid correct, or leave a puzzle with\n"
          "exactly one solution: 'typo r1c9 3->7' means that the 3 in row 1, column 9\n"
          "should be a 7. The other results are 'ok', 'ambiguous' (several repairs are\n"
          "equally small), 'multiple' (several solutions), 'unrepairable', 'malformed' and\n"
          "'timeout'. If the record also holds a correct solution, the answer key, a repair\n"
          "must lead to that solution; failing that, it names the clues that disagree.\n",
          join({{{"fix", "",
                  "Write the records with their typos corrected; a puzzle is corrected only if its key "
                  "confirms the repair"},
                 {"guess", "", "With --fix, also make repairs that no key confirms"},
                 {"slips", "LIST",
                  "Which typos to look for: a wrong digit, a moved clue, or two swapped clues (default: "
                  "digit,move,swap)"},
                 {"key", "COLUMN", "Take answer keys from this column; each record needs one"},
                 {"no-key", "", "Do not use the stored solutions as keys"},
                 {"max-typos", "K",
                  "Look for at most K typos in a record (default: 3 in a full grid, 1 in a puzzle)"},
                 keep_flag},
                puzzle_flags()}),
          run_typo};
}

}  // namespace dlx::batch
