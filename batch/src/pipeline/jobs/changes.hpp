// Formats and highlights changed cells, for `typo` and `check`.
#pragma once

#include <dlx/sudoku/typo.hpp>
#include <span>
#include <vector>

#include "pipeline/input/chunk.hpp"
#include "text/write.hpp"

namespace dlx::batch {

/// For 9x9 grids in digits. The length is fixed, which makes it several times quicker to write.
inline void write_classic_change(sudoku::Change change, text::Buffer& out) {
  constexpr std::string_view pattern = " r?c? ?->?";
  constexpr std::string_view digits = ".123456789";
  char* text = out.extend(pattern.size());
  pattern.copy(text, pattern.size());
  text[2] = digits[change.cell / 9 + 1];
  text[4] = digits[change.cell % 9 + 1];
  text[6] = digits[change.from];
  text[9] = digits[change.to];
}

/// Appends " r1c9 3->7" for each change.
inline void write_changes(std::span<const sudoku::Change> changes, const text::Symbols& symbols,
                          text::Buffer& out) {
  for (const sudoku::Change& change : changes) {
    if (symbols.are_classic()) {
      write_classic_change(change, out);
      continue;
    }
    text::write_cell_name(change.cell, symbols.size(), out << ' ');
    out << ' ' << symbols.name(change.from) << "->" << symbols.name(change.to);
  }
}

/// Marks the changed cells of `grid`, and the cells that they clash with, if the output can show that.
inline void highlight(std::span<const sudoku::Change> changes, sudoku::GridView grid,
                      const InputConfig& config, std::vector<text::Highlight>& highlights) {
  if (!config.style.colour || config.style.format != Format::grid) return;
  highlights.assign(grid.size(), text::Highlight::none);
  for (const sudoku::Change& change : changes) {
    if (change.from == sudoku::blank) continue;
    for (const int house : config.rules.houses_of(change.cell)) {
      for (const sudoku::Cell cell : config.rules.houses()[house]) {
        if (grid[cell] == change.from) highlights[cell] = text::Highlight::conflict;
      }
    }
  }
  for (const sudoku::Change& change : changes) highlights[change.cell] = text::Highlight::wrong;
}

}  // namespace dlx::batch
