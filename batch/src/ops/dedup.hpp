// `dedup`: when two records are the same puzzle.
#pragma once

#include <dlx/sudoku/solver.hpp>
#include <map>
#include <optional>
#include <vector>

#include "ops/canonical_set.hpp"
#include "ops/status.hpp"

namespace dlx::batch::ops {

struct Identity {
  PackedGrid form;

  /// Where the clues alone do not decide the solution, some other rule does, as in a killer. Records with
  /// the same clues and different stored solutions are then different puzzles.
  std::optional<PackedGrid> solution{};
};

/// Serves one thread at a time.
class Identifier {
 public:
  /// Throws std::invalid_argument for rules that have no canonical forms.
  explicit Identifier(const sudoku::Rules& rules);

  /// `solutions` is empty, or has a grid for each puzzle, with blanks where none is stored.
  std::vector<Identity> identify(const sudoku::Puzzles& puzzles, const sudoku::Grids& solutions);

 private:
  sudoku::BoxShape box_;
  sudoku::Solver solver_;
  sudoku::Answers answers_;
};

class Deduplicator {
 public:
  /// Notes a puzzle of the other set. These come first.
  void exclude(const Identity& puzzle);

  /// `kept`, `duplicate`, or `shared` with the other set.
  Status add(const Identity& puzzle);

 private:
  /// The status, where a later record like this one is to get `repeat`.
  Status note(const Identity& puzzle, Status repeat);

  FormSet forms_;
  std::size_t other_forms_ = 0;       ///< The first so many are of the other set.
  std::vector<bool> needs_solution_;  ///< By form: whether its first record had a solution in its identity.
  std::map<std::pair<std::size_t, PackedGrid>, Status> solutions_;  ///< By form and solution: for a repeat.
};

}  // namespace dlx::batch::ops
