// The digits that a puzzle neither gives nor excludes. Swapping them turns one solution into another.
#pragma once

#include <dlx/sudoku/puzzle_view.hpp>
#include <dlx/sudoku/rules.hpp>

#include "core/digit_set.hpp"

namespace dlx::sudoku {

DigitSet interchangeable_digits(const Rules& rules, PuzzleView puzzle);

}  // namespace dlx::sudoku
