// Writes a record back exactly as it was read, but with other digits.
#pragma once

#include <span>
#include <string_view>

#include "text/buffer.hpp"
#include "text/layout.hpp"

namespace dlx::sudoku::text {

/// Appends `text` with an LF for each of its line ends.
void write_with_line_feeds(std::string_view text, Buffer& out);

/// A grid to put in place of the one that `text`, a view into a record, holds.
struct Replacement {
  std::string_view text{};
  GridView grid{};
};

/// Appends `record`, changing only the cells that differ. If `puzzle` has no grid, it is left alone. If one
/// of the `others` has no grid, its text is removed. No two replacements may overlap.
void rewrite_record(const Layout& layout, std::string_view record, Replacement puzzle,
                    std::span<const Replacement> others, Buffer& out);

}  // namespace dlx::sudoku::text
