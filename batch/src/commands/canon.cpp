// dlx canon
#include <dlx/sudoku/symmetry.hpp>

#include "cli/console.hpp"
#include "cli/shared_flags.hpp"
#include "commands/commands.hpp"
#include "jobs/jobs.hpp"
#include "ops/rules.hpp"

namespace dlx::batch {
namespace {

/// Forms are compared across files, so they are in digits whatever the input's symbols are.
void write_forms(sudoku::BoxShape box, const Chunk& chunk, Results& results) {
  const text::Symbols digits(chunk.rules().size());
  text::Buffer buffer;
  const bool drawn = chunk.setting().style.format == Format::grid;
  for (std::size_t index = 0; index < chunk.size(); ++index) {
    const sudoku::Grid form = canonical_form(chunk.givens(index), box);
    buffer.clear();
    digits.write(form, buffer);
    const std::string_view line = buffer.view();
    results.add(index, {.verdict = Status::ok, .text = drawn ? "" : line, .picture = form},
                {Value::string(line)});
  }
}

int canon(const Arguments& arguments) {
  Job job{.fields = {"dlx_canonical"}, .retests = {}};
  job.make_worker = [](const sudoku::Rules& rules) {
    return std::bind_front(write_forms, ops::box_for_symmetry(rules));
  };
  return exit_code(run_in_console(up_to_symmetry(job), read_options(arguments), arguments));
}

}  // namespace

Command canon_command() {
  return {"canon",
          "[FILE...]",
          "Write each puzzle's canonical form",
          "The form is the least, in reading order, of all that relabelling digits,\n"
          "transposing, and reordering bands, stacks and their lines can make of a 4x4,\n"
          "6x6 or 9x9 puzzle; a 6x6 is not transposed. Puzzles have the same form exactly\n"
          "when they are one puzzle in disguise. Forms are the same in every release.\n",
          "dlx canon puzzles.txt\n"
          "dlx canon sudoku.csv -o keyed.csv        # adds the column dlx_canonical\n",
          join({plain_grid_flags(), {shard_flag}}),
          canon};
}

}  // namespace dlx::batch
