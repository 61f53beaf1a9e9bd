// Solves puzzles on their exact-cover model, through the public interface of dlx::dlx.
#pragma once

#include <algorithm>
#include <cstdint>
#include <dlx/sudoku/solver.hpp>
#include <functional>
#include <optional>
#include <utility>

#include "solve/engine.hpp"
#include "solve/model.hpp"

namespace dlx::sudoku {

inline Limits limits_of(const SolverOptions& options) {
  return {options.timeout, options.stop, options.max_guesses};
}

/// The result of a search that may have been cut short. The outcome has solutions and guesses, but no status.
struct SearchResult {
  Outcome outcome;
  std::optional<Interrupted::Cause> interruption;
};

/// Looks for up to `limit` grids with a solver of `model`, which is a Model or a TemplateModel.
template <class AnyModel>
SearchResult solve_cover(dlx::Solver& solver, const Subproblem& part, const AnyModel& model,
                         std::uint64_t limit, const Limits& limits, std::span<Digit> first_solution) {
  solver.set_limits(limits);
  SearchResult result;
  std::uint64_t& grids = result.outcome.solutions;
  const auto take_solution = [&](SolutionView solution) {
    if (grids == 0) model.write_grid(solution, first_solution);
    grids += std::min(model.grids_per_solution(), limit - grids);
    return grids < limit;
  };
  try {
    solver.for_each(std::cref(take_solution), part);
  } catch (const Interrupted& interrupted) {
    result.interruption = interrupted.cause();
  }
  result.outcome.guesses = solver.statistics().guesses;
  return result;
}

class CoverSearch {
 public:
  explicit CoverSearch(Model model) : model_(std::move(model)) {}

  /// Looks for up to `limit` solutions. It reports an interruption in its result, and does not throw.
  SearchResult solve(PuzzleView puzzle, std::uint64_t limit, const Limits& limits,
                     std::span<Digit> first_solution) {
    model_.make_subproblem(puzzle, part_);
    return solve_cover(solver_, part_, model_, limit, limits, first_solution);
  }

  /// Passes each solution to `visit` until it returns false. Throws dlx::Interrupted.
  template <class Visitor>
  void for_each(PuzzleView puzzle, const Limits& limits, const Visitor& visit) {
    solver_.set_limits(limits);
    model_.make_subproblem(puzzle, part_);
    Grid grid(puzzle.givens.size());
    const auto take_solution = [&](SolutionView solution) {
      model_.write_grid(solution, grid);
      return visit(GridView(grid));
    };
    solver_.for_each(std::cref(take_solution), part_);
  }

 private:
  Model model_;
  dlx::Solver solver_{model_.problem(), model_.solver_options()};
  Subproblem part_;
};

/// A plain exact-cover search, which serves any rules. The options must outlive it.
class DlxEngine final : public SerialEngine {
 public:
  DlxEngine(const Rules& rules, const SolverOptions& options)
      : options_(options), search_(Model(rules, options.search)) {}

 private:
  Outcome search_one(PuzzleView puzzle, std::uint64_t limit, std::span<Digit> first_solution) override {
    auto [outcome, interruption] = search_.solve(puzzle, limit, limits_of(options_), first_solution);
    if (interruption) outcome.status = Status::timeout;
    return outcome;
  }

  const SolverOptions& options_;
  CoverSearch search_;
};

}  // namespace dlx::sudoku
