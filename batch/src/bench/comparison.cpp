#include "bench/comparison.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <dlx/sudoku/batch_size.hpp>
#include <dlx/sudoku/puzzle_view.hpp>

namespace dlx::batch {
namespace {

struct Contestant {
  std::string_view name;
  sudoku::SolverOptions options;
};

/// The baseline comes first.
std::vector<Contestant> contestants_for(const sudoku::Rules& rules) {
  using sudoku::Engine;
  std::vector<Contestant> contestants{{"backtrack", {.engine = Engine::backtrack}},
                                      {"dlx-links", {.engine = Engine::dlx, .search = Search::links}},
                                      {"dlx", {.engine = Engine::dlx}}};
  if (batch_size(rules, Engine::automatic).least > 1) {
    contestants.push_back({"simd", {.engine = Engine::simd}});
  }
  return contestants;
}

std::array<double, 3> percentiles_of(std::vector<double> seconds) {
  std::ranges::sort(seconds);
  const auto at = [&](std::size_t percent) { return seconds[(seconds.size() * percent + 99) / 100 - 1]; };
  return {at(50), at(99), at(100)};
}

Figures figures_of(std::string_view engine, const Trial& trial, std::size_t puzzles) {
  const std::size_t finished = trial.answers.outcomes.size();
  Figures figures{
      .engine = engine, .finished = finished, .rate = trial.rate, .rate_is_bound = finished < puzzles};
  double guesses = 0;
  for (const sudoku::Outcome& outcome : trial.answers.outcomes) {
    guesses += static_cast<double>(outcome.guesses);
  }
  if (finished > 0) figures.guesses = guesses / static_cast<double>(finished);
  // A run that was cut short has lost its slowest puzzle, so its percentiles would flatter it.
  if (trial.seconds.size() == puzzles) figures.percentiles = percentiles_of(trial.seconds);
  return figures;
}

void add_scaling(const Workload& workload, const sudoku::SolverOptions& engine, const TrialTerms& terms,
                 int most_threads, const Figures alone, std::vector<Figures>& rows) {
  for (int threads = 1; threads < most_threads;) {
    threads = std::min(2 * threads, most_threads);
    const double rate = rate_on_threads(workload, engine, terms, threads, alone.rate);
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
    throw std::runtime_error(
        fmt::format("{}, puzzle {}: the {} engine {}", workload.name, index + 1, engine, fault));
  };
  for (std::size_t index = 0; index < answers.outcomes.size(); ++index) {
    if (index == statuses.size()) statuses.push_back(answers.outcomes[index].status);
    if (answers.outcomes[index].status != statuses[index]) fail(index, "disagrees with an earlier one");
    if (answers.outcomes[index].solutions == 0) continue;
    const sudoku::GridView solution = answers.solutions[index];
    if (!puzzle_at(workload.puzzles, index).allows(solution) || workload.rules.find_clash(solution) ||
        workload.rules.find_breach(solution)) {
      fail(index, "gave a wrong solution");
    }
  }
}

Comparison compare_engines(const Workload& workload, const TrialTerms& terms, int threads) {
  const std::vector<Contestant> contestants = contestants_for(workload.rules);
  std::vector<sudoku::Status> statuses;
  std::vector<Figures> rows;
  for (const Contestant& contestant : contestants) {
    const Trial trial = run_trial(workload, contestant.options, terms);
    check_answers(workload, contestant.name, trial.answers, statuses);
    rows.push_back(figures_of(contestant.name, trial, workload.size()));
  }

  const auto sure_rate = [](const Figures& row) { return row.rate_is_bound ? 0 : row.rate; };
  const auto fastest = std::ranges::max_element(rows, {}, sure_rate);
  if (!fastest->rate_is_bound) {
    add_scaling(workload, contestants[fastest - rows.begin()].options, terms, threads, *fastest, rows);
  }

  const Figures& baseline = rows.front();
  for (Figures& row : rows) {
    if (row.rate_is_bound) continue;
    row.speedup = row.rate / baseline.rate;
    row.speedup_is_bound = baseline.rate_is_bound;
  }
  return {workload.name, workload.size(), terms.limit == 1 ? "first solution" : "uniqueness proof", rows};
}

}  // namespace dlx::batch
