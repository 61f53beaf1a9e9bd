// dlx split
#include "ops/split.hpp"

#include <utility>

#include "cli/args/shared_flags.hpp"
#include "cli/commands/commands.hpp"
#include "cli/report/summary.hpp"
#include "pipeline/io/output.hpp"
#include "pipeline/io/paths.hpp"
#include "pipeline/jobs/jobs.hpp"

namespace dlx::batch {
namespace {

constexpr Choice<ops::Disjoint> disjoint_choices[]{{"puzzle", ops::Disjoint::puzzle},
                                                   {"solution", ops::Disjoint::solution}};

/// The pipeline writes the training set, and this the test set, in the same format.
struct TestSet {
  Output output;
  ops::LeakDetector leaks{};
  bool drops_empty_line = false;  ///< Each drawn grid starts with an empty line, but the file must not.

  void begin_input(const InputConfig& config) {
    if (config.number > 0) return;
    drops_empty_line = config.style.format == Format::grid;
    if (config.style.format != Format::csv) return;
    text::Buffer header;
    write_csv_header(config, header);
    output.write(header.view());
  }

  /// Stops the run if the chunk's assignments put a solution in both sets.
  void write(const Chunk& chunk, std::span<const ops::Assignment> assignments, std::string_view records) {
    for (std::size_t index = 0; index < chunk.size(); ++index) {
      if (!leaks.leaks(assignments[index])) continue;
      throw RecordError(
          *chunk.record(index),
          "this puzzle and an earlier one have the same solution, but would go to different sets: add "
          "--disjoint solution to keep them together, or --disjoint puzzle to allow it");
    }
    if (!records.empty()) output.write(records.substr(std::exchange(drops_empty_line, false) ? 1 : 0));
  }
};

/// Returns the records of the test set, and gives the others to `results`.
std::string divide_records(const Chunk& chunk, std::span<const ops::Assignment> assignments,
                           Results& results) {
  Formatter formatter;
  formatter.begin(chunk);
  for (std::size_t index = 0; index < chunk.size(); ++index) {
    const ops::Assignment& assignment = assignments[index];
    const Verdict verdict(assignment.side, !assignment.fault);
    const std::string cause =
        assignment.fault && results.wants_cause()
            ? describe_failure(*assignment.fault, chunk, index) + ", so its set was chosen by its clues"
            : "";
    if (assignment.side == Status::train) {
      results.copy(index, {.verdict = verdict, .cause = cause});
    } else {
      results.drop(index, verdict, cause);
      formatter.write_copy(*chunk.record(index), index, {verdict});
    }
  }
  return std::string(formatter.out().view());
}

Worker split_worker(const sudoku::Rules& rules, const ops::SplitRequest& request, TestSet& test_set) {
  return [&test_set, splitter = std::make_shared<ops::Splitter>(rules, request)](const Chunk& chunk,
                                                                                 Results& results) {
    sudoku::Grids solutions;
    if (splitter->checks_leaks()) chunk.read_solutions(solutions);
    const std::vector<ops::Assignment> assignments = splitter->assign(chunk.puzzles(), solutions);
    results.in_order([&test_set, assignments, records = divide_records(chunk, assignments, results)](
                         const Chunk& same, Results&) { test_set.write(same, assignments, records); });
  };
}

int run_split(const Arguments& arguments) {
  const std::string path = arguments.text("test-output").value_or("");
  const std::string share = arguments.text("test").value_or("");
  refuse_if(path.empty() || share.empty(), "split needs both --test FRACTION and --test-output FILE");
  const double test_share = text::to_number<double>(share).value_or(-1);
  const bool is_fraction = test_share >= 0 && test_share <= 1;
  refuse_if(!is_fraction, "--test takes a fraction from 0 to 1, such as 0.1, not '{}'", share);
  const ops::SplitRequest request{test_share, arguments.number("seed").value_or(0),
                                  arguments.choice("disjoint", disjoint_choices)};
  Options options = read_options(arguments);
  options.inputs = arguments.inputs();
  require_not_input("--test-output", path, options.inputs);
  refuse_if((path == options.output && path != "/dev/null") || outputs_clash(path, options.output),
            "--test-output and -o would write to the same place; give each its own file");

  TestSet test_set{Output(path)};
  Job job{.writes = Writes::records};
  job.begin_input = [&](const InputConfig& config) { test_set.begin_input(config); };
  job.end = [&](const Summary&) { test_set.output.commit(); };
  job.make_worker = [&](const sudoku::Rules& rules) { return split_worker(rules, request, test_set); };
  job = with_symmetry_check(with_unread_rules_check(job, arguments.texts("keep")));
  const auto note = [&](const InputConfig&) { return binary_name_note(path); };
  const Summary summary = run_and_report(job, options, arguments, note);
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
                 {"disjoint", names_of<disjoint_choices>,
                  "What the two sets must not share: equivalent puzzles, or also equivalent solutions"},
                 {"seed", "S", "Another seed gives another split (default: 0)"},
                 keep_flag},
                symmetry_flags()}),
          run_split};
}

}  // namespace dlx::batch
