// The clashes among a puzzle's givens, which say where a repair must reach.
#pragma once

#include <dlx/sudoku/typo.hpp>
#include <span>
#include <vector>

namespace dlx::sudoku {

/// Every pair of givens that clash, once for each house that they share.
std::vector<Clash> all_clashes(const Rules& rules, GridView givens);

/// Whether a repair that begins with `changes` might end all the clashes with `changes_left` more changes, at
/// cells after that of the last one. Exact where `changes_left` is 0; otherwise it errs towards yes.
bool may_end_clashes(std::span<const Clash> clashes, std::span<const Change> changes,
                     std::size_t changes_left);

}  // namespace dlx::sudoku
