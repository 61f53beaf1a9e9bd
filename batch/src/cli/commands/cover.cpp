// dlx cover
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <dlx/batch/cover.hpp>
#include <dlx/refutation.hpp>

#include "cli/args/shared_flags.hpp"
#include "cli/commands/commands.hpp"
#include "cli/report/numbers.hpp"
#include "cli/report/solution_writer.hpp"
#include "cli/report/summary.hpp"
#include "cli/signals.hpp"
#include "ops/problem.hpp"
#include "pipeline/io/input.hpp"
#include "pipeline/io/paths.hpp"

namespace dlx::batch {
namespace {

void check_combination(const Arguments& arguments) {
  const auto at_most_one = [&](std::initializer_list<std::string_view> flags) {
    std::string_view seen;
    for (const std::string_view flag : flags) {
      if (!arguments.has(flag)) continue;
      if (!seen.empty()) throw UsageError(fmt::format("--{} cannot go with --{}", flag, seen));
      seen = flag;
    }
  };
  at_most_one({"all", "count", "usage", "cheapest", "sample", "estimate"});
  at_most_one({"limit", "count", "usage", "cheapest", "sample", "estimate"});
  at_most_one({"shard", "usage", "sample", "estimate"});
  at_most_one({"no-memo", "memory"});
  if (arguments.has("up-to-symmetry") && !arguments.has("count") && !arguments.has("all") &&
      !arguments.has("limit")) {
    throw UsageError("--up-to-symmetry needs --count, --all or --limit");
  }
  arguments.require_with("best-so-far", "cheapest");
  arguments.require_with("seed", "sample");
  arguments.require_with("probes", "estimate");
  arguments.require_with("checkpoint", "count");
  arguments.require_with("checkpoint-every", "checkpoint");
  // In `--cheapest FILE` the file's name is taken as the number, which must be refused before waiting for
  // input.
  for (const std::string_view flag : {"cheapest", "limit", "sample"}) std::ignore = arguments.number(flag, 1);
}

ops::ProblemReadOptions read_problem_format(const std::string& path, const Arguments& arguments) {
  using ops::ProblemFileFormat;
  const ProblemFileFormat usual = arguments.has("matrix")
                                      ? ProblemFileFormat::matrix
                                      : ops::default_problem_format(format_extension(path));
  const ProblemFileFormat format = arguments.choice("from", ops::problem_formats).value_or(usual);
  if (arguments.has("matrix") && format != ProblemFileFormat::matrix) {
    throw UsageError(fmt::format("--matrix cannot go with --from {}", *arguments.text("from")));
  }
  if (arguments.has("secondary") && format != ProblemFileFormat::matrix) {
    throw UsageError("--secondary needs --matrix");
  }
  return {format, arguments.number("secondary").value_or(0), arguments.has("from")};
}

/// Prints the reader's warnings. Throws std::runtime_error with "FILE:LINE: cause".
ops::UserProblem read_problem_file(const std::string& path, const Arguments& arguments) {
  const ops::ProblemReadOptions format = read_problem_format(path, arguments);
  Input input(path);
  ops::UserProblem user_problem(input.file().name(), input.read_all(), format,
                                {.matrix = "--matrix", .orlib = "--from orlib", .mps = "--from mps"});
  for (const std::string& warning : user_problem.warnings()) print_note(arguments, warning);
  return user_problem;
}

struct CoverResult {
  Count solutions;
  std::string remark{};   ///< Follows the number of solutions in the summary.
  std::string warning{};  ///< Printed before the summary, even with --quiet.
};

/// "best 26533, bound 26219, gap 1.18%", in the units of the file's own costs.
std::string describe_gap(const Standing& standing, const ops::UserProblem& user_problem) {
  const std::string bound = user_problem.objective(standing.bound);
  if (!standing.best) return "no solution yet, bound " + bound;
  const std::string best = user_problem.objective(*standing.best);
  const double a = std::strtod(best.c_str(), nullptr);
  const double b = std::strtod(bound.c_str(), nullptr);
  const double gap = a == b ? 0 : std::abs(a - b) / std::max(std::abs(a), std::abs(b));
  return fmt::format("best {}, bound {}, gap {:.2f}%", best, bound, 100 * gap);
}

std::string advice_for_count(const Arguments& arguments) {
  if (arguments.has("no-memo")) return "Without --no-memo it may be far quicker";
  if (arguments.has("checkpoint")) return "Run the same command again to resume from the checkpoint";
  if (arguments.has("up-to-symmetry")) {
    return "Try more --memory for its tables, or --limit to see some of the classes";
  }
  return "Try --estimate for a rough count, more --memory for its tables, or --checkpoint and --shard for a "
         "long run";
}

std::string timeout_message(const Interrupted& interrupted, const ops::UserProblem& user_problem,
                            const Arguments& arguments) {
  std::string message =
      fmt::format("timeout: the search did not end within {} s", arguments.text("timeout").value_or(""));
  if (arguments.has("count")) {
    return message + "; " + ops::describe_progress(interrupted.progress(), arguments.has("up-to-symmetry")) +
           ". " + advice_for_count(arguments);
  }
  if (arguments.has("usage") || arguments.has("sample")) {
    return message + ". This takes longer than --count, and does not use symmetry; more --memory may help";
  }
  if (!arguments.has("cheapest")) return message;
  const std::vector<PricedSolution> best = interrupted.best();
  if (best.empty()) return message + "; " + describe_gap({std::nullopt, interrupted.bound()}, user_problem);
  const Count& cost = best.back().cost;
  return message + (best.size() == 1 ? "; " : fmt::format("; for solution {}, ", best.size())) +
         describe_gap({cost, std::min(interrupted.bound(), cost)}, user_problem);
}

CoverResult count_covers(ParallelSolver& solver, SolutionWriter& writer, const Arguments& arguments) {
  std::optional<Checkpoint> checkpoint;
  if (const auto path = arguments.text("checkpoint")) checkpoint = {*path};
  if (const auto seconds = arguments.seconds("checkpoint-every")) {
    checkpoint->every = std::chrono::duration<double>(*seconds);
  }
  CoverResult result{solver.count(checkpoint)};
  writer.write_count(result.solutions);
  return result;
}

CoverResult cheapest_covers(ParallelSolver& solver, SolutionWriter& writer,
                            const ops::UserProblem& user_problem, const Arguments& arguments) {
  std::vector<PricedSolution> best;
  std::optional<Count> bound;
  CoverResult result;
  try {
    best = solver.cheapest(arguments.number("cheapest", 1).value_or(1));
    if (arguments.has("best-so-far") && !best.empty()) bound = best.back().cost;
  } catch (const Interrupted& interrupted) {
    best = interrupted.best();
    if (!arguments.has("best-so-far") || best.empty() || interrupted.cause() != Interrupted::Cause::timeout) {
      throw;
    }
    bound = interrupted.bound();
    result.warning = "warning: " + timeout_message(interrupted, user_problem, arguments) + '\n';
  }
  for (const PricedSolution& solution : best) writer.write(solution, bound);
  result.solutions = best.size();
  if (!best.empty()) result.remark = ", costing " + user_problem.objective(best.front().cost);
  if (!best.empty() && best.back().cost != best.front().cost) {
    result.remark += " to " + user_problem.objective(best.back().cost);
  }
  return result;
}

CoverResult sample_covers(ParallelSolver& solver, SolutionWriter& writer, const Arguments& arguments) {
  constexpr std::uint64_t most = 10'000'000;  // They are all held in memory.
  const std::vector<Solution> samples =
      solver.sample(arguments.number("sample", 1, most).value_or(1), arguments.number("seed").value_or(0));
  for (const Solution& solution : samples) writer.write(solution);
  return {samples.size(), samples.empty() ? "" : " (drawn at random)"};
}

CoverResult search_covers(ParallelSolver& solver, SolutionWriter& writer,
                          const ops::UserProblem& user_problem, const Arguments& arguments) {
  if (arguments.has("count")) return count_covers(solver, writer, arguments);
  if (arguments.has("usage")) {
    const Usage usage = solver.usage();
    writer.write_usage(usage);
    return {usage.solutions};
  }
  if (arguments.has("cheapest")) return cheapest_covers(solver, writer, user_problem, arguments);
  if (arguments.has("sample")) return sample_covers(solver, writer, arguments);
  std::optional<std::uint64_t> left = arguments.number("limit", 1);
  if (left || arguments.has("all")) {
    const std::uint64_t shown = solver.for_each([&](SolutionView solution) {
      writer.write(solution);
      return !left || --*left > 0;
    });
    return {shown, left == 0U ? " (stopped at --limit)" : ""};
  }
  const std::optional<Solution> first = solver.first();
  if (!first) return {0};
  writer.write(*first);
  return {1, " (stopped at the first; --all lists every one)"};
}

void print_statistics(const Statistics& statistics, const Arguments& arguments) {
  if (!arguments.has("stats")) return;
  print_error(fmt::format("nodes {}\nguesses {}\nmemo hits {}\n", statistics.nodes, statistics.guesses,
                          statistics.memo_hits));
}

/// Looks for a short proof that there is no solution. It gets more time than the search spent on such proofs,
/// so if one of them ended the search, it is found again.
void print_reason_for_none(const Problem& problem, double search_seconds) {
  try {
    const auto refutation = refute(problem, {.timeout = std::chrono::duration<double>(
                                                 0.02 + std::min(search_seconds, 0.2) + search_seconds / 4)});
    if (refutation) print_error(explain(problem, *refutation));
  } catch (const Interrupted&) {
    // There is still no solution; only the reason is missing.
  }
}

int search_and_report(const ops::UserProblem& user_problem, const ParallelOptions& options,
                      SolutionWriter& writer, ProgressBar& bar, const Arguments& arguments) {
  ParallelSolver solver(options.up_to_symmetry ? user_problem.for_symmetry() : user_problem.problem(),
                        options);
  CoverResult result;
  try {
    result = search_covers(solver, writer, user_problem, arguments);
  } catch (const Interrupted&) {
    writer.flush();
    bar.hide();
    print_statistics(solver.statistics(), arguments);
    throw;
  }
  writer.finish();
  bar.hide();
  if (options.shard.count > 1) result.remark = " in this shard" + result.remark;
  if (const Count& symmetries = solver.symmetries(); symmetries != 0) {
    result.remark = fmt::format(" up to symmetry ({} symmetr{}){}", symmetries.to_string(),
                                symmetries == 1 ? "y" : "ies", result.remark);
  }
  print_statistics(solver.statistics(), arguments);
  print_error(result.warning);
  if (!arguments.has("quiet")) {
    if (result.solutions == 0 && !arguments.has("shard")) {
      print_reason_for_none(user_problem.problem(), bar.seconds());
    }
    if (arguments.text("from") == "orlib") {
      print_error(
          "Read as set partitioning, so each row is covered exactly once. For set covering, give --from scp "
          "or --from rail.\n");
    }
    print_error(fmt::format("{} solution{}{} in {}\n",
                            result.solutions == 0 ? "no" : result.solutions.to_string(),
                            result.solutions > 1 ? "s" : "", result.remark, format_duration(bar.seconds())));
  }
  return result.solutions > 0 || arguments.has("shard") ? exit_ok : exit_faults;
}

int estimate_and_report(const Problem& problem, const SolverOptions& options, SolutionWriter& writer,
                        const Arguments& arguments) {
  Solver solver(problem, options);
  const auto probes = arguments.number("probes", 2);
  writer.write_estimate(probes ? solver.estimate(*probes) : solver.estimate());
  writer.finish();
  print_statistics(solver.statistics(), arguments);
  return exit_ok;
}

int run_cover(const Arguments& arguments) {
  check_combination(arguments);
  const Options shared = read_options(arguments);
  ParallelOptions options{{shared.solver.search, shared.solver.timeout}, shared.threads, shared.shard};
  if (arguments.has("no-memo")) options.solver.memo_bytes = 0;
  if (const auto mebibytes = arguments.number("memory", 1, (1 << 24) - 1)) {
    options.solver.memo_bytes = *mebibytes << 20;
  }
  options.up_to_symmetry = arguments.has("up-to-symmetry");
  const std::string path = arguments.inputs().front();
  require_not_input("-o", shared.output, {path});
  const std::optional<std::string> checkpoint = arguments.text("checkpoint");
  if (checkpoint) require_not_output("--checkpoint", *checkpoint, shared.output);

  const ops::UserProblem user_problem = read_problem_file(path, arguments);
  if (arguments.has("cheapest")) user_problem.require_costs();
  if (checkpoint) options.solver.stop = stop_on_signal();
  print_note(arguments, binary_name_note(shared.output));
  ProgressBar bar(arguments.has("quiet"), "nodes");
  SolutionWriter writer(shared.output, arguments.text("format") == "jsonl", user_problem, bar);
  if (!arguments.has("quiet") && isatty(STDERR_FILENO) != 0) {
    options.on_standing = [&](const Standing& standing) { bar.show(describe_gap(standing, user_problem)); };
    options.on_progress = [&](const Statistics& work, double fraction) { bar.advance(work.nodes, fraction); };
    if (arguments.has("cheapest")) options.on_progress = nullptr;
  }
  try {
    return arguments.has("estimate")
               ? estimate_and_report(user_problem.problem(), options.solver, writer, arguments)
               : search_and_report(user_problem, options, writer, bar, arguments);
  } catch (const Interrupted& interrupted) {
    if (interrupted.cause() != Interrupted::Cause::timeout) throw;
    throw std::runtime_error(timeout_message(interrupted, user_problem, arguments));
  }
}

}  // namespace

Command cover_command() {
  return {"cover",
          "[FILE]",
          "Solve any exact-cover problem",
          "printf 'a b c\\na b\\nb c\\nc\\n' | dlx cover     # chooses 'a b' and 'c'\n"
          "dlx cover queens.dlx --count\n"
          "dlx cover queens.dlx --all --up-to-symmetry\n"
          "dlx cover roster.dlx --cheapest 3 --format jsonl\n"
          "dlx cover crews.mps.gz --cheapest 1 --timeout 60 --best-so-far\n"
          "dlx cover big.dlx --count --shard 2/7 --checkpoint 2.ckpt\n",
          "Chooses options so that each item is in exactly one of them, and prints the\n"
          "first solution, one option per line. In the input (Knuth's DLX format), the\n"
          "first line lists the items and each later line is an option. Items after a '|'\n"
          "are secondary: they may be left uncovered. The format also has colours (x:red),\n"
          "items covered several times (2:3|a) and costs (|40); docs/cover.md explains\n"
          "them.\n",
          {{"all", "", "Print every solution, with an empty line between them"},
           {"limit", "N", "Print up to N solutions"},
           {"count", "", "Print the exact number of solutions"},
           {"up-to-symmetry", "", "Count or print only one solution from each class"},
           {"usage", "", "Print how many solutions have each option"},
           {"cheapest", "K", "Print the K cheapest solutions, cheapest first"},
           {"best-so-far", "", "If --cheapest times out, print the best that it found"},
           {"sample", "N", "Print N random solutions; all are equally likely"},
           {"seed", "S", "The same seed gives the same samples (default: 0)"},
           {"estimate", "", "Estimate the solutions, and the size of the search"},
           {"probes", "N", "Base the estimate on N random paths (default: 2000)"},
           {"from", names_of<ops::problem_formats>,
            "The input format (default: dlx, or mps for FILE.mps); orlib is OR-Library's set partitioning, "
            "and scp and rail are its set covering"},
           {"matrix", "", "Read a 0/1 matrix: rows are options, columns are items"},
           {"secondary", "N", "The last N columns of the matrix are secondary items"},
           {"shard", "I/N", "Divide the search into N parts, and do only part I"},
           {"checkpoint", "FILE", "Save the progress of --count to FILE, and resume there"},
           {"checkpoint-every", "SECONDS", "Save this often (default: 60)"},
           {"memory", "MIB", "The memory for the tables of a count (default: 256)"},
           {"no-memo", "", "Make --count visit every solution, reusing no counts"},
           search_flag,
           {"timeout", "SECONDS", "Give up after this long"},
           {"stats", "", "Report options tried (nodes), guesses and reused counts"},
           output_flag,
           {"format", "line|jsonl", "Print options as in the input, or as numbers from 0"},
           threads_flag,
           quiet_flag},
          run_cover};
}

}  // namespace dlx::batch
