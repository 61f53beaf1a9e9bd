// Equivalent grids, for sizes 4x4, 6x6 and 9x9. Two grids are equivalent if one can be turned into the other
// by relabelling the digits; by reordering the bands, the stacks, the rows of a band or the columns of a
// stack; and by transposing. A 6x6 is never transposed, since its boxes are not square.
//
// These functions take any digits and blanks that fill a grid with such boxes, whether or not they clash, and
// throw std::invalid_argument for anything else. Any number of threads may call them.
#pragma once

#include <cstdint>
#include <dlx/sudoku/grid.hpp>
#include <dlx/sudoku/rules.hpp>

namespace dlx::sudoku {

/// Whether these functions support grids with such boxes.
constexpr bool has_forms(BoxShape box) {
  return (box.rows == 2 || box.rows == 3) && (box.columns == 2 || box.columns == 3);
}

/// The equivalent grid that is least in reading order, with a blank before 1: its minlex form. Two grids have
/// the same canonical form exactly when they are equivalent. It is the same in every release, so it may be
/// stored.
[[nodiscard]] Grid canonical_form(GridView grid, BoxShape box = {3, 3});

/// A uniformly random equivalent grid. The same seed and number apply the same transformation to every grid,
/// so a transformed solution solves the transformed puzzle.
[[nodiscard]] Grid random_image(GridView grid, std::uint64_t seed, std::uint64_t number = 0,
                                BoxShape box = {3, 3});

}  // namespace dlx::sudoku
