// Lists the slips that a partial repair could undo next.
#pragma once

#include <array>
#include <dlx/sudoku/puzzle_view.hpp>
#include <dlx/sudoku/typo.hpp>
#include <functional>
#include <span>
#include <vector>

namespace dlx::sudoku {

/// As a change's new digit, this means any but the old one. Solving the puzzle shows which.
inline constexpr Digit undecided = 255;

/// The cells next to one, across and down.
class Neighbours {
 public:
  Neighbours(Cell cell, int size) {
    if (cell >= size) cells_[count_++] = cell - size;
    if (cell % size > 0) cells_[count_++] = cell - 1;
    if (cell % size < size - 1) cells_[count_++] = cell + 1;
    if (cell < size * (size - 1)) cells_[count_++] = cell + size;
  }

  [[nodiscard]] const Cell* begin() const { return cells_.data(); }
  [[nodiscard]] const Cell* end() const { return cells_.data() + count_; }

 private:
  std::array<Cell, 4> cells_{};
  int count_ = 0;
};

/// Each method calls `visit` with the changes so far plus those of one more slip. A slip has a leading cell,
/// whose change comes last. Slips are picked in the order of those cells, so no set is listed twice.
class NextSlips {
 public:
  using Visit = std::function<void(const std::vector<Change>&)>;

  /// After the next slip, the repair must undo `slips_left` more.
  NextSlips(Slips slips, int size, PuzzleView puzzle, std::span<const Change> changes, std::size_t slips_left)
      : slips_(slips),
        size_(size),
        givens_(puzzle.givens),
        exclusions_(puzzle.exclusions),
        changes_(changes),
        slips_left_(slips_left) {}

  /// Without a key: the slips that could still remove all clashes. The earlier cell of a slip leads.
  void for_clashes(std::span<const Clash> clashes, const Visit& visit) const;

  /// With a key: exactly the clues that differ from it must change. The first one that is left leads.
  void for_key(GridView key, const Visit& visit) const;

  /// For a puzzle that has too few clues: each clue of the key that could be added.
  void for_missing_clue(GridView key, const Visit& visit) const;

 private:
  [[nodiscard]] bool is_changed(Cell cell) const;
  [[nodiscard]] bool may_exchange(Cell cell, Cell neighbour) const;
  void retype(Cell cell, Digit digit, std::vector<Change>& changes) const;
  void exchange(Cell cell, Cell neighbour, std::vector<Change>& changes) const;

  Slips slips_;
  int size_;
  GridView givens_;
  std::span<const Exclusion> exclusions_;
  std::span<const Change> changes_;
  std::size_t slips_left_;
};

}  // namespace dlx::sudoku
