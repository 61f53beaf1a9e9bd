// Sums that are tighter together than apart.
#pragma once

#include "variants/primitives.hpp"

namespace dlx::sudoku {

/// Two diagonals that both need high digits compete for them in every box that they share. Neither sum shows
/// that, but their joint one does.
std::vector<Total> joint_sums(const Primitives& primitives);

}  // namespace dlx::sudoku
