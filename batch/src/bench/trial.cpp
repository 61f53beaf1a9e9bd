#include "bench/trial.hpp"

#include "pipeline/alarm.hpp"
#include "pipeline/stages.hpp"

namespace dlx::batch {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

/// Repeats go on until this share of the budget is spent.
constexpr double steadying_share = 0.25;

/// The vector lanes need many puzzles. The other engines take one, so that each has a time of its own.
std::size_t batch_size_for(const sudoku::SolverOptions& engine) {
  return engine.engine == sudoku::Engine::simd ? 4096 : 1;
}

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
  const std::size_t batch_size = batch_size_for(engine);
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
                       int threads) {
  // A task of one puzzle would time the scheduler.
  const auto batches = workload.batches(std::max<std::size_t>(batch_size_for(engine), 64));
  std::vector<sudoku::Solver> solvers;
  solvers.reserve(threads);
  for (int thread = 0; thread < threads; ++thread) solvers.emplace_back(workload.rules, engine);
  std::vector<sudoku::Answers> answers(threads);

  std::vector<const sudoku::Puzzles*> in_flight(2 * solvers.size());
  std::size_t handed_out = 0;
  std::size_t solved = 0;
  const auto start = Clock::now();
  const auto produce = [&](std::size_t item) {
    const bool between_passes = handed_out > 0 && handed_out % batches.size() == 0;
    in_flight[item] = &batches[handed_out++ % batches.size()];
    return !between_passes || Clock::now() - start < steadying_share * terms.budget;
  };
  const auto work = [&](std::size_t item, int thread) {
    solvers[thread].solve(*in_flight[item], answers[thread], terms.limit);
  };
  const auto consume = [&](std::size_t item) { solved += in_flight[item]->givens.size(); };
  run_stages({in_flight.size(), produce, work, consume}, threads);
  return static_cast<double>(solved) / Seconds(Clock::now() - start).count();
}

}  // namespace dlx::batch
