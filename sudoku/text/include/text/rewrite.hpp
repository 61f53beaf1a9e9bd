// Writes a record back in the form that it came in, with other digits.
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

/// Appends `record` with only those cells changed that differ. Without a grid, `puzzle` is left alone, and
/// the text of one of the `others` is taken out. No two overlap.
void rewrite_record(const Layout& layout, std::string_view record, Replacement puzzle,
                    std::span<const Replacement> others, Buffer& out);

}  // namespace dlx::sudoku::text
