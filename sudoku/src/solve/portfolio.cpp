// The default engine where the rules are all houses: a portfolio of a fast search, which every puzzle gets,
// and a fallback search for the few that the fast one does not finish.
//
// The fast search is the LaneSearch, or plain exact cover for rules that do not fit the lanes. Each has
// puzzles that would take it hours. The fallback has far fewer, but its guesses cost dozens of times as much.
// So the two alternate, with growing budgets, and a puzzle takes at most a fixed multiple of the time that
// the better of them needs. Budgets are in guesses, so every batch finds the same first solution.
//
// Above 9x9 the lanes get one turn, and then the exact-cover library finishes: it has a portfolio of its own.
#include <algorithm>
#include <limits>
#include <optional>
#include <vector>

#include "core/deadline.hpp"
#include "solve/engine.hpp"
#include "solve/fallback_search.hpp"
#include "solve/lane_search.hpp"

namespace dlx::sudoku {
namespace {

constexpr std::uint64_t no_budget = std::numeric_limits<std::uint64_t>::max();

/// The hardest published puzzles need 60 guesses on average.
constexpr std::uint64_t first_fast_budget = 512;

/// A minimal 16x16 puzzle needs about 250.
constexpr std::uint64_t large_grid_budget = 4096;

/// At first the fallback gets most of the time, since the fast search has just failed. This is enough for its
/// clause learning and restarts to begin.
constexpr std::uint64_t first_fallback_budget = 4096;
constexpr std::uint64_t second_fast_budget = 1024;
constexpr std::uint64_t fallback_growth = 4;
constexpr std::uint64_t fast_growth = 6;
constexpr std::uint64_t fast_guesses_per_fallback_guess = 32;

class PortfolioEngine final : public BatchEngine {
 public:
  PortfolioEngine(const Rules& rules, const SolverOptions& options) : rules_(rules), options_(options) {
    if (fits_simd(rules)) lanes_ = std::make_unique<LaneSearch>(rules, options);
  }

  void search(const Puzzles& puzzles, std::uint64_t limit, Answers& answers) override {
    // The lanes count in no fixed order, so they cannot say how many solutions some number of guesses finds.
    if (options_.max_guesses && limit > solutions_for_status) {
      return DlxEngine(rules_, options_).search(puzzles, limit, answers);
    }
    puzzles_ = &puzzles;
    limit_ = limit;
    answers_ = &answers;
    spent_.assign(options_.timeout ? puzzles.givens.size() : 0, {});
    guesses_left_ = options_.max_guesses.value_or(no_budget);

    if (rules_.size() > largest_template_size) return search_large_grids();
    run_fast_search(take_guesses(first_fast_budget));
    std::uint64_t fast_budget = second_fast_budget;
    std::uint64_t fallback_budget = first_fallback_budget;
    while (!unfinished_.empty() && guesses_left_ > 0) {
      run_fallback(take_guesses(fallback_budget));
      lanes_ ? rerun_lanes(take_guesses(fast_budget)) : resume_counts(fast_budget);
      fast_budget *= fast_growth;
      fallback_budget =
          std::max(fallback_budget * fallback_growth, fast_budget / fast_guesses_per_fallback_guess);
    }
    for (const std::size_t index : unfinished_) answers.outcomes[index].status = Status::timeout;
  }

 private:
  std::uint64_t take_guesses(std::uint64_t guesses) {
    const std::uint64_t allowed = std::min(guesses, guesses_left_);
    guesses_left_ -= allowed;
    return allowed;
  }

  /// In place of the lanes, or after them.
  CoverSearch& cover_search() {
    if (!cover_search_) cover_search_.emplace(Model(rules_, options_.search));
    return *cover_search_;
  }

  void search_large_grids() {
    // With fewer clues, a lane would need hundreds of guesses and a deep stack just to fill the grid.
    const std::size_t min_clues = rules_.cells() / 4;
    const std::uint64_t budget = std::min(large_grid_budget, guesses_left_);
    for (const std::size_t index : lanes_->search({puzzles_, limit_, budget, answers_, spent_, min_clues})) {
      Outcome& outcome = answers_->outcomes[index];
      if (!finish(cover_search(), index, guesses_left_ - outcome.guesses)) outcome.status = Status::timeout;
    }
  }

  void run_fast_search(std::uint64_t budget) {
    if (lanes_) {
      unfinished_ = lanes_->search({puzzles_, limit_, budget, answers_, spent_});
      return;
    }
    unfinished_.clear();
    for (std::size_t index = 0; index < puzzles_->givens.size(); ++index) {
      if (!finish(cover_search(), index, budget)) unfinished_.push_back(index);
    }
    resume_counts(budget);
  }

  void run_fallback(std::uint64_t budget) {
    if (!fallback_) fallback_.emplace(rules_);
    std::erase_if(unfinished_, [&](std::size_t index) { return finish(*fallback_, index, budget); });
  }

  void rerun_lanes(std::uint64_t budget) {
    const std::vector<std::size_t> indices = std::move(unfinished_);
    Puzzles batch;
    std::vector<Seconds> spent;
    for (const std::size_t index : indices) {
      puzzle_at(*puzzles_, index).append_to(batch);
      if (options_.timeout) spent.push_back(spent_[index]);
    }
    Answers batch_answers;
    prepare_answers(batch, batch_answers);

    unfinished_ = lanes_->search({&batch, limit_, budget, &batch_answers, spent});
    for (std::size_t& position : unfinished_) position = indices[position];
    for (std::size_t position = 0; position < indices.size(); ++position) {
      add_result(indices[position], batch_answers.outcomes[position], batch_answers.solutions[position]);
      if (options_.timeout) spent_[indices[position]] = spent[position];
    }
  }

  /// Plain exact cover is not run again to settle a status, since the fallback includes it. But it counts
  /// faster, so it continues the counts, with a few more guesses for each solution that is wanted.
  void resume_counts(std::uint64_t budget) {
    constexpr std::uint64_t guesses_per_solution = 8;
    budget += guesses_per_solution * std::min(limit_, no_budget / 2 / guesses_per_solution);
    std::erase_if(unfinished_, [&](std::size_t index) {
      return has_status(index) && finish(cover_search(), index, budget);
    });
  }

  /// Runs a CoverSearch or a FallbackSearch on one puzzle. Returns whether the puzzle is finished.
  bool finish(auto& method, std::size_t index, std::uint64_t budget) {
    const auto start = options_.timeout ? Clock::now() : Clock::time_point();
    Limits limits{.stop = options_.stop, .max_guesses = budget};
    if (options_.timeout) limits.timeout = *options_.timeout - spent_[index];

    auto [latest, interruption] = method.solve(puzzle_at(*puzzles_, index), limit_, limits, solution_);
    const bool goes_on = interruption == Interrupted::Cause::guesses;
    if (interruption && !goes_on) latest.status = Status::timeout;
    add_result(index, latest, solution_);
    if (options_.timeout) spent_[index] += Clock::now() - start;
    return !goes_on;
  }

  void add_result(std::size_t index, const Outcome& latest, GridView solution) {
    Outcome& outcome = answers_->outcomes[index];
    if (outcome.solutions == 0) std::ranges::copy(solution, answers_->solutions[index].begin());
    if (!has_status(index)) outcome.guesses += latest.guesses;
    outcome.solutions = std::max(outcome.solutions, latest.solutions);
    outcome.status = latest.status;
  }

  /// Whether the puzzle's status is settled, so that only its count is unfinished.
  [[nodiscard]] bool has_status(std::size_t index) const {
    return answers_->outcomes[index].solutions >= solutions_for_status;
  }

  const Rules& rules_;
  const SolverOptions& options_;
  std::unique_ptr<LaneSearch> lanes_;
  std::optional<CoverSearch> cover_search_;
  std::optional<FallbackSearch> fallback_;  ///< Most runs never need it.
  Grid solution_ = Grid(rules_.cells());

  const Puzzles* puzzles_ = nullptr;
  std::uint64_t limit_ = 0;
  Answers* answers_ = nullptr;
  std::vector<Seconds> spent_;
  std::uint64_t guesses_left_ = 0;  ///< The same for every unfinished puzzle.
  std::vector<std::size_t> unfinished_;
};

}  // namespace

std::unique_ptr<BatchEngine> make_portfolio_engine(const Rules& rules, const SolverOptions& options) {
  return std::make_unique<PortfolioEngine>(rules, options);
}

}  // namespace dlx::sudoku
