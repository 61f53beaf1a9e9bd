// Kropki dots between neighbours, and the rules about neighbours that have none.
#pragma once

#include "variants/borders.hpp"

namespace dlx::sudoku::rules {

constexpr bool differ_by(int one, int other, int number) {
  return one - other == number || other - one == number;
}
constexpr bool have_ratio(int one, int other, int number) {
  return one == number * other || other == number * one;
}

template <Fits fits, int number>
constexpr bool with_number(int one, int other, int /*number*/) {
  return fits(one, other, number);
}

template <Fits... fits>
constexpr bool fit_none(int one, int other, int number) {
  return (!fits(one, other, number) && ...);
}

inline constexpr Fits consecutive = with_number<differ_by, 1>;
inline constexpr Fits doubled = with_number<have_ratio, 2>;

template <bool is_black>
void draw_dot(Canvas& canvas, Point place, Point /*onward*/, int number) {
  canvas.disc(place, number == 0 ? 0.11 : 0.15, is_black ? "#000" : "#fff", {"#000", 0.025, Canvas::marks});
  if (number != 0) canvas.text(place, std::to_string(number), {0.22, is_black ? "#fff" : "#000"});
}

inline constexpr Rule white_dot = border_mark<consecutive, draw_dot<false>>(
    "WhiteDot", Takes::cells, "A white dot joins consecutive digits.");

inline constexpr Rule black_dot = border_mark<doubled, draw_dot<true>>(
    "BlackDot", Takes::cells, "A black dot joins a digit and its double.");

inline constexpr Rule difference = border_mark<differ_by, draw_dot<false>>(
    "Difference", Takes::number_and_cells,
    "A number in a white dot is the difference of the digits beside it.");

inline constexpr Rule ratio = border_mark<have_ratio, draw_dot<true>>(
    "Ratio", Takes::number_and_cells, "A number in a black dot is the ratio of the digits beside it.");

inline constexpr auto without_dots = unmarked<white_dot, black_dot, difference, ratio>;

inline constexpr Rule strict_kropki = pairs_fit<fit_none<consecutive, doubled>, without_dots>(
    "StrictKropki", Takes::nothing, "Neighbours without a dot are neither consecutive nor double.");

inline constexpr Rule strict_difference = pairs_fit<fit_none<differ_by>, without_dots>(
    "StrictDifference", Takes::number, "Neighbours without a dot never have the difference #.");

inline constexpr Rule strict_ratio = pairs_fit<fit_none<have_ratio>, without_dots>(
    "StrictRatio", Takes::number, "Neighbours without a dot never have the ratio #.");

inline constexpr Rule anti_consecutive = pairs_fit<fit_none<consecutive>, unmarked<>>(
    "AntiConsecutive", Takes::nothing, "Cells that share a side are never consecutive.");

}  // namespace dlx::sudoku::rules
