// The clashes among a puzzle's givens, which say where a repair must reach.
#pragma once

#include <dlx/sudoku/typo.hpp>
#include <span>

namespace dlx::sudoku {

/// Whether a repair that begins with `changes`, in reading order, might end all the clashes with `spare`
/// more changes at later cells. Exact where `spare` is 0; otherwise it errs towards yes.
bool may_end_clashes(std::span<const Clash> clashes, std::span<const Change> changes, std::size_t spare);

}  // namespace dlx::sudoku
