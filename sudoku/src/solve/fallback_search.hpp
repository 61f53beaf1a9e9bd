// The search for puzzles, up to 9x9, that the portfolio's fast search has not finished. It divides its
// guesses between two models: exact cover with the implied houses, and a TemplateModel. The second is slow to
// build, but refutes jigsaws that clause learning on the first takes long over.
#pragma once

#include <algorithm>
#include <cstdint>
#include <dlx/refutation.hpp>
#include <vector>

#include "core/deadline.hpp"
#include "core/implied_houses.hpp"
#include "solve/cover_search.hpp"
#include "solve/engine.hpp"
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
    puzzle_ = puzzle;
    limit_ = limit;
    first_solution_ = first_solution;
    result_ = {};

    const std::uint64_t guesses = limits.max_guesses.value();
    const Deadline deadline(limits);
    cover_search_.set_limits(deadline.limits(guesses - guesses / 4));
    record(cover_search_.solve(puzzle, limit, grid_));
    if (needs_more_guesses()) try_templates(deadline, guesses / 4);
    return result_;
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

  void try_templates(const Deadline& deadline, std::uint64_t guesses) {
    const auto model =
        TemplateModel::of(rules_, puzzle_, std::min(guesses * templates_per_guess, max_templates));
    if (!model) return;
    const Problem& templates = model->problem();
    if (result_.outcome.solutions == 0) {
      try_refutation(templates, deadline.limits(guesses / guesses_per_proof_guess));
    }
    if (!needs_more_guesses()) return;

    const std::uint64_t discount = std::clamp<std::uint64_t>(
        templates_in_full_guess / (templates.option_count() + 1), 1, max_guess_discount);
    dlx::Solver solver(templates);
    solver.set_limits(deadline.limits(guesses * discount));
    SearchResult result = solve_cover(solver, {}, *model, limit_, grid_);
    result.outcome.guesses /= discount;
    record(result);
  }

  /// For most puzzles that get this far, even the linear relaxation of the template model has no solution.
  /// Proving that takes far less work than the search.
  void try_refutation(const Problem& templates, const Limits& limits) {
    try {
      if (refute(templates, limits)) result_.interruption.reset();
    } catch (const Interrupted& interrupted) {
      result_.interruption = interrupted.cause();
    }
  }

  [[nodiscard]] bool needs_more_guesses() const {
    return result_.interruption == Interrupted::Cause::guesses;
  }

  void record(const SearchResult& result) {
    Outcome& outcome = result_.outcome;
    if (outcome.solutions == 0) std::ranges::copy(grid_, first_solution_.begin());
    outcome.solutions = std::clamp(result.outcome.solutions, outcome.solutions, limit_);
    outcome.guesses += result.outcome.guesses;
    result_.interruption = outcome.solutions == limit_ ? std::nullopt : result.interruption;
  }

  const Rules& rules_;
  CoverSearch cover_search_{Model(rules_, Search::automatic, implied_houses(rules_))};
  Grid grid_ = Grid(rules_.cells());  ///< The first solution that the latest method found.

  PuzzleView puzzle_;
  std::uint64_t limit_ = 0;
  std::span<Digit> first_solution_;
  SearchResult result_;
};

}  // namespace dlx::sudoku
