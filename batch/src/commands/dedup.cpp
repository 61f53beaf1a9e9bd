// dlx dedup
#include <algorithm>

#include "cli/console.hpp"
#include "cli/shared_flags.hpp"
#include "commands/commands.hpp"
#include "io/paths.hpp"
#include "jobs/jobs.hpp"
#include "ops/dedup.hpp"

namespace dlx::batch {
namespace {

/// Identifies the puzzles in parallel, then calls `take(index, identity, results)` for each in input order.
template <class Take>
Job identifying_job(Writes writes, const Arguments& arguments, Take take) {
  Job job{.writes = writes};
  job.make_worker = [take](const sudoku::Rules& rules) -> Worker {
    return [take, identifier = std::make_shared<ops::Identifier>(rules), solutions = sudoku::Grids()](
               const Chunk& chunk, Results& results) mutable {
      chunk.read_solutions(solutions);
      results.in_order(
          [take, puzzles = identifier->identify(chunk.puzzles(), solutions)](const Chunk&, Results& ordered) {
            for (std::size_t index = 0; index < puzzles.size(); ++index) take(index, puzzles[index], ordered);
          });
    };
  };
  return up_to_symmetry(stopping_at_unread_rules(job, arguments.texts("keep")));
}

Summary read_other_set(const Options& options, const Arguments& arguments, ops::Deduplicator& seen) {
  Options other = without_output(options);
  other.inputs = arguments.texts("against");
  other.column = arguments.text("against-column").value_or(options.column);
  if (std::ranges::count(other.inputs, "-") > 0 && std::ranges::count(options.inputs, "-") > 0) {
    throw UsageError("standard input cannot be both the input and --against");
  }
  if (is_among(options.output, other.inputs)) throw UsageError("the output is also the file of --against");
  for (const std::string& path : options.inputs) check_readable(path);

  const auto remember = [&](std::size_t index, const ops::Identity& puzzle, Results& results) {
    seen.exclude(puzzle);
    results.drop(index, Status::read);
  };
  return run_in_console(identifying_job(Writes::results, arguments, remember), other, arguments);
}

int dedup(const Arguments& arguments) {
  Options options = read_options(arguments);
  options.inputs = arguments.inputs();
  if (arguments.has("against-column") && !arguments.has("against")) {
    throw UsageError("--against-column needs --against");
  }
  ops::Deduplicator seen;
  const Summary other_set = arguments.has("against") ? read_other_set(options, arguments, seen) : Summary();

  const auto sift = [&](std::size_t index, const ops::Identity& puzzle, Results& results) {
    const Status status = seen.add(puzzle);
    status == Status::kept ? results.copy(index, {status}) : results.drop(index, status);
  };
  const Summary summary =
      run_in_console(identifying_job(Writes::records, arguments, sift), options, arguments);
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
                 {"against-column", "NAME", "Its puzzle column (default: as --column)"},
                 keep_flag},
                plain_grid_flags()}),
          dedup};
}

}  // namespace dlx::batch
