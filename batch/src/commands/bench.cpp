// dlx bench
#include "bench/report.hpp"
#include "cli/console.hpp"
#include "cli/shared_flags.hpp"
#include "commands/commands.hpp"
#include "io/output.hpp"
#include "io/paths.hpp"
#include "parallel/stages.hpp"

namespace dlx::batch {
namespace {

constexpr Choice<decltype(&to_table)> bench_writers[]{
    {"table", to_table}, {"csv", to_csv}, {"jsonl", to_json_lines}};
constexpr Flag format_flag{"format", names_of<bench_writers>, "The output's form (default: table)"};

int bench(const Arguments& arguments) {
  Options options = read_options(arguments);
  options.on_message = [](std::string_view message) { print_error(std::string(message) + '\n'); };
  const TrialTerms terms{arguments.has("unique") ? 2U : 1U,
                         std::chrono::duration<double>(arguments.seconds("budget").value_or(1))};

  const std::optional<std::string> plot_path = arguments.text("plot");
  for (const std::string& path : {options.output, plot_path.value_or("-")}) {
    if (is_among(path, options.inputs)) throw UsageError(path + " is both an input and an output");
  }
  if (plot_path && outputs_clash(*plot_path, options.output)) {
    throw UsageError("--plot and -o name the same file");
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
  if (workloads.empty()) throw std::runtime_error("there is no well-formed puzzle to time");

  std::vector<Comparison> comparisons;
  for (const Workload& workload : workloads) {
    if (!arguments.has("quiet")) print_error("Timing " + workload.name + "\n");
    comparisons.push_back(compare_engines(workload, terms, thread_count(options.threads)));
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
          "Compare the engines, backtracking among them",
          "Times backtracking, plain dancing links, the exact-cover library's own choice\n"
          "and the simd engine on the same job, and checks their answers. It takes the\n"
          "first 100,000 puzzles of each file, or without a file three built-in sets.\n",
          "dlx bench\n"
          "dlx bench --unique puzzles.txt --plot speed.svg\n"
          "dlx bench --budget 10 --format csv hard.txt -o figures.csv\n",
          join({{{"unique", "", "Time the proof of uniqueness, not the first solution"},
                 {"budget", "SECONDS", "The time for one engine on one file (default: 1)"},
                 {"plot", "FILE", "Also draw the rates as an SVG chart"},
                 output_flag,
                 format_flag,
                 threads_flag,
                 quiet_flag},
                reading_flags(),
                grid_flags()}),
          bench};
}

}  // namespace dlx::batch
