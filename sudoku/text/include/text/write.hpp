// Writes grids as drawings, and names cells for messages.
#pragma once

#include <cstdint>
#include <dlx/sudoku/puzzle_view.hpp>
#include <dlx/sudoku/rules.hpp>
#include <span>
#include <string>

#include "text/buffer.hpp"
#include "text/symbols.hpp"

namespace dlx::sudoku::text {

enum class Highlight : std::uint8_t { none, conflict, wrong };

/// Appends the boxed grid, with a line end after each line. `highlights` is empty or has one for each cell,
/// which terminal escape codes then show.
void draw_grid(GridView grid, const Rules& rules, const Symbols& symbols, Buffer& out,
               std::span<const Highlight> highlights = {});

/// Appends the puzzle on one line: in `symbols`, or if it has candidates, as nine characters for each cell.
void write_puzzle(PuzzleView puzzle, const Symbols& symbols, Buffer& out);

/// One character for each digit, or none where digits are written as numbers.
std::string digit_characters(const Symbols& symbols);

/// Appends "r1c9".
void write_cell_name(Cell cell, int size, Buffer& out);

/// "7 is at both r9c8 and r9c9", for givens that clash.
std::string describe_clash(GridView givens, const Rules& rules, const Symbols& symbols);

}  // namespace dlx::sudoku::text
