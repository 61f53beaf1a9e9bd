// dlx split
#include <dlx/sudoku/solver.hpp>

#include "cli/console.hpp"
#include "cli/name_advice.hpp"
#include "commands/commands.hpp"
#include "io/output.hpp"
#include "io/paths.hpp"
#include "jobs/outcomes.hpp"
#include "symmetry/lot.hpp"
#include "symmetry/plain_grids.hpp"

namespace dlx::batch {
namespace {

enum class Disjoint { puzzle, solution };

constexpr Choice<Disjoint> disjoint_choices[]{{"puzzle", Disjoint::puzzle}, {"solution", Disjoint::solution}};

struct SplitRule {
  double test_share;
  std::uint64_t seed;
  Disjoint disjoint;
};

/// The pipeline writes the training set, and this the test set, in the same form.
class TestSet {
 public:
  explicit TestSet(const std::string& path) : output_(path) {}

  void begin_input(const Setting& setting) {
    if (setting.number > 0) return;
    drops_empty_line_ = setting.style.format == Format::grid;
    if (setting.style.format != Format::csv) return;
    text::Buffer header;
    FieldWriter().write_header(setting, header);
    output_.write(header.view());
  }

  void write(std::string_view records) {
    if (records.empty()) return;
    output_.write(records.substr(std::exchange(drops_empty_line_, false) ? 1 : 0));
  }

  void commit() { output_.commit(); }

 private:
  Output output_;
  bool drops_empty_line_ = false;  ///< Each drawn grid begins with one, which the very first needs not.
};

class SplitWorker {
 public:
  SplitWorker(const sudoku::Rules& rules, SplitRule rule, TestSet& test_set)
      : solver_(rules), rule_(rule), test_set_(test_set) {}

  void operator()(const Chunk& chunk, Results& results) {
    if (rule_.disjoint == Disjoint::solution) solver_.solve(chunk.puzzles(), answers_);
    formatter_.turn_to(chunk);
    formatter_.out().clear();
    copier_.begin();
    for (std::size_t index = 0; index < chunk.size(); ++index) send(chunk, index, results);
    results.in_order([&test_set = test_set_, records = std::string(formatter_.out().view())](
                         const Chunk&, Results&) { test_set.write(records); });
  }

 private:
  /// Only the puzzle decides. A stored solution could be wrong, or differ between two of its images.
  void send(const Chunk& chunk, std::size_t index, Results& results) {
    sudoku::GridView grid = chunk.givens(index);
    std::string cause;
    if (rule_.disjoint == Disjoint::solution) {
      if (const sudoku::Status status = answers_.outcomes[index].status; status == sudoku::Status::unique) {
        grid = answers_.solutions[index];
      } else {
        cause = explain(status, chunk, index) + ", so its side follows from its clues";
      }
    }
    if (lot_of(canonical_form(grid, box_of(chunk)), rule_.seed) >= rule_.test_share) {
      return results.copy(index, {.status = {"train", cause.empty()}, .cause = cause});
    }
    results.drop(index, {"test", cause.empty()}, cause);
    copier_.write(*chunk.record(index), index, {});
  }

  sudoku::Solver solver_;
  sudoku::Answers answers_;
  SplitRule rule_;
  TestSet& test_set_;
  Formatter formatter_;
  Copier copier_{formatter_};
};

SplitRule read_split_rule(const Arguments& arguments) {
  const std::string share = arguments.text("test").value_or("");
  const double test_share = text::to_number<double>(share).value_or(-1);
  if (test_share >= 0 && test_share <= 1) {
    return {test_share, arguments.number("seed").value_or(0),
            arguments.choice("disjoint", disjoint_choices).value_or(Disjoint::puzzle)};
  }
  throw UsageError("--test takes a fraction from 0 to 1, such as 0.1, not '" + share + "'");
}

int split(const Arguments& arguments) {
  const std::optional<std::string> path = arguments.text("test-output");
  if (!path || !arguments.has("test")) throw UsageError("give both --test FRACTION and --test-output FILE");
  const SplitRule rule = read_split_rule(arguments);
  Options options = read_options(arguments);
  options.inputs = arguments.inputs();
  if (is_among(*path, options.inputs)) throw UsageError("--test-output names an input");
  if ((*path == options.output && *path != "/dev/null") || outputs_clash(*path, options.output)) {
    throw UsageError("--test-output and -o name the same file");
  }

  TestSet test_set(*path);
  Job job{.writes = Writes::records};
  job.begin_input = [&](const Setting& setting) {
    require_forms(setting);
    test_set.begin_input(setting);
  };
  job.end = [&](const Summary&) { test_set.commit(); };
  job.make_worker = [&](const sudoku::Rules& rules) { return worker_of<SplitWorker>(rules, rule, test_set); };
  const auto advise = [&](const Setting&) { return advise_on_binary_name(*path); };
  const Summary summary = run_in_console(job, options, arguments, advise);
  const bool has_empty_side = !summary.statuses.contains("train") || !summary.statuses.contains("test");
  if (has_empty_side && rule.test_share > 0 && rule.test_share < 1 && !arguments.has("quiet")) {
    print_error("One side has no puzzle: images stay together, and there are too few distinct ones.\n");
  }
  return exit_code(summary);
}

}  // namespace

Command split_command() {
  return {"split",
          "[FILE...]",
          "Divide records into a training set and a test set, without leaks",
          "Each record goes to one side, unchanged. Its side follows from its canonical\n"
          "form (see 'dlx canon') and the seed, so all images of a puzzle go together, in\n"
          "any file and in every release. Malformed records go to -o and are reported.\n",
          "dlx split --test 0.1 all.csv -o train.csv --test-output test.csv\n"
          "dlx split --test 0.1 --disjoint solution all.txt -o a.txt --test-output b.txt\n",
          join({{{"test", "FRACTION", "The share of puzzles for the test set, such as 0.1"},
                 {"test-output", "FILE", "Write the test set to FILE; -o takes the rest"},
                 {"disjoint", names_of<disjoint_choices>, "What the sides must not share (default: puzzle)"},
                 {"seed", "S", "Another seed gives another split (default: 0)"}},
                plain_grid_flags()}),
          split};
}

}  // namespace dlx::batch
