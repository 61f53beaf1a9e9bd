// Sets of digits as bit masks: digit d is bit d - 1.
#pragma once

#include <bit>
#include <cstdint>
#include <dlx/sudoku/grid.hpp>

namespace dlx::sudoku {

using DigitSet = std::uint32_t;

/// The set of one digit, or the empty set for a blank.
constexpr DigitSet only(Digit digit) { return (DigitSet{1} << digit) >> 1; }

constexpr DigitSet all_digits(int size) { return (DigitSet{1} << size) - 1; }

constexpr Digit lowest(DigitSet digits) { return static_cast<Digit>(std::countr_zero(digits) + 1); }

constexpr DigitSet without_lowest(DigitSet digits) { return digits & (digits - 1); }

}  // namespace dlx::sudoku
