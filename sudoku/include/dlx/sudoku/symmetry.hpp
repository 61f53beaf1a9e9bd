// Classic 9x9 grids up to symmetry. A grid's images are what relabelling the digits, transposing, and
// reordering the bands, the stacks, the rows of a band and the columns of a stack can make of it.
//
// These calls take any 81 digits and blanks, whether or not they clash, and throw std::invalid_argument for
// anything else. Any number of threads may call them.
#pragma once

#include <cstdint>
#include <dlx/sudoku/grid.hpp>

namespace dlx::sudoku {

/// The image that is least in reading order, with a blank before 1. Two grids have the same form exactly
/// when they are images of each other. The form is the same in every release, so it may be stored.
[[nodiscard]] Grid canonical_form(GridView grid);

/// One of a seed's numbered images, drawn uniformly. The same seed and number rearrange every grid alike,
/// so the image of a solution solves the image of its puzzle.
[[nodiscard]] Grid random_image(GridView grid, std::uint64_t seed, std::uint64_t number = 0);

}  // namespace dlx::sudoku
