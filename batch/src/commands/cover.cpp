// dlx cover
#include <fmt/core.h>
#include <unistd.h>

#include <dlx/batch/cover.hpp>

#include "cli/figures.hpp"
#include "cli/problem_file.hpp"
#include "cli/shared_flags.hpp"
#include "cli/solution_writer.hpp"
#include "commands/commands.hpp"
#include "io/paths.hpp"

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
  const auto needs = [&](std::string_view flag, std::string_view other) {
    if (arguments.has(flag) && !arguments.has(other)) {
      throw UsageError(fmt::format("--{} needs --{}", flag, other));
    }
  };
  at_most_one({"all", "count", "cheapest", "estimate"});
  at_most_one({"limit", "count", "cheapest", "estimate"});
  at_most_one({"shard", "estimate"});
  needs("secondary", "matrix");
  needs("probes", "estimate");
  needs("checkpoint", "count");
  needs("checkpoint-every", "checkpoint");
}

Shard read_shard(const std::string& text) {
  const auto [index, count] = number_pair(text, "/");
  if (index >= 1 && index <= count && count <= Shard::max_count) return {index, count};
  throw UsageError(
      fmt::format("--shard takes I/N, with 1 <= I <= N <= {}, not '{}'", Shard::max_count, text));
}

ParallelOptions read_parallel_options(const Arguments& arguments, const Options& shared) {
  ParallelOptions options{{shared.solver.search, shared.solver.timeout}, shared.threads};
  if (arguments.has("no-memo")) options.solver.memo_bytes = 0;
  if (const auto shard = arguments.text("shard")) options.shard = read_shard(*shard);
  return options;
}

/// What a search came to.
struct Outcome {
  Count solutions;
  std::string remark{};  ///< For the summary.
};

Outcome count(ParallelSolver& solver, SolutionWriter& writer, const Arguments& arguments) {
  std::optional<Checkpoint> checkpoint;
  if (const auto path = arguments.text("checkpoint")) checkpoint = {*path};
  if (const auto seconds = arguments.seconds("checkpoint-every")) {
    checkpoint->every = std::chrono::duration<double>(*seconds);
  }
  Outcome outcome{solver.count(checkpoint)};
  writer.write_count(outcome.solutions);
  return outcome;
}

Outcome cheapest(ParallelSolver& solver, SolutionWriter& writer, std::size_t how_many) {
  const std::vector<PricedSolution> best = solver.cheapest(how_many);
  for (const PricedSolution& solution : best) writer.write(solution.options, &solution.cost);
  Outcome outcome{best.size()};
  if (!best.empty()) outcome.remark = ", costing " + best.front().cost.to_string();
  if (!best.empty() && best.back().cost != best.front().cost) {
    outcome.remark += " to " + best.back().cost.to_string();
  }
  return outcome;
}

Outcome search(ParallelSolver& solver, SolutionWriter& writer, const Arguments& arguments) {
  if (arguments.has("count")) return count(solver, writer, arguments);
  if (const auto how_many = arguments.number("cheapest", 1)) return cheapest(solver, writer, *how_many);
  std::optional<std::uint64_t> left = arguments.number("limit", 1);
  if (left || arguments.has("all")) {
    const std::uint64_t shown = solver.for_each([&](SolutionView solution) {
      writer.write(solution);
      return !left || --*left > 0;
    });
    return {shown, left == 0U ? " (the limit)" : ""};
  }
  const std::optional<Solution> first = solver.first();
  if (!first) return {0};
  writer.write(*first);
  return {1, " (the first)"};
}

void print_statistics(const Statistics& statistics, const Arguments& arguments) {
  if (!arguments.has("stats")) return;
  print_error(fmt::format("nodes {}\nguesses {}\nmemo hits {}\n", statistics.nodes, statistics.guesses,
                          statistics.memo_hits));
}

int solve(const Problem& problem, const ParallelOptions& options, SolutionWriter& writer, ProgressBar& bar,
          const Arguments& arguments) {
  ParallelSolver solver(problem, options);
  Outcome outcome;
  try {
    outcome = search(solver, writer, arguments);
  } catch (const Interrupted&) {
    writer.flush();
    bar.make_way();
    print_statistics(solver.statistics(), arguments);
    throw;
  }
  writer.finish();
  bar.make_way();
  print_statistics(solver.statistics(), arguments);
  if (!arguments.has("quiet")) {
    print_error(
        fmt::format("{} solution{}{} in {}\n", outcome.solutions == 0 ? "no" : outcome.solutions.to_string(),
                    outcome.solutions > 1 ? "s" : "", outcome.remark, format_duration(bar.seconds())));
  }
  return outcome.solutions > 0 || arguments.has("shard") ? exit_fine : exit_faults;
}

int estimate(const Problem& problem, const SolverOptions& options, SolutionWriter& writer,
             const Arguments& arguments) {
  Solver solver(problem, options);
  const auto probes = arguments.number("probes", 2);
  writer.write_estimate(probes ? solver.estimate(*probes) : solver.estimate());
  writer.finish();
  print_statistics(solver.statistics(), arguments);
  return exit_fine;
}

int cover(const Arguments& arguments) {
  check_combination(arguments);
  const Options shared = read_options(arguments);
  ParallelOptions options = read_parallel_options(arguments, shared);
  const std::string path = arguments.inputs().front();
  if (is_among(shared.output, {path})) throw UsageError("the output cannot be the input");
  if (arguments.text("checkpoint") == shared.output) {
    throw UsageError("the checkpoint needs a file of its own");
  }

  const ParsedProblem parsed = read_problem_file(path, arguments);
  ProgressBar bar(arguments.has("quiet"), "nodes");
  SolutionWriter writer(shared.output, arguments.text("format") == "jsonl", parsed.option_lines, bar);
  if (!arguments.has("quiet") && isatty(STDERR_FILENO) != 0) {
    options.on_progress = [&](const Statistics& work, double fraction) { bar.advance(work.nodes, fraction); };
  }
  try {
    return arguments.has("estimate") ? estimate(parsed.problem, options.solver, writer, arguments)
                                     : solve(parsed.problem, options, writer, bar, arguments);
  } catch (const Interrupted&) {
    throw std::runtime_error(
        fmt::format("timeout: the search did not end within {} s", *arguments.text("timeout")));
  }
}

}  // namespace

Command cover_command() {
  return {"cover",
          "[FILE]",
          "Solve any exact-cover problem",
          "Reads Knuth's DLX format: a line of items, with secondary ones after a '|', then\n"
          "one option a line. Colours (x:red), multiplicities (2:3|a) and costs (|40) may\n"
          "be mixed. Prints the first solution, one option a line.\n",
          "printf 'a b c\\na b\\nb c\\nc\\n' | dlx cover\n"
          "dlx cover queens.dlx --count\n"
          "dlx cover roster.dlx --cheapest 3 --format jsonl\n"
          "dlx cover big.dlx --count --shard 2/7 --checkpoint 2.ckpt\n",
          {{"all", "", "Print every solution, with an empty line between them"},
           {"limit", "N", "Print up to N solutions"},
           {"count", "", "Print the exact number of solutions"},
           {"cheapest", "K", "Print the K cheapest solutions, cheapest first"},
           {"estimate", "", "Estimate the nodes and solutions of the whole search"},
           {"probes", "N", "Base the estimate on N random paths (default: 2000)"},
           {"matrix", "", "Read a 0/1 matrix: a row is an option, a column an item"},
           {"secondary", "N", "The matrix's last N columns are secondary"},
           {"shard", "I/N", "Do only part I of N disjoint parts"},
           {"checkpoint", "FILE", "Save the count's progress to FILE, and resume from it"},
           {"checkpoint-every", "SECONDS", "Save this often (default: 60)"},
           {"no-memo", "", "Make --count visit every solution"},
           search_flag,
           {"timeout", "SECONDS", "Give up after this long"},
           {"stats", "", "Report nodes, guesses and memo hits"},
           output_flag,
           {"format", "line|jsonl", "Options as they were written, or their numbers from 0"},
           threads_flag,
           quiet_flag},
          cover};
}

}  // namespace dlx::batch
