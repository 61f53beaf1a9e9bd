// Sums that follow from the given ones. They remove no solution, but cut most failing searches short.
#pragma once

#include "variants/primitives.hpp"

namespace dlx::sudoku {

/// The innies and outies of killer Sudoku. Every house has the same total, so an area's total minus that of
/// the cages in and around it gives the sum of the cells that are left over.
std::vector<Total> implied_sums(const Primitives& primitives);

/// Totals of several sums that are tighter together than apart. Two diagonals that both need high digits
/// compete for them in every box that they share. Neither sum shows that, but their total does.
std::vector<Total> joint_sums(const Primitives& primitives);

}  // namespace dlx::sudoku
