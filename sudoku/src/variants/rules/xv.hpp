// An X or a V between neighbours, and the rule about neighbours that have neither.
#pragma once

#include "variants/borders.hpp"

namespace dlx::sudoku::rules {

template <int total>
constexpr bool add_up_to(int one, int other, int /*number*/) {
  return one + other == total;
}
constexpr bool fit_no_numeral(int one, int other, int /*number*/) {
  return one + other != 5 && one + other != 10;
}

template <char numeral>
void draw_numeral(Canvas& canvas, Point place, Point /*onward*/, int /*number*/) {
  canvas.disc(place, 0.15, "#fff", {"none", 0, Canvas::marks});
  canvas.text(place, std::string{numeral}, {0.32});
}

inline constexpr Rule x =
    border_mark<add_up_to<10>, draw_numeral<'X'>>("X", Takes::cells, "An X joins digits that add up to 10.");

inline constexpr Rule v =
    border_mark<add_up_to<5>, draw_numeral<'V'>>("V", Takes::cells, "A V joins digits that add up to 5.");

inline constexpr Rule strict_xv = pairs_fit<fit_no_numeral, unmarked<x, v>>(
    "StrictXV", Takes::nothing, "Neighbours without an X or V add up to neither 10 nor 5.");

}  // namespace dlx::sudoku::rules
