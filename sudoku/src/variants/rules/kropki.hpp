// Kropki dots between neighbours, and the rules about neighbours that have none.
#pragma once

#include "variants/borders.hpp"

namespace dlx::sudoku::rules {

constexpr bool consecutive(int one, int other) { return one - other == 1 || other - one == 1; }
constexpr bool doubled(int one, int other) { return one == 2 * other || other == 2 * one; }
constexpr bool not_consecutive(int one, int other) { return !consecutive(one, other); }
constexpr bool fit_no_dot(int one, int other) { return !consecutive(one, other) && !doubled(one, other); }

template <bool is_black>
void draw_dot(Canvas& canvas, Point place, Point /*onward*/) {
  canvas.disc(place, 0.11, is_black ? "#000" : "#fff", {"#000", 0.025, Canvas::marks});
}

inline constexpr Rule white_dot =
    border_mark<consecutive, draw_dot<false>>("WhiteDot", "A white dot joins consecutive digits.");

inline constexpr Rule black_dot =
    border_mark<doubled, draw_dot<true>>("BlackDot", "A black dot joins a digit and its double.");

inline constexpr Rule strict_kropki = pairs_fit<fit_no_dot, unmarked<white_dot, black_dot>>(
    "StrictKropki", Takes::nothing, "Neighbours without a dot are neither consecutive nor double.");

inline constexpr Rule anti_consecutive = pairs_fit<not_consecutive, unmarked<>>(
    "AntiConsecutive", Takes::nothing, "Cells that share a side are never consecutive.");

}  // namespace dlx::sudoku::rules
