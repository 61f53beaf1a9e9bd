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
  PackedGrid canonical;

  /// Set if the clues alone do not decide the solution. Then some unread rule does, as in a killer Sudoku, so
  /// records with the same clues and different stored solutions are different puzzles.
  std::optional<PackedGrid> solution{};
};

/// Serves one thread at a time.
class PuzzleIdentifier {
 public:
  /// Throws std::invalid_argument for rules that have no canonical forms.
  explicit PuzzleIdentifier(const sudoku::Rules& rules);

  /// `solutions` is empty, or has a grid for each puzzle, with blanks where none is stored.
  std::vector<Identity> identify(const sudoku::Puzzles& puzzles, const sudoku::Grids& solutions);

 private:
  sudoku::BoxShape box_;
  sudoku::Solver solver_;
  sudoku::Answers answers_;
};

class Deduplicator {
 public:
  /// Adds a puzzle of the other set (--against). All these calls must come before the first `add`.
  void exclude(const Identity& puzzle);

  /// `kept`, `duplicate`, or `shared` with the other set.
  Status add(const Identity& puzzle);

 private:
  /// Returns this record's status. A later record with the same puzzle will get the status `repeat`.
  Status insert(const Identity& puzzle, Status repeat);

  CanonicalSet grids_;
  std::size_t excluded_count_ = 0;  ///< Forms numbered below this are from the other set.
  /// For each canonical form: whether its first record had a solution in its identity.
  std::vector<bool> needs_solution_;
  /// The status of a repeat, for each canonical form and solution.
  std::map<std::pair<std::size_t, PackedGrid>, Status> solutions_;
};

}  // namespace dlx::batch::ops
