// Sudoku Explainer's scale, by Nicolas Juillerat.
#pragma once

#include <dlx/sudoku/rater.hpp>

namespace dlx::sudoku::rate {

/// A rating times ten.
using Tenths = int;

/// Above every rating.
inline constexpr Tenths unbounded = 120;

/// A hidden single is harder to see in a row or a column than in a box.
inline constexpr Tenths single_in_a_line = 15;

/// No chain is followed that would earn more for its length.
inline constexpr Tenths largest_bonus = 20;

constexpr double to_rating(Tenths tenths) { return tenths / 10.0; }

/// The rating of the technique's simplest case.
Tenths base_rating(Technique technique);

/// False if no puzzle could be rated within the range.
bool has_rating_within(RatingRange range);

/// What a chain of this many statements adds to the base rating.
Tenths length_bonus(int length);

/// The most statements that earn at most this bonus; 0 if it is negative.
int longest_within(Tenths bonus);

}  // namespace dlx::sudoku::rate
