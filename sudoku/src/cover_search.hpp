// Searches puzzles on their exact-cover model, through the library's public interface.
#pragma once

#include <cstdint>
#include <dlx/sudoku/solver.hpp>
#include <functional>
#include <optional>

#include "model.hpp"

namespace dlx::sudoku {

/// Its searches throw dlx::Interrupted on a timeout, a stop or too many guesses.
class CoverSearch {
 public:
  CoverSearch(const Rules& rules, const SolverOptions& options, std::optional<std::uint64_t> max_guesses = {})
      : model_(rules),
        solver_(model_.problem(), {options.search, options.timeout, options.stop, max_guesses}) {}

  [[nodiscard]] const Model& model() const { return model_; }

  /// Of the latest search.
  [[nodiscard]] std::uint64_t guesses() const { return solver_.statistics().guesses; }

  /// Shows each solution, as options of the model, to `visit` until it returns false.
  template <class Visitor>
  void for_each(PuzzleView puzzle, const Visitor& visit) {
    model_.pose(puzzle, part_);
    solver_.for_each(std::cref(visit), part_);
  }

  std::uint64_t count_up_to(std::uint64_t limit, PuzzleView puzzle) {
    model_.pose(puzzle, part_);
    return solver_.count_up_to(limit, part_);
  }

 private:
  Model model_;
  dlx::Solver solver_;
  Subproblem part_;
};

}  // namespace dlx::sudoku
