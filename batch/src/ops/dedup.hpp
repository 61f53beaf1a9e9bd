// `dedup`: when two records are the same puzzle.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <dlx/sudoku/rules.hpp>
#include <dlx/sudoku/solver.hpp>
#include <map>
#include <optional>
#include <vector>

#include "ops/status.hpp"

namespace dlx::batch::ops {

/// A whole grid, with each row as a number of up to nine decimal digits. That leaves two spare bits in each
/// row; those of the first two rows hold the shape of the boxes.
using PackedGrid = std::array<std::uint32_t, 9>;

/// An exact set of canonical forms, at about 50 bytes each.
class CanonicalSet {
 public:
  [[nodiscard]] std::size_t size() const { return grids_.size(); }

  /// Forms are numbered from 0 in the order of their first insertion. Returns this one's number.
  std::size_t insert(const PackedGrid& canonical);

 private:
  /// The slot that refers to `canonical`, or else the empty one where it belongs.
  std::uint64_t& slot_for(const PackedGrid& canonical, std::uint64_t hash);
  void grow();

  std::deque<PackedGrid> grids_;  ///< Unlike a vector, it never holds two copies as it grows.

  /// Open addressing. A slot is 0, or holds the high bits of a form's hash and its number plus one. The hash
  /// bits only save comparisons: forms are equal only if all their digits are.
  std::vector<std::uint64_t> slots_ = std::vector<std::uint64_t>(1024);
};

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
