// The houses of a 9x9 grid that the kernel's geometry of rows, columns and boxes leaves out.
#pragma once

#include <array>
#include <dlx/sudoku/rules.hpp>
#include <vector>

namespace dlx::sudoku::simd {

using House = std::array<Cell, 9>;
using ExtraHouses = std::vector<House>;

ExtraHouses extra_houses(const Rules& rules);

}  // namespace dlx::sudoku::simd
