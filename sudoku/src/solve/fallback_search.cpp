#include "solve/fallback_search.hpp"

#include <algorithm>
#include <dlx/refutation.hpp>
#include <vector>

#include "core/implied_houses.hpp"
#include "solve/tally.hpp"
#include "solve/template_model.hpp"

namespace dlx::sudoku {
namespace {

/// Listing a pattern costs less than a guess does.
constexpr std::uint64_t patterns_per_guess = 32;

/// A guess among this many patterns takes about as long as one of the other methods'. Among fewer it is
/// quicker, and several count as one.
constexpr std::uint64_t patterns_in_full_guess = 48'000;
constexpr std::uint64_t most_guesses_as_one = 16;

/// A proof that is found at all is nearly always found at once.
constexpr std::uint64_t guesses_per_proof_guess = 4;

/// This bounds the memory. No digit of a 9x9 grid with boxes has more than 46,656.
constexpr std::uint64_t most_patterns = 200'000;

}  // namespace

DeepSearch::DeepSearch(const Rules& rules) : DeepSearch(rules, implied_houses(rules)) {}

DeepSearch::DeepSearch(const Rules& rules, std::span<const std::vector<Cell>> implied)
    : rules_(rules),
      search_(Model(rules, implied), Search::automatic),
      unnamed_(rules, implied),
      grid_(rules.cells()) {}

Attempt DeepSearch::attempt(PuzzleView puzzle, std::uint64_t limit, const Limits& limits,
                            std::span<Digit> first_solution) {
  puzzle_ = puzzle;
  free_ = free_digits(rules_, puzzle);
  limit_ = limit;
  limits_ = limits;
  start_ = std::chrono::steady_clock::now();
  first_solution_ = first_solution;
  result_ = {};

  const std::uint64_t guesses = limits.max_guesses.value();
  try_cells(guesses - guesses / 3 * 2);
  // Crooked regions leave about a seventh as many as boxes.
  const bool has_few_patterns = !rules_.box() && !rules_.has(Variant::latin);
  if (is_open() && has_few_patterns) try_patterns(guesses / 3);
  if (is_open() && result_.outcome.solutions < Tally::telling_solutions) try_unnamed(guesses / 3);
  if (is_open() && !has_few_patterns) try_patterns(guesses / 3);
  return result_;
}

void DeepSearch::try_cells(std::uint64_t guesses) {
  search_.set_limits(limits_with(guesses));
  record(search_.attempt(puzzle_, limit_, grid_));
}

void DeepSearch::try_unnamed(std::uint64_t guesses) {
  record(unnamed_.attempt(puzzle_, free_, limit_, limits_with(guesses), grid_));
}

void DeepSearch::try_patterns(std::uint64_t guesses) {
  const auto model =
      PatternModel::of(rules_, puzzle_, free_, std::min(guesses * patterns_per_guess, most_patterns));
  if (!model) return;
  const Problem& patterns = model->problem();
  if (result_.outcome.solutions == 0) try_proof(patterns, guesses / guesses_per_proof_guess);
  if (!is_open()) return;

  const std::uint64_t as_one = std::clamp<std::uint64_t>(
      patterns_in_full_guess / (patterns.option_count() + 1), 1, most_guesses_as_one);
  dlx::Solver solver(patterns);
  solver.set_limits(limits_with(guesses * as_one));
  Attempt attempt = attempt_cover(solver, {}, *model, limit_, grid_);
  attempt.outcome.guesses /= as_one;
  record(attempt);
}

/// Most puzzles that get this far cannot be covered even by fractions of patterns. The search would find that
/// out too, but only after many times the work.
void DeepSearch::try_proof(const Problem& patterns, std::uint64_t guesses) {
  try {
    if (refute(patterns, limits_with(guesses))) result_.interruption.reset();
  } catch (const Interrupted& interrupted) {
    result_.interruption = interrupted.cause();
  }
}

Limits DeepSearch::limits_with(std::uint64_t guesses) const {
  Limits limits{limits_.timeout, limits_.stop, guesses};
  if (limits.timeout) *limits.timeout -= std::chrono::steady_clock::now() - start_;
  return limits;
}

void DeepSearch::record(const Attempt& attempt) {
  Outcome& outcome = result_.outcome;
  if (outcome.solutions == 0) std::ranges::copy(grid_, first_solution_.begin());
  outcome.solutions = std::clamp(attempt.outcome.solutions, outcome.solutions, limit_);
  outcome.guesses += attempt.outcome.guesses;
  result_.interruption = outcome.solutions == limit_ ? std::nullopt : attempt.interruption;
}

}  // namespace dlx::sudoku
