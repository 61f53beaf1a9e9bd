// Writes grids: on one line, as drawings, or in place of the grids that a record was read with.
#pragma once

#include <cstdint>
#include <dlx/sudoku/puzzle_view.hpp>
#include <dlx/sudoku/rules.hpp>
#include <span>
#include <string>

#include "text/layout.hpp"

namespace dlx::sudoku::text {

enum class Highlight : std::uint8_t { none, conflict, wrong };

/// Appends the boxed grid, with a line end after each line. `highlights` is empty or has one for each cell,
/// which terminal escape codes then show.
void draw_grid(GridView grid, const Rules& rules, const Symbols& symbols, Buffer& out,
               std::span<const Highlight> highlights = {});

/// Appends the puzzle on one line: in `symbols`, or if it has candidates, as nine characters for each cell.
void write_puzzle(PuzzleView puzzle, const Symbols& symbols, Buffer& out);

/// Appends "r1c9".
void write_cell_name(Cell cell, int size, Buffer& out);

/// "7 is at both r9c8 and r9c9", for givens that clash.
std::string describe_clash(GridView givens, const Rules& rules, const Symbols& symbols);

/// Appends `text` with an LF for each of its line ends.
void write_with_line_feeds(std::string_view text, Buffer& out);

/// A grid to put in place of the one that `text`, a view into a record, holds.
struct Replacement {
  std::string_view text{};
  GridView grid{};
  std::string_view variant{};  ///< If the text has rules of its own, this may give all that it becomes.
};

/// Appends `record`, changing only the cells that differ. If `puzzle` has no grid, it is left alone. If one
/// of the `others` has no grid, its text is removed. No two replacements may overlap.
void rewrite_record(const Layout& layout, std::string_view record, Replacement puzzle,
                    std::span<const Replacement> others, Buffer& out);

}  // namespace dlx::sudoku::text
