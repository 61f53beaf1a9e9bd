// Advances many drafts side by side, so that their trials fill the solver's lanes.
#include <algorithm>
#include <chrono>
#include <dlx/sudoku/generator.hpp>
#include <stdexcept>
#include <string>
#include <utility>

#include "generate/draft.hpp"
#include "givens.hpp"

namespace dlx::sudoku {
namespace {

using Clock = std::chrono::steady_clock;

/// A batch of trials ends with a few lanes running alone, so it should be many times as wide as the vector.
constexpr std::size_t drafts_per_lane = 16;

/// Enough that giving up takes seconds, whatever the rules.
int max_digs(const Rules& rules) {
  return rules.classic() ? 20'000 : static_cast<int>(4'000'000 / (rules.cells() * rules.cells()));
}

void check_clue_count(const Rules& rules, const std::vector<Orbit>& orbits, int clues) {
  const int least = fewest_givens(rules);
  if (clues < least || clues > static_cast<int>(rules.cells())) {
    throw std::invalid_argument("a puzzle with one solution has from " + std::to_string(least) + " to " +
                                std::to_string(rules.cells()) + " clues, not " + std::to_string(clues));
  }
  Census census;
  for (const Orbit& orbit : orbits) census.add(orbit);
  if (!census.can_total(clues)) {
    throw std::invalid_argument("no pattern of " + std::to_string(clues) + " clues has this symmetry");
  }
}

}  // namespace

struct Generator::State {
  /// A draft, and which of the call's puzzles it is.
  struct Task {
    Draft draft;
    std::size_t index = 0;
    std::chrono::duration<double> time_spent{};
  };

  State(Rules grid_rules, GeneratorOptions generator_options)
      : rules(std::move(grid_rules)),
        options(std::move(generator_options)),
        plan{rules.cells(), orbits_of(rules.size(), options.symmetry), options.clues, max_digs(rules),
             Filler(rules, options.solver)},
        trials(rules, options.solver) {
    if (options.clues) check_clue_count(rules, plan.orbits, *options.clues);
  }

  /// Until one puzzle has shown that the clue count is within reach, failing should cost the work of one.
  [[nodiscard]] std::size_t max_busy() const {
    return trials.lanes() == 1 || (options.clues && !reached_clues) ? 1 : drafts_per_lane * trials.lanes();
  }

  void start(std::uint64_t number, std::size_t index) {
    if (busy == tasks.size()) tasks.push_back({Draft(plan)});
    Task& task = tasks[busy++];
    task.index = index;
    task.time_spent = {};
    task.draft.begin(Random(options.seed, number));
  }

  void run_trials() {
    const std::span running(tasks.data(), busy);
    const std::size_t width = std::max<std::size_t>(trials.lanes() / busy, 1);
    trials.clear();
    for (Task& task : running) {
      if (task.draft.stage() == Draft::Stage::digging) task.draft.propose(trials, width);
    }
    trials.run();
    for (Task& task : running) {
      if (task.draft.stage() == Draft::Stage::digging) task.draft.advance(trials);
    }
  }

  /// Hands over the drafts that have ended. They share the time since `since` with the rest.
  void collect(Clock::time_point& since, Puzzles& puzzles, Answers& answers) {
    const auto now = Clock::now();
    const auto share = std::chrono::duration<double>(now - std::exchange(since, now)) / busy;
    for (std::size_t slot = busy; slot-- > 0;) {
      Task& task = tasks[slot];
      task.time_spent += share;
      const bool late = options.solver.timeout && task.time_spent > *options.solver.timeout;
      if (task.draft.stage() == Draft::Stage::digging && !late) continue;
      if (task.draft.stage() == Draft::Stage::finished) {
        std::ranges::copy(task.draft.givens(), puzzles.givens[task.index].begin());
        std::ranges::copy(task.draft.solution(), answers.solutions[task.index].begin());
        answers.outcomes[task.index] = {Status::unique, 1};
        reached_clues = true;
      }
      std::swap(task, tasks[--busy]);
    }
  }

  Rules rules;
  GeneratorOptions options;
  Plan plan;
  Trials trials;
  std::vector<Task> tasks;  ///< The first `busy` are in hand, and the rest keep their memory for later.
  std::size_t busy = 0;
  bool reached_clues = false;
};

Generator::Generator(const Rules& rules, const GeneratorOptions& options)
    : state_(std::make_unique<State>(rules, options)) {}
Generator::Generator(Generator&&) noexcept = default;
Generator& Generator::operator=(Generator&&) noexcept = default;
Generator::~Generator() = default;

void Generator::generate(std::uint64_t first, std::size_t count, Puzzles& puzzles, Answers& answers) {
  State& state = *state_;
  puzzles.exclusions.clear();
  for (Grids* grids : {&puzzles.givens, &answers.solutions}) {
    *grids = Grids(state.plan.cells);
    grids->resize(count);
  }
  answers.outcomes.assign(count, {Status::timeout});

  state.busy = 0;
  auto since = Clock::now();
  for (std::size_t next = 0;
       (next < count || state.busy > 0) && !state.options.solver.stop.stop_requested();) {
    for (; next < count && state.busy < state.max_busy(); ++next) state.start(first + next, next);
    state.run_trials();
    state.collect(since, puzzles, answers);
  }
}

}  // namespace dlx::sudoku
