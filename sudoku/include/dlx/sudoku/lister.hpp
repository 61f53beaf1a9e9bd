// Lists every solution of a puzzle, in memory that does not grow with their number.
#pragma once

#include <dlx/sudoku/grid.hpp>
#include <dlx/sudoku/rules.hpp>
#include <dlx/sudoku/solver.hpp>
#include <functional>
#include <memory>

namespace dlx::sudoku {

/// Serves one thread at a time; make one for each.
class Lister {
 public:
  /// Returns whether to go on. The view lasts until it returns. It must not call this lister.
  using Visitor = std::function<bool(GridView)>;

  /// The exact-cover library does the listing, whichever engine the options name.
  explicit Lister(const Rules& rules = Rules(), const SolverOptions& options = {});
  Lister(Lister&&) noexcept;
  Lister& operator=(Lister&&) noexcept;
  ~Lister();

  /// Shows each solution of puzzle `index` to `visit` until it returns false. Throws dlx::Interrupted at a
  /// limit of the options, and std::invalid_argument if there is no such puzzle or it does not fit the rules.
  void for_each(const Puzzles& puzzles, std::size_t index, const Visitor& visit);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace dlx::sudoku
