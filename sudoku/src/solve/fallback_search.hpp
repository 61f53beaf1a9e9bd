// The search for puzzles, up to 9x9, that the portfolio's fast search has not finished. It divides its
// guesses between two models: exact cover with the implied houses, and a TemplateModel. The second is slow to
// build, but refutes jigsaws that clause learning on the first takes long over.
#pragma once

#include <algorithm>
#include <cstdint>
#include <dlx/refutation.hpp>

#include "core/deadline.hpp"
#include "core/implied_houses.hpp"
#include "solve/cover_search.hpp"
#include "solve/template_model.hpp"

namespace dlx::sudoku {

class FallbackSearch {
 public:
  /// The rules must have only houses, and outlive the search.
  explicit FallbackSearch(const Rules& rules) : rules_(rules) {}

  /// Like `CoverSearch::solve`. The limits must have `max_guesses`. The first solution does not depend on
  /// `limit`.
  SearchResult solve(PuzzleView puzzle, std::uint64_t limit, const Limits& limits,
                     std::span<Digit> first_solution) {
    SearchResult total;
    const auto needs_more_guesses = [&] { return total.interruption == Interrupted::Cause::guesses; };
    const auto record = [&](const SearchResult& result, std::uint64_t discount) {
      Outcome& outcome = total.outcome;
      if (outcome.solutions == 0) std::ranges::copy(grid_, first_solution.begin());
      outcome.solutions = std::clamp(result.outcome.solutions, outcome.solutions, limit);
      outcome.guesses += result.outcome.guesses / discount;
      total.interruption = outcome.solutions == limit ? std::nullopt : result.interruption;
    };

    const std::uint64_t guesses = limits.max_guesses.value();
    const std::uint64_t template_guesses = guesses / 4;
    const Deadline deadline(limits);
    record(cover_search_.solve(puzzle, limit, deadline.limits(guesses - template_guesses), grid_), 1);
    if (!needs_more_guesses()) return total;

    const auto model =
        TemplateModel::of(rules_, puzzle, std::min(template_guesses * templates_per_guess, max_templates));
    if (!model) return total;
    const Problem& templates = model->problem();
    // For most puzzles that get this far, even the linear relaxation of the template model has no solution.
    // Proving that takes far less work than the search.
    try {
      const Limits proof_limits = deadline.limits(template_guesses / guesses_per_proof_guess);
      if (total.outcome.solutions == 0 && refute(templates, proof_limits)) total.interruption.reset();
    } catch (const Interrupted& interrupted) {
      total.interruption = interrupted.cause();
    }
    if (!needs_more_guesses()) return total;

    const std::uint64_t discount = std::clamp<std::uint64_t>(
        templates_in_full_guess / (templates.option_count() + 1), 1, max_guess_discount);
    dlx::Solver solver(templates);
    record(solve_cover(solver, {}, *model, limit, deadline.limits(template_guesses * discount), grid_),
           discount);
    return total;
  }

 private:
  /// Listing a template costs less than a guess does.
  static constexpr std::uint64_t templates_per_guess = 32;

  /// A guess among this many templates takes about as long as a guess of the other model. Among fewer it is
  /// quicker, so several count as one against the budget.
  static constexpr std::uint64_t templates_in_full_guess = 48'000;
  static constexpr std::uint64_t max_guess_discount = 16;

  /// A refutation that is found at all is nearly always found at once, so it gets a small share.
  static constexpr std::uint64_t guesses_per_proof_guess = 4;

  /// This bounds the memory. No digit of a 9x9 grid with boxes has more than 46,656 templates.
  static constexpr std::uint64_t max_templates = 200'000;

  const Rules& rules_;
  CoverSearch cover_search_{Model(rules_, Search::automatic, implied_houses(rules_))};
  Grid grid_ = Grid(rules_.cells());  ///< The first solution that the latest method found.
};

}  // namespace dlx::sudoku
