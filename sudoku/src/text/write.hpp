// Puzzles as text: drawn, named in messages, or put back into the record that they came from.
#pragma once

#include <cstdint>
#include <dlx/sudoku/rules.hpp>
#include <span>
#include <string>
#include <string_view>

#include "text/buffer.hpp"
#include "text/layout.hpp"

namespace dlx::sudoku::text {

enum class Highlight : std::uint8_t { none, conflict, wrong };

/// Appends the boxed grid, with a line end after each line. `highlights` is empty or has one for each cell,
/// which terminal escape codes then show.
void draw_grid(GridView grid, const Rules& rules, const Symbols& symbols, Buffer& out,
               std::span<const Highlight> highlights = {});

/// Appends "r1c9".
void write_cell_name(Cell cell, int size, Buffer& out);

/// "7 is at both r9c8 and r9c9", for givens that clash.
std::string describe_clash(GridView givens, const Rules& rules, const Symbols& symbols);

/// Appends `text` with an LF for each of its line ends.
void write_with_line_feeds(std::string_view text, Buffer& out);

/// A grid to put in place of the one that `text`, a view into a record, holds.
struct Replacement {
  std::string_view text{};
  GridView grid{};  ///< Empty to leave the text alone.
};

/// Appends `record` with only those cells changed that differ. A solution that cannot be read is left alone.
void rewrite_record(const Layout& layout, std::string_view record, Replacement puzzle, Replacement solution,
                    Buffer& out);

}  // namespace dlx::sudoku::text
