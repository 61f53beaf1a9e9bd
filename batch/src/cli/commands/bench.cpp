// dlx bench
#include "cli/bench/bench.hpp"
#include "cli/args/shared_flags.hpp"
#include "cli/commands/commands.hpp"
#include "cli/report/summary.hpp"
#include "parallel/threads.hpp"
#include "pipeline/io/output.hpp"

namespace dlx::batch {
namespace {

constexpr Choice<decltype(&to_table)> bench_writers[]{
    {"table", to_table}, {"csv", to_csv}, {"jsonl", to_json_lines}};

int run_bench(const Arguments& arguments) {
  Options options = read_options(arguments);
  options.on_message = [](std::string_view message) { print_error(std::string(message) + '\n'); };
  const BenchOptions bench{arguments.has("unique") ? 2U : 1U,
                           std::chrono::duration<double>(arguments.seconds("budget").value_or(1))};

  const std::optional<std::string> plot_path = arguments.text("plot");
  require_not_input("-o", options.output, options.inputs);
  if (plot_path) {
    require_not_input("--plot", *plot_path, options.inputs);
    require_not_output("--plot", *plot_path, options.output);
  }
  Output output(options.output);
  std::optional<Output> plot;
  if (plot_path) plot.emplace(*plot_path);

  std::vector<Workload> workloads;
  Summary reading;
  if (options.inputs.empty()) {
    workloads = built_in_workloads();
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
          join({{{"unique", "", "Also time the check that there is no second solution"},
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
