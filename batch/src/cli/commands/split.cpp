// dlx split
#include "ops/split.hpp"

#include "cli/args/shared_flags.hpp"
#include "cli/commands/commands.hpp"
#include "cli/report/summary.hpp"
#include "pipeline/jobs/jobs.hpp"

namespace dlx::batch {
namespace {

void divide_records(const Chunk& chunk, std::span<const ops::Assignment> assignments, Results& results) {
  for (std::size_t index = 0; index < chunk.size(); ++index) {
    const ops::Assignment& assignment = assignments[index];
    const std::string cause =
        assignment.fault && results.wants_cause()
            ? describe_failure(*assignment.fault, chunk, index) + ", so its set was chosen by its clues"
            : "";
    const CopyRequest copy{.verdict = {assignment.side, !assignment.fault}, .cause = cause};
    assignment.side == Status::train ? results.copy(index, copy) : results.divert(index, copy);
  }
}

void refuse_leaks(const Chunk& chunk, std::span<const ops::Assignment> assignments,
                  ops::LeakDetector& detector) {
  for (std::size_t index = 0; index < chunk.size(); ++index) {
    if (!detector.leaks(assignments[index])) continue;
    throw RecordError(*chunk.record(index),
                      fmt::format(ops::leak_message, "--disjoint solution", "--disjoint puzzle"));
  }
}

Worker split_worker(const sudoku::Rules& rules, const ops::SplitRequest& request,
                    ops::LeakDetector& detector) {
  return [&detector, splitter = std::make_shared<ops::Splitter>(rules, request)](const Chunk& chunk,
                                                                                 Results& results) {
    sudoku::Grids solutions;
    if (splitter->checks_leaks()) chunk.read_solutions(solutions);
    const std::vector<ops::Assignment> assignments = splitter->assign(chunk.puzzles(), solutions);
    divide_records(chunk, assignments, results);
    results.in_order(
        [&detector, assignments](const Chunk& same, Results&) { refuse_leaks(same, assignments, detector); });
  };
}

int run_split(const Arguments& arguments) {
  const std::string share = arguments.text("test").value_or("");
  refuse_if(!arguments.has("test-output") || share.empty(),
            "split needs both --test FRACTION and --test-output FILE");
  const double test_share = text::to_number<double>(share).value_or(-1);
  const bool is_fraction = test_share >= 0 && test_share <= 1;
  refuse_if(!is_fraction, "--test takes a fraction from 0 to 1, such as 0.1, not '{}'", share);
  const ops::SplitRequest request{test_share, arguments.number("seed").value_or(0),
                                  arguments.choice("disjoint", ops::disjoint_choices)};
  Options options = read_options(arguments);
  options.inputs = arguments.inputs();

  ops::LeakDetector detector;
  Job job{.writes = Writes::records, .second_output = second_output(arguments, "test-output", options)};
  job.make_worker = [&](const sudoku::Rules& rules) { return split_worker(rules, request, detector); };
  job = with_symmetry_check(with_unread_rules_check(job, arguments.texts("keep")));
  const Summary summary = run_and_report(job, options, arguments);
  const bool has_empty_side = !summary.statuses.contains("train") || !summary.statuses.contains("test");
  if (has_empty_side && test_share > 0 && test_share < 1) {
    print_note(arguments,
               "One of the two sets is empty: equivalent puzzles stay together, and the input has too few "
               "distinct ones.");
  }
  return exit_code(summary);
}

}  // namespace

Command split_command() {
  return {"split",
          "[FILE...]",
          "Divide records into a training set and a test set",
          "dlx split --test 0.1 all.csv -o train.csv --test-output test.csv\n"
          "dlx split --test 0.1 --disjoint solution all.txt -o a.txt --test-output b.txt\n",
          "Each record goes to one of the two sets, unchanged. A hash of its canonical form\n"
          "(see 'dlx canon --help') and the seed decides which, so equivalent puzzles\n"
          "always go to the same set, in any file and in every release. If two 9x9 puzzles\n"
          "with the same solution would go to different sets, the run stops unless you give\n"
          "--disjoint. A record that is not a puzzle goes to the training set and is\n"
          "reported.\n",
          join({{{"test", "FRACTION", "The share of puzzles for the test set, such as 0.1"},
                 {"test-output", "FILE", "Write the test set to FILE; the training set goes to -o"},
                 {"disjoint", names_of<ops::disjoint_choices>,
                  "What the two sets must not share: equivalent puzzles, or also equivalent solutions"},
                 {"seed", "S", "Another seed gives another split (default: 0)"},
                 keep_flag},
                symmetry_flags()}),
          run_split};
}

}  // namespace dlx::batch
