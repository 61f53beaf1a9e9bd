// dlx canon
#include <dlx/sudoku/symmetry.hpp>

#include "cli/console.hpp"
#include "commands/commands.hpp"
#include "symmetry/classic_only.hpp"

namespace dlx::batch {
namespace {

/// Forms are compared across files, so they are in digits whatever the input's symbols are.
void write_forms(const Chunk& chunk, Results& results) {
  std::array<char, text::classic::cells> digits{};
  const std::string_view line(digits.data(), digits.size());
  const bool drawn = chunk.setting().style.format == Format::grid;
  for (std::size_t index = 0; index < chunk.size(); ++index) {
    const sudoku::Grid form = sudoku::canonical_form(chunk.givens(index));
    text::classic::write(form.data(), digits.data());
    results.add(index, {.status = {"ok"}, .text = drawn ? "" : line, .picture = form}, {Value::string(line)});
  }
}

int canon(const Arguments& arguments) {
  const Job job{.fields = {"dlx_canonical"},
                .begin_input = require_classic,
                .make_worker = [](const sudoku::Rules&) { return write_forms; }};
  return exit_code(run_in_console(job, read_options(arguments), arguments));
}

}  // namespace

Command canon_command() {
  return {"canon",
          "[FILE...]",
          "Write each puzzle's canonical form",
          "The form is the least, in reading order, of all that relabelling digits,\n"
          "transposing, and reordering bands, stacks and their lines can make of a classic\n"
          "9x9 puzzle. Puzzles have the same form exactly when they are the same puzzle in\n"
          "disguise. Forms are the same in every release.\n",
          "dlx canon puzzles.txt\n"
          "dlx canon sudoku.csv -o keyed.csv        # adds the column dlx_canonical\n",
          classic_flags(),
          canon};
}

}  // namespace dlx::batch
