#include "generate/orbits.hpp"

#include <algorithm>

namespace dlx::sudoku {
namespace {

/// Where the rotations and reflections that generate the symmetry take a cell.
std::array<int, 2> moves_of(int size, Symmetry symmetry, int cell) {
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

}  // namespace

Orbit::Orbit(int size, Symmetry symmetry, Cell cell) : cells_{cell} {
  for (std::size_t index = 0; index < size_; ++index) {
    for (const int moved : moves_of(size, symmetry, cells_[index])) {
      if (std::ranges::count(cells(), moved) == 0) cells_.at(size_++) = moved;
    }
  }
}

std::vector<Orbit> orbits_of(int size, Symmetry symmetry) {
  std::vector<Orbit> orbits;
  for (int cell = 0; cell < size * size; ++cell) {
    const Orbit orbit(size, symmetry, cell);
    if (std::ranges::min(orbit.cells()) == cell) orbits.push_back(orbit);
  }
  return orbits;
}

}  // namespace dlx::sudoku
