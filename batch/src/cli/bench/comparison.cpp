// Times each engine on one workload, and checks its answers.
#include <fmt/format.h>

#include <algorithm>
#include <dlx/parallel/sudoku.hpp>
#include <dlx/sudoku/batch_size.hpp>
#include <dlx/sudoku/puzzle_view.hpp>
#include <stdexcept>
#include <stop_token>
#include <thread>

#include "cli/bench/bench.hpp"
#include "parallel/threads.hpp"

namespace dlx::batch {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

/// A short workload is repeated until this share of the time limit is spent, to make the rate stable.
constexpr double repeat_share = 0.25;

/// The most memory that `rate_on_threads` fills with copies of the puzzles.
constexpr std::size_t max_bytes_per_thread = 8 << 20;

struct NamedEngine {
  std::string_view name;
  sudoku::SolverOptions options;
};

/// Appends the answers before the first timeout, and returns whether that was all of them.
bool keep_finished(const sudoku::Answers& answers, sudoku::Answers& kept) {
  for (std::size_t index = 0; index < answers.outcomes.size(); ++index) {
    if (answers.outcomes[index].status == sudoku::Status::timeout) return false;
    kept.outcomes.push_back(answers.outcomes[index]);
    kept.solutions.push_back(answers.solutions[index]);
  }
  return true;
}

std::array<double, 3> percentiles_of(std::vector<double> times) {
  std::ranges::sort(times);
  const auto at = [&](std::size_t percent) { return times[(times.size() * percent + 99) / 100 - 1]; };
  return {at(50), at(99), at(100)};
}

/// Times one engine on one thread, and checks its answers against `statuses`.
Measurement time_engine(const Workload& workload, NamedEngine engine, const BenchOptions& bench,
                        std::vector<sudoku::Status>& statuses) {
  // If the engine takes one puzzle at a time, each puzzle is timed separately.
  const std::size_t batch_size = sudoku::batch_size(workload.rules, engine.options.engine).ample;
  std::vector<sudoku::Puzzles> batches;
  for (std::size_t index = 0; index < workload.size(); ++index) {
    if (index % batch_size == 0) batches.push_back({sudoku::Grids(workload.rules.cells())});
    puzzle_at(workload.puzzles, index).append_to(batches.back());
  }
  const std::stop_source time_up;
  const std::jthread alarm = stop_after(bench.time_limit, time_up);
  engine.options.stop = time_up.get_token();
  sudoku::Solver solver(workload.rules, engine.options);
  sudoku::Answers answers;
  const auto time = [&](const sudoku::Puzzles& batch) {
    const auto start = Clock::now();
    solver.solve(batch, answers, bench.limit);
    return Seconds(Clock::now() - start);
  };

  Measurement row{.engine = engine.name};
  sudoku::Answers finished{{}, sudoku::Grids(workload.rules.cells())};
  std::vector<double> times;
  Seconds spent{};
  double begun = 0;  // A puzzle that was cut short counts as done, which makes the rate an upper bound.
  for (const sudoku::Puzzles& batch : batches) {
    const Seconds taken = time(batch);
    spent += taken;
    begun += static_cast<double>(batch.givens.size());
    row.rate = begun / spent.count();
    if (keep_finished(answers, finished) && batch_size == 1) times.push_back(taken.count());
    if (time_up.stop_requested()) break;
  }
  while (!time_up.stop_requested() && spent < repeat_share * bench.time_limit) {
    for (const sudoku::Puzzles& batch : batches) spent += time(batch);
    begun += static_cast<double>(workload.size());
    if (!time_up.stop_requested()) row.rate = begun / spent.count();
  }

  check_answers(workload, engine.name, finished, statuses);
  row.finished = finished.outcomes.size();
  row.rate_is_bound = row.finished < workload.size();
  double guesses = 0;
  for (const sudoku::Outcome& outcome : finished.outcomes) guesses += static_cast<double>(outcome.guesses);
  if (row.finished > 0) row.guesses = guesses / static_cast<double>(row.finished);
  // A run that was cut short is missing its slowest puzzle, so its percentiles would be too low.
  if (times.size() == workload.size()) row.percentiles = percentiles_of(times);
  return row;
}

/// Puzzles per second on several threads, for an engine that reached `rate_alone` on one.
double rate_on_threads(const Workload& workload, const sudoku::SolverOptions& engine,
                       const BenchOptions& bench, int threads, double rate_alone) {
  // A short workload is repeated within one call, or the time would mostly be that of starting the threads.
  const Seconds duration = repeat_share * bench.time_limit;
  const std::size_t most_per_thread = max_bytes_per_thread / workload.rules.cells();
  const double wanted =
      threads * std::min(rate_alone * duration.count(), static_cast<double>(most_per_thread));
  sudoku::Puzzles puzzles{sudoku::Grids(workload.rules.cells())};
  do {
    for (std::size_t index = 0; index < workload.size(); ++index) {
      puzzle_at(workload.puzzles, index).append_to(puzzles);
    }
  } while (static_cast<double>(puzzles.givens.size()) < wanted);

  std::vector<sudoku::Status> statuses(puzzles.givens.size());
  std::vector<sudoku::Digit> solutions(statuses.size() * workload.rules.cells());
  const sudoku::GridView givens(puzzles.givens[0].data(), solutions.size());
  const parallel::SolveOptions options{workload.rules, engine, bench.limit, threads, puzzles.exclusions};
  std::size_t solved = 0;
  const auto start = Clock::now();
  do {
    parallel::solve(givens, solutions, statuses, options);
    solved += statuses.size();
  } while (Clock::now() - start < duration);
  return static_cast<double>(solved) / Seconds(Clock::now() - start).count();
}

/// Backtracking comes first, since the speed-ups are relative to it.
std::vector<NamedEngine> engines_for(const sudoku::Rules& rules) {
  using sudoku::Engine;
  std::vector<NamedEngine> engines{{"backtrack", {.engine = Engine::backtrack}},
                                   {"dlx-links", {.engine = Engine::dlx, .search = Search::links}},
                                   {"dlx", {.engine = Engine::dlx}}};
  if (batch_size(rules, Engine::automatic).least > 1) {
    engines.push_back({"simd", {.engine = Engine::simd}});
  }
  return engines;
}

}  // namespace

void check_answers(const Workload& workload, std::string_view engine, const sudoku::Answers& answers,
                   std::vector<sudoku::Status>& statuses) {
  const auto fail = [&](std::size_t index, std::string_view fault) {
    throw std::runtime_error(fmt::format("{}, puzzle {}: the {} engine {}; this is a bug in dlx",
                                         workload.name, index + 1, engine, fault));
  };
  for (std::size_t index = 0; index < answers.outcomes.size(); ++index) {
    if (index == statuses.size()) statuses.push_back(answers.outcomes[index].status);
    if (answers.outcomes[index].status != statuses[index]) {
      fail(index, "gave a different status than another engine");
    }
    if (answers.outcomes[index].solutions == 0) continue;
    const sudoku::GridView solution = answers.solutions[index];
    if (!puzzle_at(workload.puzzles, index).allows(solution) || workload.rules.find_clash(solution) ||
        workload.rules.find_breach(solution)) {
      fail(index, "gave a wrong solution");
    }
  }
}

Comparison compare_engines(const Workload& workload, const BenchOptions& bench, int threads) {
  const std::vector<NamedEngine> engines = engines_for(workload.rules);
  std::vector<sudoku::Status> statuses;
  std::vector<Measurement> rows;
  rows.reserve(engines.size());
  for (const NamedEngine& engine : engines) rows.push_back(time_engine(workload, engine, bench, statuses));

  const auto exact_rate = [](const Measurement& row) { return row.rate_is_bound ? 0 : row.rate; };
  const auto fastest = std::ranges::max_element(rows, {}, exact_rate) - rows.begin();
  const Measurement alone = rows[fastest];
  for (int used = 1; used < threads && !alone.rate_is_bound;) {
    used = std::min(2 * used, threads);
    Measurement row{.engine = alone.engine, .threads = used, .finished = alone.finished};
    row.rate = rate_on_threads(workload, engines[fastest].options, bench, used, alone.rate);
    row.scaling = row.rate / alone.rate;
    rows.push_back(row);
  }

  const Measurement& baseline = rows.front();
  for (Measurement& row : rows) {
    if (row.rate_is_bound) continue;
    row.speedup = row.rate / baseline.rate;
    row.speedup_is_bound = baseline.rate_is_bound;
  }
  return {workload.name, workload.size(), bench.limit == 1 ? "first solution" : "uniqueness proof", rows};
}

}  // namespace dlx::batch
