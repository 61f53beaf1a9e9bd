// Writes a record back in the form that it came in, with other digits.
#pragma once

#include <string_view>

#include "text/buffer.hpp"
#include "text/layout.hpp"

namespace dlx::sudoku::text {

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
