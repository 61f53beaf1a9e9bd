// An order of the cells, digits and houses that depends only on the puzzle's structure, not on how it was
// written down. The length of a branching chain depends on which statement is followed first. So chains
// follow this order, and equivalent puzzles get the same rating.
//
// Colour refinement: the key of each cell, house and digit is hashed with the keys of those it touches, until
// all cells' keys differ. Cells whose keys stay equal are mapped to each other by a symmetry of the board, so
// any one of them may be put first.
#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

#include "core/random.hpp"
#include "rate/board.hpp"

namespace dlx::sudoku::rate {

class CanonicalOrder {
 public:
  void derive(const Board& board) {
    const Geometry& geometry = board.geometry();
    cells_.resize(geometry.cells());
    std::iota(cells_.begin(), cells_.end(), 0);
    cell_keys_.resize(geometry.cells());
    for (const Cell cell : cells_) cell_keys_[cell] = mix(count(board.digits(cell)) + 1);

    refine(board);
    for (std::size_t ties = cells_.size(); ties > 0;) {
      refine(board);
      const std::size_t before = std::exchange(ties, sort_cells());
      if (ties < before) continue;
      const auto key_of = [&](Cell cell) { return cell_keys_[cell]; };
      const Key tied = key_of(*std::ranges::adjacent_find(cells_, {}, key_of));
      // The first such cell in reading order, since the order in which a sort leaves ties is unspecified.
      ++*std::ranges::find(cell_keys_, tied);
    }
    refine(board);
    sort_digits_and_houses(geometry);
  }

  [[nodiscard]] std::span<const Cell> cells() const { return cells_; }
  [[nodiscard]] int digit(int rank) const { return first(digits_[rank]); }
  [[nodiscard]] Mask ranks_of(Mask digits) const {
    return where([&](int rank) { return (digits_[rank] & digits) != 0; });
  }

  /// The box comes first.
  [[nodiscard]] std::span<const int> houses_of(Cell cell) const { return houses_of_[cell]; }

 private:
  using Key = std::uint64_t;

  /// A cell touches its houses and its digit in the solution. Rows and columns are of one kind.
  void refine(const Board& board) {
    const Geometry& geometry = board.geometry();
    house_keys_.resize(geometry.houses());
    for (int house = 0; house < geometry.houses(); ++house) {
      Key sum = static_cast<Key>(std::max(geometry.kind(house), HouseKind::column));
      for (int place = 0; place < geometry.size(); ++place) sum += cell_keys_[geometry.cell_at(house, place)];
      house_keys_[house] = mix(sum);
    }
    digit_keys_.fill(0);
    for (const Cell cell : cells_) digit_keys_[board.solution_digit(cell)] += cell_keys_[cell];
    for (Key& key : digit_keys_) key = mix(key);

    for (int cell = 0; cell < geometry.cells(); ++cell) {
      Key sum = cell_keys_[cell] + digit_keys_[board.solution_digit(cell)];
      for (const HousePlace at : geometry.house_places(cell)) sum += house_keys_[at.house];
      cell_keys_[cell] = mix(sum);
    }
  }

  /// Returns how many cells have the key of the one before.
  std::size_t sort_cells() {
    std::ranges::sort(cells_, {}, [&](Cell cell) { return cell_keys_[cell]; });
    std::size_t ties = 0;
    for (std::size_t index = 1; index < cells_.size(); ++index) {
      ties += static_cast<std::size_t>(cell_keys_[cells_[index]] == cell_keys_[cells_[index - 1]]);
    }
    return ties;
  }

  void sort_digits_and_houses(const Geometry& geometry) {
    for (int digit = 0; digit < geometry.size(); ++digit) digits_[digit] = bit(digit);
    std::ranges::sort(std::span(digits_).first(geometry.size()), {},
                      [&](Mask digit) { return digit_keys_[first(digit)]; });

    std::vector<int> houses(geometry.houses());
    std::iota(houses.begin(), houses.end(), 0);
    std::ranges::sort(houses, {}, [&](int house) {
      return std::pair(geometry.kind(house) != HouseKind::box, house_keys_[house]);
    });
    houses_of_.resize(geometry.cells());
    for (std::vector<int>& list : houses_of_) list.clear();
    for (const int house : houses) {
      for (int place = 0; place < geometry.size(); ++place) {
        houses_of_[geometry.cell_at(house, place)].push_back(house);
      }
    }
  }

  std::vector<Key> cell_keys_;
  std::vector<Key> house_keys_;
  std::array<Key, max_size> digit_keys_{};

  std::vector<Cell> cells_;
  Masks digits_{};  ///< In order, each as a mask of one bit.
  std::vector<std::vector<int>> houses_of_;
};

}  // namespace dlx::sudoku::rate
