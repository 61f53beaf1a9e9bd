// dlx cover
#include <fmt/format.h>
#include <unistd.h>

#include <dlx/batch/cover.hpp>
#include <dlx/refutation.hpp>

#include "cli/figures.hpp"
#include "cli/name_advice.hpp"
#include "cli/problem_file.hpp"
#include "cli/shared_flags.hpp"
#include "cli/signals.hpp"
#include "cli/solution_writer.hpp"
#include "cli/standing.hpp"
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
  at_most_one({"all", "count", "cheapest", "sample", "estimate"});
  at_most_one({"limit", "count", "cheapest", "sample", "estimate"});
  at_most_one({"shard", "sample", "estimate"});
  needs("best-so-far", "cheapest");
  needs("seed", "sample");
  needs("probes", "estimate");
  needs("checkpoint", "count");
  needs("checkpoint-every", "checkpoint");
}

ParallelOptions read_parallel_options(const Arguments& arguments, const Options& shared) {
  ParallelOptions options{{shared.solver.search, shared.solver.timeout}, shared.threads};
  if (arguments.has("no-memo")) options.solver.memo_bytes = 0;
  options.shard = shared.shard;
  return options;
}

/// What a search came to.
struct Outcome {
  Count solutions;
  std::string remark{};  ///< For the summary.
  std::string note{};    ///< Lines before the summary, even with --quiet.
};

std::string timeout_message(const Interrupted& interrupted, const ops::UserProblem& posed,
                            const Arguments& arguments) {
  const std::string message =
      fmt::format("timeout: the search did not end within {} s", arguments.text("timeout").value_or(""));
  return arguments.has("cheapest") ? message + "; " + describe_standing(standing_of(interrupted), posed)
                                   : message;
}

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

Outcome cheapest(ParallelSolver& solver, SolutionWriter& writer, const ops::UserProblem& posed,
                 const Arguments& arguments) {
  std::vector<PricedSolution> best;
  std::optional<Count> bound;
  Outcome outcome;
  try {
    best = solver.cheapest(arguments.number("cheapest", 1).value_or(1));
    if (arguments.has("best-so-far") && !best.empty()) bound = best.back().cost;
  } catch (const Interrupted& interrupted) {
    best = interrupted.best();
    if (!arguments.has("best-so-far") || best.empty() || interrupted.cause() != Interrupted::Cause::timeout) {
      throw;
    }
    bound = interrupted.bound();
    outcome.note = "warning: " + timeout_message(interrupted, posed, arguments) + '\n';
  }
  for (const PricedSolution& solution : best) writer.write(solution, bound);
  outcome.solutions = best.size();
  if (!best.empty()) outcome.remark = ", costing " + posed.objective(best.front().cost);
  if (!best.empty() && best.back().cost != best.front().cost) {
    outcome.remark += " to " + posed.objective(best.back().cost);
  }
  return outcome;
}

Outcome sample(ParallelSolver& solver, SolutionWriter& writer, const Arguments& arguments) {
  constexpr std::uint64_t most = 10'000'000;  // They are all held in memory.
  const std::vector<Solution> samples =
      solver.sample(arguments.number("sample", 1, most).value_or(1), arguments.number("seed").value_or(0));
  for (const Solution& solution : samples) writer.write(solution);
  return {samples.size(), samples.empty() ? "" : " (drawn at random)"};
}

Outcome search(ParallelSolver& solver, SolutionWriter& writer, const ops::UserProblem& posed,
               const Arguments& arguments) {
  if (arguments.has("count")) return count(solver, writer, arguments);
  if (arguments.has("cheapest")) return cheapest(solver, writer, posed, arguments);
  if (arguments.has("sample")) return sample(solver, writer, arguments);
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

/// It has more time than the search gave to proofs, so it finds again any proof that ended that.
void print_reason_for_none(const Problem& problem, double search_seconds) {
  try {
    const auto refutation = refute(problem, {.timeout = std::chrono::duration<double>(
                                                 0.02 + std::min(search_seconds, 0.2) + search_seconds / 4)});
    if (refutation) print_error(explain(problem, *refutation));
  } catch (const Interrupted&) {
    // The search's word stands.
  }
}

int solve(const ops::UserProblem& posed, const ParallelOptions& options, SolutionWriter& writer,
          ProgressBar& bar, const Arguments& arguments) {
  ParallelSolver solver(posed.problem(), options);
  Outcome outcome;
  try {
    outcome = search(solver, writer, posed, arguments);
  } catch (const Interrupted&) {
    writer.flush();
    bar.make_way();
    print_statistics(solver.statistics(), arguments);
    throw;
  }
  writer.finish();
  bar.make_way();
  print_statistics(solver.statistics(), arguments);
  print_error(outcome.note);
  if (!arguments.has("quiet")) {
    if (outcome.solutions == 0 && !arguments.has("shard")) {
      print_reason_for_none(posed.problem(), bar.seconds());
    }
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
  const std::optional<std::string> checkpoint = arguments.text("checkpoint");
  if (checkpoint && outputs_clash(*checkpoint, shared.output)) {
    throw UsageError("the checkpoint needs a file of its own");
  }

  const ops::UserProblem posed = read_problem_file(path, arguments);
  if (arguments.has("cheapest")) posed.require_costs();
  if (checkpoint) options.solver.stop = stop_on_signal();
  const std::string advice = advise_on_binary_name(shared.output);
  if (!advice.empty() && !arguments.has("quiet")) print_error(advice + '\n');
  ProgressBar bar(arguments.has("quiet"), "nodes");
  using Format = SolutionWriter::Format;
  SolutionWriter writer(shared.output, arguments.text("format") == "jsonl" ? Format::json : Format::lines,
                        posed, bar);
  if (!arguments.has("quiet") && isatty(STDERR_FILENO) != 0) {
    options.on_standing = [&](const Standing& standing) { bar.show(describe_standing(standing, posed)); };
    options.on_progress = [&](const Statistics& work, double fraction) { bar.advance(work.nodes, fraction); };
    if (arguments.has("cheapest")) options.on_progress = nullptr;
  }
  try {
    return arguments.has("estimate") ? estimate(posed.problem(), options.solver, writer, arguments)
                                     : solve(posed, options, writer, bar, arguments);
  } catch (const Interrupted& interrupted) {
    if (interrupted.cause() != Interrupted::Cause::timeout) throw;
    throw std::runtime_error(timeout_message(interrupted, posed, arguments));
  }
}

}  // namespace

Command cover_command() {
  return {"cover",
          "[FILE]",
          "Solve any exact-cover problem",
          "Reads Knuth's DLX format: a line of items, with secondary ones after a '|', then\n"
          "one option a line. Colours (x:red), multiplicities (2:3|a) and costs (|40) may\n"
          "be mixed. Also reads 0/1 matrices, MPS and OR-Library's set-partitioning form.\n"
          "Prints the first solution, one option a line.\n",
          "printf 'a b c\\na b\\nb c\\nc\\n' | dlx cover\n"
          "dlx cover queens.dlx --count\n"
          "dlx cover roster.dlx --cheapest 3 --format jsonl\n"
          "dlx cover crews.mps.gz --cheapest 1 --timeout 60 --best-so-far\n"
          "dlx cover big.dlx --count --shard 2/7 --checkpoint 2.ckpt\n",
          join({problem_flags(),
                {{"all", "", "Print every solution, with an empty line between them"},
                 {"limit", "N", "Print up to N solutions"},
                 {"count", "", "Print the exact number of solutions"},
                 {"cheapest", "K", "Print the K cheapest solutions, cheapest first"},
                 {"best-so-far", "", "At the timeout, print the cheapest found, and exit 0"},
                 {"sample", "N", "Print N solutions, each drawn uniformly from all"},
                 {"seed", "S", "Which samples to draw (default: 0)"},
                 {"estimate", "", "Estimate the nodes and solutions of the whole search"},
                 {"probes", "N", "Base the estimate on N random paths (default: 2000)"},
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
                 quiet_flag}}),
          cover};
}

}  // namespace dlx::batch
