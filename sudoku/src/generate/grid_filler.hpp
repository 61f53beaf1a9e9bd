// Random full grids, for puzzles to be dug from.
#pragma once

#include <dlx/sudoku/solver.hpp>
#include <optional>

#include "core/random.hpp"
#include "generate/house_filler.hpp"
#include "solve/model.hpp"

namespace dlx::sudoku {

/// A grid depends on the rules and the random numbers alone, whichever engine the options name.
class GridFiller {
 public:
  /// `options` must outlive the filler.
  GridFiller(const Rules& rules, const SolverOptions& options);

  /// Returns false if time ran out or a stop was requested.
  /// Throws std::runtime_error if the rules allow no grid, or a fixed amount of work finds none.
  bool fill(Random& random, std::span<Digit> grid) const;

 private:
  bool fill_by_exact_cover(Random& random, std::span<Digit> grid) const;

  bool fill_cell_by_cell(Random& random, std::span<Digit> grid) const;

  const SolverOptions* options_;
  bool has_no_grid_;  ///< Known beforehand.
  bool has_constraints_;

  // Classic grids need neither.
  std::optional<HouseFiller> house_filler_;
  std::optional<Model> model_;
};

}  // namespace dlx::sudoku
