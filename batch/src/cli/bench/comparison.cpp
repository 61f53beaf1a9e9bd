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

struct Timing {
  sudoku::Answers answers;      ///< For the puzzles that were finished within the time limit.
  double rate = 0;              ///< Puzzles per second; an upper bound if some are unfinished.
  std::vector<double> seconds;  ///< For each finished puzzle, if the engine takes one at a time.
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

/// Times one engine on one thread.
Timing time_engine(const Workload& workload, sudoku::SolverOptions engine, const BenchOptions& bench) {
  // If the engine takes one puzzle at a time, each puzzle is timed separately.
  const std::size_t batch_size = sudoku::batch_size(workload.rules, engine.engine).ample;
  std::vector<sudoku::Puzzles> batches;
  for (std::size_t index = 0; index < workload.size(); ++index) {
    if (index % batch_size == 0) batches.push_back({sudoku::Grids(workload.rules.cells())});
    puzzle_at(workload.puzzles, index).append_to(batches.back());
  }
  const std::stop_source time_up;
  const std::jthread alarm = stop_after(bench.time_limit, time_up);
  engine.stop = time_up.get_token();
  sudoku::Solver solver(workload.rules, engine);
  sudoku::Answers answers;
  const auto time = [&](const sudoku::Puzzles& batch) {
    const auto start = Clock::now();
    solver.solve(batch, answers, bench.limit);
    return Seconds(Clock::now() - start);
  };

  Timing timing{{{}, sudoku::Grids(workload.rules.cells())}, 0, {}};
  Seconds spent{};
  double begun = 0;  // A puzzle that was cut short counts as done, which makes the rate an upper bound.
  for (const sudoku::Puzzles& batch : batches) {
    const Seconds taken = time(batch);
    spent += taken;
    begun += static_cast<double>(batch.givens.size());
    timing.rate = begun / spent.count();
    if (!keep_finished(answers, timing.answers)) return timing;
    if (batch_size == 1) timing.seconds.push_back(taken.count());
    if (engine.stop.stop_requested()) return timing;
  }
  while (spent < repeat_share * bench.time_limit) {
    for (const sudoku::Puzzles& batch : batches) spent += time(batch);
    if (engine.stop.stop_requested()) break;
    begun += static_cast<double>(workload.size());
    timing.rate = begun / spent.count();
  }
  return timing;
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

struct NamedEngine {
  std::string_view name;
  sudoku::SolverOptions options;
};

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

std::array<double, 3> percentiles_of(std::vector<double> seconds) {
  std::ranges::sort(seconds);
  const auto at = [&](std::size_t percent) { return seconds[(seconds.size() * percent + 99) / 100 - 1]; };
  return {at(50), at(99), at(100)};
}

Measurement measurement_of(std::string_view engine, const Timing& timing, std::size_t puzzles) {
  const std::size_t finished = timing.answers.outcomes.size();
  Measurement row{
      .engine = engine, .finished = finished, .rate = timing.rate, .rate_is_bound = finished < puzzles};
  double guesses = 0;
  for (const sudoku::Outcome& outcome : timing.answers.outcomes) {
    guesses += static_cast<double>(outcome.guesses);
  }
  if (finished > 0) row.guesses = guesses / static_cast<double>(finished);
  // A run that was cut short is missing its slowest puzzle, so its percentiles would be too low.
  if (timing.seconds.size() == puzzles) row.percentiles = percentiles_of(timing.seconds);
  return row;
}

void add_scaling(const Workload& workload, const sudoku::SolverOptions& engine, const BenchOptions& bench,
                 int most_threads, const Measurement alone, std::vector<Measurement>& rows) {
  for (int threads = 1; threads < most_threads;) {
    threads = std::min(2 * threads, most_threads);
    const double rate = rate_on_threads(workload, engine, bench, threads, alone.rate);
    rows.push_back({.engine = alone.engine,
                    .threads = threads,
                    .finished = alone.finished,
                    .rate = rate,
                    .scaling = rate / alone.rate});
  }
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
  for (const NamedEngine& engine : engines) {
    const Timing timing = time_engine(workload, engine.options, bench);
    check_answers(workload, engine.name, timing.answers, statuses);
    rows.push_back(measurement_of(engine.name, timing, workload.size()));
  }

  const auto exact_rate = [](const Measurement& row) { return row.rate_is_bound ? 0 : row.rate; };
  const auto fastest = std::ranges::max_element(rows, {}, exact_rate);
  if (!fastest->rate_is_bound) {
    add_scaling(workload, engines[fastest - rows.begin()].options, bench, threads, *fastest, rows);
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
