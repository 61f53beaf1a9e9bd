// Lists the slips that a partial repair could undo next.
#pragma once

#include <algorithm>
#include <bitset>
#include <dlx/sudoku/puzzle_view.hpp>
#include <dlx/sudoku/typo.hpp>
#include <functional>
#include <span>
#include <vector>

#include "variants/geometry.hpp"

namespace dlx::sudoku {

/// As a change's new digit, this means any but the old one. Solving the puzzle shows which.
inline constexpr Digit undecided = 255;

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
  void for_clashes(std::span<const Clash> clashes, const Visit& visit) {
    const bool exchanges = slips_.move || slips_.swap;
    const auto offer = [&](const std::vector<Change>& changes) {
      if (may_end_clashes(clashes, changes, exchanges ? 2 * slips_left_ : slips_left_)) visit(changes);
    };
    for (Cell cell = changes_.empty() ? 0 : changes_.back().cell + 1; cell != givens_.size(); ++cell) {
      if (slips_.digit && givens_[cell] != blank && !is_changed(cell)) offer(retype(cell, undecided));
      if (!exchanges) continue;
      for (const Cell neighbour : Neighbours(cell, size_)) {
        if (neighbour > cell && may_exchange(cell, neighbour)) offer(exchange(cell, neighbour));
      }
    }
  }

  /// With a key: exactly the clues that differ from it must change. The first one that is left leads.
  void for_key(GridView key, const Visit& visit) {
    const auto is_right = [&](Cell cell, Digit digit) { return digit == blank || digit == key[cell]; };
    std::vector<Cell> wrong;
    for (Cell cell = 0; cell != givens_.size(); ++cell) {
      if (!is_right(cell, givens_[cell]) && !is_changed(cell)) wrong.push_back(cell);
    }
    if (wrong.empty()) return;

    const auto offer = [&](const std::vector<Change>& changes, std::size_t fixed) {
      const std::size_t left = wrong.size() - fixed;
      if (left >= slips_left_ && left <= (slips_.swap ? 2 : 1) * slips_left_) visit(changes);
    };
    const Cell cell = wrong.front();
    if (slips_.digit) offer(retype(cell, key[cell]), 1);
    for (const Cell neighbour : Neighbours(cell, size_)) {
      const Digit other = givens_[neighbour];
      if (may_exchange(cell, neighbour) && is_right(neighbour, givens_[cell]) && is_right(cell, other)) {
        offer(exchange(cell, neighbour), other == blank ? 1 : 2);
      }
    }
  }

  /// For a puzzle that has too few clues: each clue of the key that could be added.
  void for_missing_clue(GridView key, const Visit& visit) {
    for (Cell cell = 0; cell != givens_.size(); ++cell) {
      if (givens_[cell] == blank) visit(retype(cell, key[cell]));
    }
  }

 private:
  /// Whether a repair that begins with `changes` could remove all the clashes with `changes_left` more
  /// changes, all at cells after the last changed one. It is exact if no changes are left; otherwise it may
  /// say yes wrongly.
  static bool may_end_clashes(std::span<const Clash> clashes, std::span<const Change> changes,
                              std::size_t changes_left) {
    if (clashes.empty()) return true;
    using Cells = std::bitset<Rules::max_size * Rules::max_size>;
    Cells changed;
    for (const Change& change : changes) changed.set(change.cell);
    const auto may_change = [&](Cell cell) { return cell > changes.back().cell; };

    // Clashes that have no open cell in common need a change each.
    Cells counted;
    for (const Clash& clash : clashes) {
      if (changed[clash.first] || changed[clash.second]) continue;
      if (!may_change(clash.second)) return false;
      if (counted[clash.first] || counted[clash.second]) continue;
      if (changes_left-- == 0) return false;
      counted.set(clash.first, may_change(clash.first));
      counted.set(clash.second);
    }
    return true;
  }

  [[nodiscard]] bool is_changed(Cell cell) const {
    return std::ranges::count(changes_, cell, &Change::cell) > 0;
  }

  /// A move exchanges a clue with a blank, and a swap with another clue. A cell with candidates is neither.
  [[nodiscard]] bool may_exchange(Cell cell, Cell neighbour) const {
    const auto is_of_either = [&](const Exclusion& lost) {
      return lost.cell == cell || lost.cell == neighbour;
    };
    const bool is_move = givens_[cell] == blank || givens_[neighbour] == blank;
    return givens_[cell] != givens_[neighbour] && (is_move ? slips_.move : slips_.swap) &&
           !is_changed(cell) && !is_changed(neighbour) && std::ranges::none_of(exclusions_, is_of_either);
  }

  const std::vector<Change>& retype(Cell cell, Digit digit) {
    offered_.assign(changes_.begin(), changes_.end());
    offered_.push_back({cell, givens_[cell], digit});
    return offered_;
  }

  const std::vector<Change>& exchange(Cell cell, Cell neighbour) {
    retype(neighbour, givens_[cell]);
    offered_.push_back({cell, givens_[cell], givens_[neighbour]});
    return offered_;
  }

  Slips slips_;
  int size_;
  GridView givens_;
  std::span<const Exclusion> exclusions_;
  std::span<const Change> changes_;
  std::size_t slips_left_;
  std::vector<Change> offered_;  ///< The changes so far, then those of the latest slip.
};

}  // namespace dlx::sudoku
