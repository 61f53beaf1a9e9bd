// Loads the puzzles that `dlx bench` times.
#include <algorithm>
#include <dlx/sudoku/puzzle_view.hpp>
#include <span>
#include <string_view>

#include "cli/bench/bench.hpp"
#include "pipeline/job.hpp"

namespace dlx::batch {
namespace {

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
  sudoku::Grids& givens = workload.puzzles.givens;
  givens.resize(lines.size());
  const auto digit_of = [](char cell) { return cell == '.' ? sudoku::blank : cell - '0'; };
  for (std::size_t index = 0; index < lines.size(); ++index) {
    std::ranges::transform(lines[index], givens[index].begin(), digit_of);
  }
  return workload;
}

}  // namespace

std::vector<sudoku::Puzzles> Workload::batches(std::size_t batch_size) const {
  std::vector<sudoku::Puzzles> batches;
  for (std::size_t index = 0; index < size(); ++index) {
    if (index % batch_size == 0) batches.push_back({sudoku::Grids(rules.cells())});
    sudoku::puzzle_at(puzzles, index).append_to(batches.back());
  }
  return batches;
}

std::vector<Workload> built_in_workloads() {
  return {workload_of("easy", easy_lines), workload_of("minimal", minimal_lines),
          workload_of("hard", hard_lines)};
}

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

}  // namespace dlx::batch
