#include "bench/trial.hpp"

#include <algorithm>
#include <dlx/parallel/sudoku.hpp>
#include <dlx/sudoku/batch_size.hpp>
#include <dlx/sudoku/puzzle_view.hpp>

#include "parallel/alarm.hpp"

namespace dlx::batch {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

/// Repeats go on until this share of the budget is spent.
constexpr double steadying_share = 0.25;

/// What `rate_on_threads` may hold of repeated puzzles.
constexpr std::size_t max_bytes_per_thread = 8 << 20;

/// Appends the answers before the first timeout, and says whether that was all of them.
bool keep_finished(const sudoku::Answers& answers, sudoku::Answers& kept) {
  for (std::size_t index = 0; index < answers.outcomes.size(); ++index) {
    if (answers.outcomes[index].status == sudoku::Status::timeout) return false;
    kept.outcomes.push_back(answers.outcomes[index]);
    kept.solutions.push_back(answers.solutions[index]);
  }
  return true;
}

}  // namespace

Trial run_trial(const Workload& workload, sudoku::SolverOptions engine, const TrialTerms& terms) {
  // An engine that takes one puzzle at a time gives each a time of its own.
  const std::size_t batch_size = sudoku::batch_size(workload.rules, engine.engine).ample;
  const std::vector<sudoku::Puzzles> batches = workload.batches(batch_size);
  const std::stop_source time_up;
  const std::jthread alarm = stop_after(terms.budget, time_up);
  engine.stop = time_up.get_token();
  sudoku::Solver solver(workload.rules, engine);
  sudoku::Answers answers;
  const auto time = [&](const sudoku::Puzzles& batch) {
    const auto start = Clock::now();
    solver.solve(batch, answers, terms.limit);
    return Seconds(Clock::now() - start);
  };

  Trial trial{{{}, sudoku::Grids(workload.rules.cells())}, 0, {}};
  Seconds spent{};
  double begun = 0;  // A puzzle that was cut short counts as done, which makes the rate an upper bound.
  for (const sudoku::Puzzles& batch : batches) {
    const Seconds taken = time(batch);
    spent += taken;
    begun += static_cast<double>(batch.givens.size());
    trial.rate = begun / spent.count();
    if (!keep_finished(answers, trial.answers)) return trial;
    if (batch_size == 1) trial.seconds.push_back(taken.count());
    if (engine.stop.stop_requested()) return trial;
  }
  while (spent < steadying_share * terms.budget) {
    for (const sudoku::Puzzles& batch : batches) spent += time(batch);
    if (engine.stop.stop_requested()) break;
    begun += static_cast<double>(workload.size());
    trial.rate = begun / spent.count();
  }
  return trial;
}

double rate_on_threads(const Workload& workload, const sudoku::SolverOptions& engine, const TrialTerms& terms,
                       int threads, double rate_alone) {
  // A short workload is repeated within one call, which would otherwise time the starting of threads.
  const Seconds duration = steadying_share * terms.budget;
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
  const parallel::SolveOptions options{workload.rules, engine, terms.limit, threads, puzzles.exclusions};
  std::size_t solved = 0;
  const auto start = Clock::now();
  do {
    parallel::solve(givens, solutions, statuses, options);
    solved += statuses.size();
  } while (Clock::now() - start < duration);
  return static_cast<double>(solved) / Seconds(Clock::now() - start).count();
}

}  // namespace dlx::batch
