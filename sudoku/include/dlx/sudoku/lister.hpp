// Lists every solution of a puzzle, in memory that does not grow with their number.
#pragma once

#include <dlx/sudoku/grid.hpp>
#include <dlx/sudoku/rules.hpp>
#include <dlx/sudoku/solver.hpp>
#include <functional>
#include <memory>

namespace dlx::sudoku {

/// Only one thread may use it at a time; make one for each thread.
class Lister {
 public:
  /// Returns whether to go on. The grid is valid only during the call. The visitor must not call this lister.
  using Visitor = std::function<bool(GridView)>;

  /// The exact-cover library does the listing, whichever engine the options name.
  explicit Lister(const Rules& rules = Rules(), const SolverOptions& options = {});
  Lister(Lister&&) noexcept;
  Lister& operator=(Lister&&) noexcept;
  ~Lister();

  /// Passes each solution of puzzle `index` to `visit` until it returns false. Throws dlx::Interrupted when a
  /// limit in the options is reached, and std::invalid_argument if there is no such puzzle or it does not fit
  /// the rules.
  void for_each(const Puzzles& puzzles, std::size_t index, const Visitor& visit);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace dlx::sudoku
