// Helpers for the rules: which cells are next to which, and simple tests of their digits.
#pragma once

#include <algorithm>
#include <array>
#include <cstdlib>
#include <initializer_list>
#include <optional>
#include <string>
#include <utility>

#include "variants/primitives.hpp"

namespace dlx::sudoku {

using CellPair = std::pair<Cell, Cell>;

struct Offset {
  int down;
  int across;
};

/// As square as possible, and wider than tall. Nothing for a prime size.
inline std::optional<BoxShape> usual_box(int size) {
  std::optional<BoxShape> box;
  for (int rows = 2; rows * rows <= size; ++rows) {
    if (size % rows == 0) box = {rows, size / rows};
  }
  return box;
}

/// The number of a cell's usual box, or for a prime size, of its row.
inline int usual_region(int cell, int size) {
  const BoxShape box = usual_box(size).value_or(BoxShape{1, size});
  return cell / size / box.rows * box.rows + cell % size / box.columns;
}

/// Such as r1c2.
inline std::string cell_name(int cell, int size) {
  return 'r' + std::to_string(cell / size + 1) + 'c' + std::to_string(cell % size + 1);
}

/// The box or jigsaw region that a cell is in, or null if the grid has neither.
inline const CellList* region_of(Cell cell, const Rules& rules) {
  return rules.has(Variant::latin) ? nullptr : &rules.houses()[rules.houses_of(cell)[2]];
}

/// Every two cells of the grid that are one of these steps apart.
inline std::vector<CellPair> pairs_apart(int size, std::initializer_list<Offset> steps) {
  std::vector<CellPair> pairs;
  for (int cell = 0; cell < size * size; ++cell) {
    for (const auto [down, across] : steps) {
      const int row = cell / size + down;
      const int column = cell % size + across;
      if (row < size && column >= 0 && column < size) pairs.emplace_back(cell, row * size + column);
    }
  }
  return pairs;
}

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

/// Every two cells that share a side, in reading order.
inline std::vector<CellPair> neighbours(int size) { return pairs_apart(size, {{0, 1}, {1, 0}}); }

inline bool share_a_side(int one, int other, int size) {
  return std::abs(one / size - other / size) + std::abs(one % size - other % size) == 1;
}

inline bool touches(const CellList& cells, Cell cell, int size) {
  return std::ranges::any_of(cells, [&](Cell own) { return share_a_side(own, cell, size); });
}

/// From a cell to the edge of the grid.
inline CellList ray(int row, int column, Offset step, int size) {
  CellList cells;
  for (; std::min(row, column) >= 0 && std::max(row, column) < size;
       row += step.down, column += step.across) {
    cells.push_back(row * size + column);
  }
  return cells;
}

/// The row or column that a clue beside the grid looks along. Empty if the place is not beside one.
inline CellList line_from(int row, int column, int size) {
  const Offset step{(row == -1) - (row == size), (column == -1) - (column == size)};
  const bool is_beside = (step.down == 0) != (step.across == 0);
  return is_beside ? ray(row + step.down, column + step.across, step, size) : CellList();
}

inline int sum_of(std::span<const Cell> cells, GridView grid) {
  int sum = 0;
  for (const Cell cell : cells) sum += grid[cell];
  return sum;
}

/// A cell that is listed twice does not repeat its own digit.
inline bool digits_differ(const CellList& cells, GridView grid) {
  DigitSet seen = 0;
  for (const Cell cell : without_repeats(cells)) {
    if ((seen & only(grid[cell])) != 0) return false;
    seen |= only(grid[cell]);
  }
  return true;
}

template <class Fits>
bool all_fit(const std::vector<CellPair>& pairs, GridView grid, Fits fits) {
  return std::ranges::all_of(pairs, [&](CellPair pair) { return fits(grid[pair.first], grid[pair.second]); });
}

}  // namespace dlx::sudoku
