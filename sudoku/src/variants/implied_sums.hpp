// The sums that follow from those given, because every house adds up to the same number.
#pragma once

#include "variants/primitives.hpp"

namespace dlx::sudoku {

/// What solvers of killers call innies and outies: an area's total, less that of the cages in and around it.
/// They remove no solution, but end most hopeless searches early.
std::vector<Total> implied_sums(const Primitives& primitives);

/// Two diagonals that both need high digits compete for them in every box that they share. Neither sum shows
/// that, but their joint one does.
std::vector<Total> joint_sums(const Primitives& primitives);

}  // namespace dlx::sudoku
