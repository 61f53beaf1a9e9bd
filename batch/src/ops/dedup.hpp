// `dedup`: when two records are the same puzzle.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <dlx/sudoku/puzzle_view.hpp>
#include <dlx/sudoku/rules.hpp>
#include <dlx/sudoku/solver.hpp>
#include <dlx/sudoku/symmetry.hpp>
#include <map>
#include <optional>
#include <vector>

#include "ops/rules.hpp"
#include "ops/status.hpp"

namespace dlx::batch::ops {

/// A whole grid, with each row as a number of up to nine decimal digits. That leaves two spare bits in each
/// row; those of the first two rows hold the shape of the boxes.
using PackedGrid = std::array<std::uint32_t, 9>;

inline PackedGrid pack(sudoku::GridView grid, sudoku::BoxShape box) {
  const int size = box.rows * box.columns;
  PackedGrid packed{};
  for (int row = 0; row < size; ++row) {
    for (const sudoku::Digit digit : grid.subspan(size * row, size)) packed[row] = 10 * packed[row] + digit;
  }
  packed[0] |= static_cast<std::uint32_t>(box.rows) << 30;
  packed[1] |= static_cast<std::uint32_t>(box.columns) << 30;
  return packed;
}

/// An exact set of canonical forms, at about 50 bytes each.
class CanonicalSet {
 public:
  [[nodiscard]] std::size_t size() const { return grids_.size(); }

  /// Forms are numbered from 0 in the order of their first insertion. Returns this one's number.
  std::size_t insert(const PackedGrid& canonical) {
    if (grids_.size() >= slots_.size() / 4 * 3) grow();
    const std::uint64_t hash = hash_of(canonical);
    std::uint64_t& slot = slot_for(canonical, hash);
    if (slot == 0) {
      grids_.push_back(canonical);
      slot = slot_of(grids_.size() - 1, hash);
    }
    return number_in(slot);
  }

 private:
  static constexpr std::uint64_t number_bits = (std::uint64_t{1} << 40) - 1;

  static std::uint64_t hash_of(const PackedGrid& canonical) {
    std::uint64_t hash = 0;
    for (const std::uint32_t row : canonical) {
      hash = (hash ^ row) * 0x9E3779B97F4A7C15;
      hash ^= hash >> 32;
    }
    return hash;
  }

  static constexpr std::uint64_t slot_of(std::size_t number, std::uint64_t hash) {
    return (hash & ~number_bits) | (number + 1);
  }

  static constexpr std::size_t number_in(std::uint64_t slot) { return (slot & number_bits) - 1; }

  /// The slot that refers to `canonical`, or else the empty one where it belongs.
  std::uint64_t& slot_for(const PackedGrid& canonical, std::uint64_t hash) {
    for (std::uint64_t probe = hash;; ++probe) {
      std::uint64_t& slot = slots_[probe & (slots_.size() - 1)];
      if (slot == 0 || ((slot ^ hash) <= number_bits && grids_[number_in(slot)] == canonical)) return slot;
    }
  }

  void grow() {
    slots_.assign(2 * slots_.size(), 0);
    std::size_t number = 0;
    for (const PackedGrid& canonical : grids_) {
      const std::uint64_t hash = hash_of(canonical);
      slot_for(canonical, hash) = slot_of(number++, hash);
    }
  }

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
  explicit PuzzleIdentifier(const sudoku::Rules& rules) : box_(box_for_symmetry(rules)), solver_(rules) {}

  /// `solutions` is empty, or has a grid for each puzzle, with blanks where none is stored.
  std::vector<Identity> identify(const sudoku::Puzzles& puzzles, const sudoku::Grids& solutions) {
    std::vector<Identity> identities(puzzles.givens.size());
    if (!solutions.empty()) solver_.solve(puzzles, answers_);
    for (std::size_t index = 0; index < identities.size(); ++index) {
      identities[index].canonical = pack(canonical_form(puzzles.givens[index], box_), box_);
      if (solutions.empty() || answers_.outcomes[index].status == sudoku::Status::unique) continue;
      const sudoku::GridView solution = solutions[index];
      if (!puzzle_at(puzzles, index).allows(solution)) continue;
      // Full grids of 4x4 and 6x6 have only 2 and 49 forms, too few to tell puzzles apart.
      identities[index].solution =
          solver_.rules().classic() ? pack(sudoku::canonical_form(solution), box_) : pack(solution, box_);
    }
    return identities;
  }

 private:
  sudoku::BoxShape box_;
  sudoku::Solver solver_;
  sudoku::Answers answers_;
};

class Deduplicator {
 public:
  /// Adds a puzzle of the other set (--against). All these calls must come before the first `add`.
  void exclude(const Identity& puzzle) {
    insert(puzzle, Status::shared);
    excluded_count_ = grids_.size();
  }

  /// `kept`, `duplicate`, or `shared` with the other set.
  Status add(const Identity& puzzle) { return insert(puzzle, Status::duplicate); }

 private:
  /// Returns this record's status. A later record with the same puzzle will get the status `repeat`.
  Status insert(const Identity& puzzle, Status repeat) {
    const std::size_t number = grids_.insert(puzzle.canonical);
    const bool is_new = number == needs_solution_.size();
    if (is_new) needs_solution_.push_back(puzzle.solution.has_value());
    if (puzzle.solution && needs_solution_[number]) {
      const auto [entry, is_first] = solutions_.try_emplace({number, *puzzle.solution}, repeat);
      return is_first ? Status::kept : entry->second;
    }
    return is_new ? Status::kept : number < excluded_count_ ? Status::shared : Status::duplicate;
  }

  CanonicalSet grids_;
  std::size_t excluded_count_ = 0;  ///< Forms numbered below this are from the other set.
  /// For each canonical form: whether its first record had a solution in its identity.
  std::vector<bool> needs_solution_;
  /// The status of a repeat, for each canonical form and solution.
  std::map<std::pair<std::size_t, PackedGrid>, Status> solutions_;
};

}  // namespace dlx::batch::ops
