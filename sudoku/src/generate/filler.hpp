// Random full grids, for puzzles to be dug from.
#pragma once

#include <dlx/sudoku/solver.hpp>
#include <optional>

#include "model.hpp"
#include "random.hpp"

namespace dlx::sudoku {

/// A grid depends on the rules and the random numbers alone, whichever engine the options name.
class Filler {
 public:
  /// `options` must outlive the filler.
  Filler(const Rules& rules, const SolverOptions& options);

  /// Returns false if time ran out or a stop was requested.
  /// Throws std::runtime_error if the rules allow no grid, or a fixed amount of work finds none.
  bool fill(Random& random, std::span<Digit> grid) const;

 private:
  bool fill_by_exact_cover(Random& random, std::span<Digit> grid) const;

  const SolverOptions* options_;
  std::optional<Model> model_;  ///< Classic grids need none.
};

}  // namespace dlx::sudoku
