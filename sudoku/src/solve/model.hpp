// Sudoku as exact cover. An option puts one digit in one cell. There is an item for each cell, which needs
// one digit, and then one for each digit of each house, which needs one cell. Any other items and
// options come after these, and stand for constraints.
#pragma once

#include <dlx/problem.hpp>
#include <dlx/solver.hpp>
#include <dlx/sudoku/puzzle_view.hpp>
#include <dlx/sudoku/rules.hpp>

namespace dlx::sudoku {

struct Primitives;

/// The model of the empty grid, which serves every puzzle: givens are forced options.
class Model {
 public:
  /// A model that suits `search`. Only `automatic` and `masks` follow sums directly; for any other search
  /// they are written out as options. `more_houses` are treated like those of the rules.
  explicit Model(const Rules& rules, Search search = Search::automatic,
                 std::span<const std::vector<Cell>> more_houses = {});

  /// The houses of the primitives' rules, with only these primitives for constraints.
  explicit Model(const Primitives& primitives);

  /// What a solver of the problem must be given.
  [[nodiscard]] dlx::SolverOptions solver_options() const { return {.search = search_, .sums = sums_}; }

  [[nodiscard]] const Problem& problem() const { return problem_; }

  /// Overwrites `part` with the options that `puzzle` forces and excludes.
  void make_subproblem(PuzzleView puzzle, Subproblem& part) const;

  static constexpr std::uint64_t grids_per_solution() { return 1; }

  void write_grid(SolutionView solution, std::span<Digit> grid) const;

 private:
  [[nodiscard]] Option option_of(std::size_t cell, Digit digit) const { return cell * size_ + digit - 1; }

  Option size_;
  Search search_;
  std::vector<Sum> sums_;
  Problem problem_;
};

}  // namespace dlx::sudoku
