// An orbit is a set of cells that a symmetry maps to each other, so they are all clues or all blanks.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <dlx/sudoku/generator.hpp>
#include <vector>

namespace dlx::sudoku {

/// An orbit has 1, 2, 4 or 8 cells.
using Orbit = std::vector<Cell>;

/// Where the rotations and reflections that generate the symmetry take a cell.
inline std::array<int, 2> moves_of(int size, Symmetry symmetry, int cell) {
  const int row = cell / size;
  const int column = cell % size;
  const int last = size - 1;
  const int turned = column * size + last - row;
  const int mirrored = row * size + last - column;
  switch (symmetry) {
    case Symmetry::rotate180: return {cell, (last - row) * size + last - column};
    case Symmetry::rotate90: return {cell, turned};
    case Symmetry::mirror: return {cell, mirrored};
    case Symmetry::flip: return {cell, (last - row) * size + column};
    case Symmetry::diagonal: return {cell, column * size + row};
    case Symmetry::dihedral: return {turned, mirrored};
    default: return {cell, cell};
  }
}

/// Every cell is in exactly one orbit.
inline std::vector<Orbit> orbits_of(int size, Symmetry symmetry) {
  std::vector<Orbit> orbits;
  for (Cell cell = 0; cell != size * size; ++cell) {
    Orbit orbit{cell};
    for (std::size_t index = 0; index < orbit.size(); ++index) {
      for (const int moved : moves_of(size, symmetry, orbit[index])) {
        if (std::ranges::count(orbit, moved) == 0) orbit.push_back(moved);
      }
    }
    if (std::ranges::min(orbit) == cell) orbits.push_back(orbit);
  }
  return orbits;
}

/// Counts orbits by their size.
class OrbitCounts {
 public:
  void add(const Orbit& orbit) { ++counts_[std::countr_zero(orbit.size())]; }
  void remove(const Orbit& orbit) { --counts_[std::countr_zero(orbit.size())]; }

  [[nodiscard]] int cells() const { return counts_[0] + 2 * counts_[1] + 4 * counts_[2] + 8 * counts_[3]; }

  /// Whether some of the orbits have exactly `total` cells between them. Each size divides the next, so a
  /// greedy choice is exact.
  [[nodiscard]] bool can_total(int total) const {
    for (int power = 3; power >= 0; --power) total -= std::min(counts_[power], total >> power) << power;
    return total == 0;
  }

 private:
  std::array<int, 4> counts_{};  ///< Of the orbits with 1, 2, 4 and 8 cells.
};

}  // namespace dlx::sudoku
