#include "cli/commands/goals.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <numeric>

#include "cli/args/shared_flags.hpp"
#include "cli/report/numbers.hpp"
#include "cli/report/solution_writer.hpp"
#include "cli/report/summary.hpp"
#include "cli/signals.hpp"
#include "pipeline/io/paths.hpp"
#include "text/views.hpp"

namespace dlx::batch {
namespace {

void check_combination(const Arguments& arguments) {
  const auto at_most_one = [&](std::initializer_list<std::string_view> flags) {
    std::string_view seen;
    for (const std::string_view flag : flags) {
      if (!arguments.has(flag)) continue;
      refuse_if(!seen.empty(), "--{} cannot go with --{}", flag, seen);
      seen = flag;
    }
  };
  for (const std::string_view flag : {"all", "limit"}) {
    at_most_one({flag, "count", "usage", "cheapest", "sample", "estimate", "export"});
  }
  at_most_one({"seed", "count", "usage", "cheapest", "estimate", "export"});
  at_most_one({"seed", "up-to-symmetry"});
  at_most_one({"shard", "usage", "sample", "estimate", "export"});
  at_most_one({"why", "shard", "estimate", "export"});
  at_most_one({"format", "export"});
  at_most_one({"no-memo", "memory"});
  const bool has_classes = arguments.has("count") || arguments.has("all") || arguments.has("limit");
  refuse_if(arguments.has("up-to-symmetry") && !has_classes,
            "--up-to-symmetry needs --count, --all or --limit");
  arguments.require_with("best-so-far", "cheapest");
  arguments.require_with("maximize", "cheapest");
  arguments.require_with("probes", "estimate");
  arguments.require_with("checkpoint", "count");
  arguments.require_with("checkpoint-every", "checkpoint");
  // In `--cheapest FILE` the file's name is taken as the number, which must be refused before waiting for
  // input.
  for (const std::string_view flag : {"cheapest", "limit", "sample"}) std::ignore = arguments.number(flag, 1);
}

std::vector<Option> read_option_numbers(const Arguments& arguments, std::string_view flag) {
  std::vector<Option> options;
  for (const std::string& word : arguments.list(flag)) {
    const std::optional<Option> option = sudoku::text::to_number<Option>(word);
    refuse_if(!option, "--{} takes the numbers of options, from 0, as in 0,17; not '{}'", flag, word);
    options.push_back(option.value_or(0));
  }
  return options;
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

/// Returns what the summary says about the conflict.
std::string write_conflict(const ops::UserProblem& user_problem, Limits limits, double seconds_spent,
                           SolutionWriter& writer) {
  if (limits.timeout) *limits.timeout -= std::chrono::duration<double>(seconds_spent);
  const Problem problem = user_problem.stated().first;
  Conflict conflict{std::vector<Item>(problem.item_count()), false};
  try {
    conflict = find_conflict(problem, user_problem.part(), limits).value();
  } catch (const Interrupted&) {
    std::iota(conflict.items.begin(), conflict.items.end(), 0);  // The goal's own search has shown this much.
  }
  writer.write_conflict(problem, conflict);
  const std::size_t size = conflict.items.size();
  if (size == 0) return "An option is forced that is also excluded, or has no primary item.\n";
  std::string text =
      size == 1 ? "This rule cannot hold" : fmt::format("These {} rules cannot all hold", size);
  if (!user_problem.part().empty()) text += " with the forced and excluded options";
  if (!conflict.is_minimal) return text + ". Time ran out, so some may play no part.\n";
  return text + (size == 1 ? ".\n" : ", though they can if any one is dropped.\n");
}

int search_and_report(const ops::UserProblem& user_problem, const ParallelOptions& options,
                      SolutionWriter& writer, ProgressBar& bar, const Arguments& arguments) {
  ParallelSolver solver =
      user_problem.solver(options, arguments.has("sample") ? std::nullopt : arguments.number("seed"));
  CoverResult result;
  try {
    result = search_covers(solver, writer, user_problem, arguments);
  } catch (const Interrupted&) {
    writer.flush();
    bar.hide();
    print_statistics(solver.statistics(), arguments);
    throw;
  }
  const bool has_obstacle = user_problem.tiling() != nullptr && !user_problem.tiling()->obstacle().empty();
  const bool explains = result.solutions == 0 && arguments.has("why") && !has_obstacle;
  const std::string conflict =
      explains ? write_conflict(user_problem, {options.solver.timeout}, bar.seconds(), writer) : "";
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
    print_error(conflict);
    const bool lacks_reason =
        result.solutions == 0 && !explains && !arguments.has("shard") && user_problem.tiling() == nullptr;
    if (lacks_reason) print_reason_for_none(user_problem.stated().first, bar.seconds());
    if (arguments.text("from") == "orlib") {
      print_error(
          "Read as set partitioning, so each row is covered exactly once. For set covering, give --from scp "
          "or --from rail.\n");
    }
    print_error(fmt::format("{} solution{}{} in {}{}\n",
                            result.solutions == 0 ? "no" : result.solutions.to_string(),
                            result.solutions > 1 ? "s" : "", result.remark, format_duration(bar.seconds()),
                            lacks_reason ? "; --why names the rules that conflict" : ""));
  }
  return result.solutions > 0 || arguments.has("shard") ? exit_ok : exit_faults;
}

int estimate_and_report(const ops::UserProblem& user_problem, const SolverOptions& options,
                        SolutionWriter& writer, const Arguments& arguments) {
  Solver solver(user_problem.problem(), options);
  writer.write_estimate(solver.estimate(arguments.number("probes", 2).value_or(2000), user_problem.part()));
  writer.finish();
  print_statistics(solver.statistics(), arguments);
  return exit_ok;
}

SolutionWriter::Format output_format(const Arguments& arguments, const std::string& output, bool is_tiling) {
  const std::string name =
      arguments.text("format").value_or(is_tiling && format_extension(output) == ".svg" ? "svg" : "line");
  for (const std::string_view flag : {"count", "usage", "estimate", "why", "export"}) {
    refuse_if(name == "svg" && arguments.has(flag), "--{} writes text, and not a picture in SVG", flag);
  }
  using enum SolutionWriter::Format;
  return name == "svg" ? svg : name == "jsonl" ? json : lines;
}

}  // namespace

Flags goal_flags() {
  return {{"all", "", "Print every solution, with an empty line between them"},
          {"limit", "N", "Print up to N solutions"},
          {"count", "", "Print the exact number of solutions"},
          {"up-to-symmetry", "", "Count or print only one solution from each class"},
          {"usage", "", "Print how many solutions have each option"},
          {"sample", "N", "Print N random solutions; all are equally likely"},
          {"seed", "S", "Search in a random order, or vary --sample"},
          {"estimate", "", "Estimate the solutions, and the size of the search"},
          {"probes", "N", "Base the estimate on N random paths (default: 2000)"},
          {"force", "LIST", "Use these options, numbered from 0, as in 0,17"},
          {"exclude", "LIST", "Do not use these options"},
          {"why", "", "If there is no solution, print rules that conflict"}};
}

Flags search_flags() {
  return {{"shard", "I/N", "Divide the search into N parts, and do only part I"},
          {"checkpoint", "FILE", "Save the progress of --count to FILE, and resume there"},
          {"checkpoint-every", "SECONDS", "Save this often (default: 60)"},
          {"memory", "MIB", "The memory for the tables of a count (default: 256)"},
          {"no-memo", "", "Make --count visit every solution, reusing no counts"},
          search_flag,
          {"timeout", "SECONDS", "Give up after this long"},
          {"stats", "", "Report nodes, guesses and reused counts"},
          output_flag,
          threads_flag,
          quiet_flag};
}

int run_goal(const Arguments& arguments, const std::function<ops::UserProblem()>& read) {
  check_combination(arguments);
  const Subproblem part{read_option_numbers(arguments, "force"), read_option_numbers(arguments, "exclude")};
  const Options shared = read_options(arguments);
  ParallelOptions options{{shared.solver.search, shared.solver.timeout}, shared.threads, shared.shard};
  if (arguments.has("no-memo")) options.solver.memo_bytes = 0;
  if (const auto mebibytes = arguments.number("memory", 1, (1 << 24) - 1)) {
    options.solver.memo_bytes = *mebibytes << 20;
  }
  options.up_to_symmetry = arguments.has("up-to-symmetry");
  require_not_input("-o", shared.output,
                    arguments.files().empty() ? std::vector<std::string>{"-"} : arguments.files());
  const std::optional<std::string> checkpoint = arguments.text("checkpoint");
  if (checkpoint) require_not_output("--checkpoint", *checkpoint, shared.output);

  ops::UserProblem user_problem = read().given(part);
  if (arguments.has("cheapest")) user_problem = user_problem.priced(arguments.has("maximize"));
  const SolutionWriter::Format format =
      output_format(arguments, shared.output, user_problem.tiling() != nullptr);
  if (arguments.has("export")) {
    write_whole_output(shared.output, user_problem.dlx_text());
    return exit_ok;
  }
  if (checkpoint) options.solver.stop = stop_on_signal();
  if (format != SolutionWriter::Format::svg) print_note(arguments, picture_name_note(shared.output));
  ProgressBar bar(arguments.has("quiet"), "nodes");
  SolutionWriter writer(shared.output, format, user_problem, bar);
  if (!arguments.has("quiet") && isatty(STDERR_FILENO) != 0) {
    options.on_standing = [&](const Standing& standing) { bar.show(describe_gap(standing, user_problem)); };
    options.on_progress = [&](const Statistics& work, double fraction) { bar.advance(work.nodes, fraction); };
    if (arguments.has("cheapest")) options.on_progress = nullptr;
  }
  try {
    return arguments.has("estimate") ? estimate_and_report(user_problem, options.solver, writer, arguments)
                                     : search_and_report(user_problem, options, writer, bar, arguments);
  } catch (const Interrupted& interrupted) {
    if (interrupted.cause() != Interrupted::Cause::timeout) throw;
    throw std::runtime_error(timeout_message(interrupted, user_problem, arguments));
  }
}

}  // namespace dlx::batch
