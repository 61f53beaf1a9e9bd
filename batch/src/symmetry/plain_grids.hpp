// What canon, dedup, augment and split share: they know the symmetries of small grids without variants.
#pragma once

#include <dlx/sudoku/symmetry.hpp>
#include <stdexcept>

#include "cli/shared_flags.hpp"
#include "pipeline/chunk.hpp"

namespace dlx::batch {

/// For `Job::begin_input`.
inline void require_forms(const Setting& setting) {
  const std::optional<sudoku::BoxShape> box = setting.rules.box();
  if (!box || !has_forms(*box) || setting.rules != sudoku::Rules(*box)) {
    throw std::runtime_error(setting.name +
                             ": only 4x4, 6x6 and classic 9x9 puzzles can be taken up to symmetry");
  }
  if (setting.layout.symbols.are_candidates()) {
    throw std::runtime_error(setting.name + ": this command takes puzzles as givens, not as candidates");
  }
}

/// For an input that has passed `require_forms`.
inline sudoku::BoxShape box_of(const Chunk& chunk) {
  return chunk.rules().box().value_or(sudoku::BoxShape{});
}

/// The flags for reading and writing such puzzles.
inline Flags plain_grid_flags() {
  return join({output_flags(),
               reading_flags(),
               {{"size", "N", "The grid has N rows: 4, 6 or 9"},
                {"box", "RxC", "Boxes have R rows and C columns"},
                {"symbols", "LIST", "The digits' characters, in order"}}});
}

}  // namespace dlx::batch
