// dlx canon, dlx dedup and dlx augment. Two puzzles are equivalent if relabelling digits and rearranging rows
// and columns turns one into the other.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <dlx/sudoku/symmetry.hpp>
#include <functional>
#include <memory>
#include <set>

#include "cli/args/shared_flags.hpp"
#include "cli/commands/commands.hpp"
#include "cli/report/summary.hpp"
#include "ops/dedup.hpp"
#include "ops/rules.hpp"
#include "pipeline/io/paths.hpp"
#include "pipeline/jobs/jobs.hpp"

namespace dlx::batch {
namespace {

/// Canonical forms are compared across files, so they are written in digits whatever the input's symbols are.
void write_canonical_forms(sudoku::BoxShape box, const Chunk& chunk, Results& results) {
  const text::Symbols digits(chunk.rules().size());
  text::Buffer buffer;
  const bool drawn = chunk.config().style.format == Format::grid;
  for (std::size_t index = 0; index < chunk.size(); ++index) {
    const sudoku::Grid form = canonical_form(chunk.givens(index), box);
    buffer.clear();
    digits.write(form, buffer);
    const std::string_view line = buffer.view();
    results.add(index, {.verdict = Status::ok, .text = drawn ? "" : line, .picture = form},
                {Value::string(line)});
  }
}

int run_canon(const Arguments& arguments) {
  Job job{.fields = {"dlx_canonical"}, .retested_statuses = {}};
  job.make_worker = [](const sudoku::Rules& rules) {
    return std::bind_front(write_canonical_forms, ops::box_for_symmetry(rules));
  };
  return exit_code(run_and_report(with_symmetry_check(job), read_options(arguments), arguments));
}

/// Identifies the puzzles in parallel, then calls `take(index, identity, results)` for each in input order.
template <class Take>
Job identifying_job(Writes writes, const Arguments& arguments, Take take) {
  Job job{.writes = writes};
  job.make_worker = [take](const sudoku::Rules& rules) -> Worker {
    return [take, identifier = std::make_shared<ops::PuzzleIdentifier>(rules), solutions = sudoku::Grids()](
               const Chunk& chunk, Results& results) mutable {
      chunk.read_solutions(solutions);
      results.in_order(
          [take, puzzles = identifier->identify(chunk.puzzles(), solutions)](const Chunk&, Results& ordered) {
            for (std::size_t index = 0; index < puzzles.size(); ++index) take(index, puzzles[index], ordered);
          });
    };
  };
  return with_symmetry_check(with_unread_rules_check(job, arguments.texts("keep")));
}

Summary read_against_files(const Options& options, const Arguments& arguments, ops::Deduplicator& seen) {
  Options other = without_output(options);
  other.inputs = arguments.texts("against");
  other.column = arguments.text("against-column").value_or(options.column);
  refuse_if(std::ranges::count(other.inputs, "-") > 0 && std::ranges::count(options.inputs, "-") > 0,
            "standard input can be read only once; name a file for the input or for --against");
  refuse_if(is_same_file_as_any(options.output, other.inputs),
            "-o would overwrite the file of --against; choose another file name");
  for (const std::string& path : options.inputs) check_readable(path);

  const auto remember = [&](std::size_t index, const ops::Identity& puzzle, Results& results) {
    seen.exclude(puzzle);
    results.drop(index, Status::read);
  };
  return run_and_report(identifying_job(Writes::results, arguments, remember), other, arguments);
}

int run_dedup(const Arguments& arguments) {
  Options options = read_options(arguments);
  options.inputs = arguments.inputs();
  arguments.require_with("against-column", "against");
  ops::Deduplicator seen;
  const Summary against = arguments.has("against") ? read_against_files(options, arguments, seen) : Summary();

  const auto keep_if_new = [&](std::size_t index, const ops::Identity& puzzle, Results& results) {
    const Status status = seen.add(puzzle);
    status == Status::kept ? results.copy(index, {status}) : results.drop(index, status);
  };
  const Summary summary =
      run_and_report(identifying_job(Writes::records, arguments, keep_if_new), options, arguments);
  return std::max(exit_code(against), exit_code(summary));
}

int run_augment(const Arguments& arguments) {
  const ops::Augmentation augmentation{arguments.number("seed").value_or(0),
                                       arguments.number("count", 1).value_or(1)};
  std::set<std::string> copied;
  const Job job = augment_job({augmentation, arguments.texts("keep"), arguments.texts("drop")}, copied);
  const Summary summary = run_and_report(job, read_options(arguments), arguments);
  if (!copied.empty()) {
    print_note(
        arguments,
        fmt::format("These fields were copied unchanged, since they do not seem to depend on the grid: {}.",
                    fmt::join(copied, ", ")));
  }
  return exit_code(summary);
}

}  // namespace

Command canon_command() {
  return {"canon",
          "[FILE...]",
          "Print each puzzle's canonical form, to tell which are equivalent",
          "dlx canon puzzles.txt\n"
          "dlx canon sudoku.csv -o keyed.csv        # adds the column dlx_canonical\n",
          "Two puzzles are equivalent if you can turn one into the other by renaming the\n"
          "digits, transposing the grid, or reordering rows and columns without breaking up\n"
          "the boxes. The canonical form is the equivalent puzzle that sorts first, so\n"
          "equivalent puzzles, and only those, share it. It is the same in every release.\n"
          "Grids may be 4x4, 6x6 or 9x9; a 6x6 is never transposed.\n",
          join({symmetry_flags(), {shard_flag}}),
          run_canon};
}

Command dedup_command() {
  return {"dedup",
          "[FILE...]",
          "Remove puzzles that are equivalent to an earlier one",
          "dlx dedup puzzles.txt -o distinct.txt\n"
          "dlx dedup train.csv --against test.csv -o clean.csv   # drops test puzzles too\n",
          "Of each group of equivalent puzzles (see 'dlx canon --help'), it writes the\n"
          "first record unchanged. The summary counts records as 'kept', 'duplicate', or\n"
          "'shared' with a file of --against. A record that is not a puzzle is kept and\n"
          "reported.\n",
          join({{{"against", "FILE", "Also remove the puzzles that are in FILE; may be repeated"},
                 {"against-column", "NAME", "The puzzle column of those files (default: --column)"},
                 keep_flag},
                symmetry_flags()}),
          run_dedup};
}

Command augment_command() {
  return {"augment",
          "[FILE...]",
          "Replace each puzzle with random equivalent ones",
          "dlx augment puzzles.txt\n"
          "dlx augment -n 10 --seed 7 train.csv -o larger.csv\n"
          "dlx augment --drop dlx_steps traces.jsonl\n",
          "Relabels the digits and reorders the rows and columns of each 4x4, 6x6 or 9x9\n"
          "puzzle. Other grids in the record, such as the solution, are changed to match.\n"
          "If a field cannot be changed to match, such as a prompt or a list of steps, the\n"
          "run stops; name that field with --drop or --keep.\n",
          join({{{"count", "N", "Write N versions of each record (default: 1)", 'n'},
                 {"seed", "S", "The same seed gives the same output (default: 0)"},
                 {"drop", "FIELD", "Leave FIELD out; may be repeated"},
                 {"keep", "FIELD", "Leave the text of FIELD as it is; may be repeated"}},
                symmetry_flags()}),
          run_augment};
}

}  // namespace dlx::batch
