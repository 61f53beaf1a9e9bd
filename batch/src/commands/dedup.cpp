// dlx dedup
#include <algorithm>
#include <dlx/sudoku/symmetry.hpp>

#include "cli/console.hpp"
#include "commands/commands.hpp"
#include "io/paths.hpp"
#include "symmetry/form_set.hpp"
#include "symmetry/plain_grids.hpp"

namespace dlx::batch {
namespace {

/// Finds the forms in parallel, then calls `take(index, form, results)` for each record in input order.
template <class Take>
Job form_job(Writes writes, Take take) {
  const auto work = [take](const Chunk& chunk, Results& results) {
    std::vector<PackedGrid> forms(chunk.size());
    for (std::size_t index = 0; index < forms.size(); ++index) {
      forms[index] = pack(canonical_form(chunk.givens(index), box_of(chunk)), box_of(chunk));
    }
    results.in_order([take, forms = std::move(forms)](const Chunk&, Results& ordered) {
      for (std::size_t index = 0; index < forms.size(); ++index) take(index, forms[index], ordered);
    });
  };
  return {.writes = writes, .begin_input = require_forms, .make_worker = [work](const sudoku::Rules&) {
            return work;
          }};
}

/// Adds the forms of the other set to `seen`.
Summary read_other_set(const Options& options, const Arguments& arguments, FormSet& seen) {
  Options other = without_output(options);
  other.inputs = arguments.texts("against");
  other.column = arguments.text("against-column").value_or(options.column);
  if (std::ranges::count(other.inputs, "-") > 0 && std::ranges::count(options.inputs, "-") > 0) {
    throw UsageError("standard input cannot be both the input and --against");
  }
  if (is_among(options.output, other.inputs)) throw UsageError("the output is also the file of --against");
  for (const std::string& path : options.inputs) check_readable(path);

  const auto remember = [&](std::size_t index, const PackedGrid& form, Results& results) {
    seen.insert(form);
    results.drop(index, {"to check against"});
  };
  return run_in_console(form_job(Writes::results, remember), other, arguments);
}

int dedup(const Arguments& arguments) {
  Options options = read_options(arguments);
  options.inputs = arguments.inputs();
  if (arguments.has("against-column") && !arguments.has("against")) {
    throw UsageError("--against-column needs --against");
  }
  FormSet seen;
  const Summary other_set = arguments.has("against") ? read_other_set(options, arguments, seen) : Summary();

  const auto sift = [&seen, other_forms = seen.size()](std::size_t index, const PackedGrid& form,
                                                       Results& results) {
    const std::size_t next_number = seen.size();
    const std::size_t number = seen.insert(form);
    if (number == next_number) return results.copy(index, {{"kept"}});
    results.drop(index, {number < other_forms ? "shared" : "duplicate"});
  };
  const Summary summary = run_in_console(form_job(Writes::records, sift), options, arguments);
  return std::max(exit_code(other_set), exit_code(summary));
}

}  // namespace

Command dedup_command() {
  return {"dedup",
          "[FILE...]",
          "Drop puzzles that repeat an earlier one, up to symmetry",
          "Keeps the first record of each canonical form (see 'dlx canon'), unchanged. The\n"
          "summary counts records as 'kept', 'duplicate', or 'shared' with the other set.\n"
          "Malformed records are kept and reported.\n",
          "dlx dedup puzzles.txt -o distinct.txt\n"
          "dlx dedup train.csv --against test.csv -o clean.csv   # stops a leak\n",
          join({{{"against", "FILE", "Also drop puzzles that occur in FILE; may be repeated"},
                 {"against-column", "NAME", "Its puzzle column (default: as --column)"}},
                plain_grid_flags()}),
          dedup};
}

}  // namespace dlx::batch
