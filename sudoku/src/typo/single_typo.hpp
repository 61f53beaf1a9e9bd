// The fast path for full classic grids: correct, or one cell away from correct.
#pragma once

#include <dlx/sudoku/typo.hpp>

namespace dlx::sudoku {

/// Writes the diagnosis of a grid that is correct or has exactly one wrong digit, and says whether it did.
/// `grid` has no blanks. Two correct grids differ in at least four cells, so no other digit and no
/// swap is a repair too.
bool diagnose_single_typo(GridView grid, Diagnosis& diagnosis);

}  // namespace dlx::sudoku
