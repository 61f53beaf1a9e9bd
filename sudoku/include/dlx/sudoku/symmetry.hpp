// Grids of 4x4, 6x6 and 9x9 up to symmetry. A grid's images are what relabelling the digits, reordering the
// bands, the stacks, the rows of a band and the columns of a stack, and transposing can make of it. A 6x6 is
// never transposed, since its boxes are not square.
//
// These calls take any digits and blanks that fill a grid with such boxes, whether or not they clash, and
// throw std::invalid_argument for anything else. Any number of threads may call them.
#pragma once

#include <cstdint>
#include <dlx/sudoku/grid.hpp>
#include <dlx/sudoku/rules.hpp>

namespace dlx::sudoku {

/// Whether these calls serve grids with such boxes.
constexpr bool has_forms(BoxShape box) {
  return (box.rows == 2 || box.rows == 3) && (box.columns == 2 || box.columns == 3);
}

/// The image that is least in reading order, with a blank before 1. Two grids have the same form exactly
/// when they are images of each other. The form is the same in every release, so it may be stored.
[[nodiscard]] Grid canonical_form(GridView grid, BoxShape box = {3, 3});

/// One of a seed's numbered images, drawn uniformly. The same seed and number rearrange every grid alike,
/// so the image of a solution solves the image of its puzzle.
[[nodiscard]] Grid random_image(GridView grid, std::uint64_t seed, std::uint64_t number = 0,
                                BoxShape box = {3, 3});

}  // namespace dlx::sudoku
