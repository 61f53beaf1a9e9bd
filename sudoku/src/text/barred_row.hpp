// Rows whose blanks are spaces, so that only the bars show where each cell is:
//
//     | 5 3   |   7   |       |          | 5 | 3 |   |   | 7 |   |   |   |   |
#pragma once

#include <string_view>

#include "text/cells.hpp"

namespace dlx::sudoku::text {

bool has_bars(std::string_view text);

/// Whether `text` is such a row, with a bar at each end and no other kind of blank. `cells` is overwritten.
bool split_at_bars(std::string_view text, const Symbols& symbols, Cells& cells);

}  // namespace dlx::sudoku::text
