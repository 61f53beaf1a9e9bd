// dlx bench
#include "cli/bench/bench.hpp"

#include <dlx/sudoku/puzzle_view.hpp>
#include <dlx/sudoku/text.hpp>
#include <span>
#include <string_view>

#include "cli/args/shared_flags.hpp"
#include "cli/commands/commands.hpp"
#include "cli/report/summary.hpp"
#include "parallel/threads.hpp"
#include "pipeline/io/output.hpp"
#include "pipeline/job.hpp"

namespace dlx::batch {
namespace {

constexpr Choice<decltype(&to_table)> bench_writers[]{
    {"table", to_table}, {"csv", to_csv}, {"jsonl", to_json_lines}};

// The build makes these lists from the files in datasets/.
constexpr std::string_view easy_lines[]{
#include "easy.inc"
};
constexpr std::string_view minimal_lines[]{
#include "minimal.inc"
};
constexpr std::string_view hard_lines[]{
#include "hard.inc"
};

Workload workload_of(std::string name, std::span<const std::string_view> lines) {
  Workload workload{std::move(name), sudoku::Rules(), {}};
  for (const std::string_view line : lines) workload.puzzles.givens.push_back(sudoku::parse_grid(line));
  return workload;
}

/// Appends a workload with the first puzzles of each input. The summary counts malformed records as faults.
Summary read_workloads(Options options, std::vector<Workload>& workloads) {
  const auto keep = [&](const Chunk& chunk, Results& results) {
    Workload& workload = workloads.back();
    for (std::size_t index = 0; index < chunk.size(); ++index) {
      if (workload.size() < Workload::max_puzzles) chunk.puzzle(index).append_to(workload.puzzles);
      results.drop(index, Status::read);
    }
  };
  Job job;
  job.begin_input = [&](const InputConfig& config) {
    workloads.push_back({config.name, config.rules, {sudoku::Grids(config.rules.cells())}});
  };
  job.make_worker = [&](const sudoku::Rules&) -> Worker { return keep; };

  options.threads = 1;
  Summary summary = run(job, without_output(options));
  std::erase_if(workloads, [](const Workload& workload) { return workload.size() == 0; });
  return summary;
}

int run_bench(const Arguments& arguments) {
  Options options = read_options(arguments);
  options.on_message = [](std::string_view message) { print_error(std::string(message) + '\n'); };
  const BenchOptions bench{arguments.has("unique") ? 2U : 1U,
                           std::chrono::duration<double>(arguments.seconds("budget").value_or(1))};

  require_not_input("-o", options.output, options.inputs);
  std::optional<Output> plot = open_second_output(arguments, "plot", options);
  Output output(options.output);

  std::vector<Workload> workloads;
  Summary reading;
  if (options.inputs.empty()) {
    workloads = {workload_of("easy", easy_lines), workload_of("minimal", minimal_lines),
                 workload_of("hard", hard_lines)};
  } else {
    reading = read_workloads(options, workloads);
  }
  if (workloads.empty()) {
    throw std::runtime_error("there is nothing to time: every record of the input is malformed");
  }

  std::vector<Comparison> comparisons;
  for (const Workload& workload : workloads) {
    print_note(arguments, "Timing " + workload.name);
    comparisons.push_back(compare_engines(workload, bench, thread_count(options.threads)));
  }

  output.write(arguments.choice("format", bench_writers).value_or(to_table)(comparisons));
  if (plot) {
    plot->write(to_svg(comparisons));
    plot->commit();
  }
  output.commit();
  return exit_code(reading);
}

}  // namespace

Command bench_command() {
  return {"bench",
          "[FILE...]",
          "Compare the speed of the solvers, including plain backtracking",
          "dlx bench\n"
          "dlx bench --unique puzzles.txt --plot speed.svg\n"
          "dlx bench --budget 10 --format csv hard.txt -o speeds.csv\n",
          "Times each engine on the same puzzles, and checks its answers. The engines are\n"
          "backtrack (plain backtracking), dlx-links (Knuth's dancing links), dlx (exact\n"
          "cover with the data structure that suits the puzzle) and simd (vector\n"
          "instructions). It uses the first 100,000 puzzles of each file, or three built-in\n"
          "sets if you name no file.\n",
          join({{{"unique", "", "Time solving and also proving the solution unique"},
                 {"budget", "SECONDS", "The time limit for one engine on one file (default: 1)"},
                 {"plot", "FILE", "Also draw the speeds as an SVG chart"},
                 output_flag,
                 {"format", names_of<bench_writers>, "The output format (default: table)"},
                 threads_flag,
                 quiet_flag},
                input_flags(),
                grid_flags()}),
          run_bench};
}

}  // namespace dlx::batch
