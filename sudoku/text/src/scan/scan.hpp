// The scanners for the formats whose records are not lines. `scan_records` chooses between them.
#pragma once

#include "read/read.hpp"

namespace dlx::sudoku::text {

void scan_drawn(const Layout& layout, std::string_view text, bool at_end, RecordScan& scan);
void scan_lists(const Layout& layout, std::string_view text, bool at_end, ScanState& state, RecordScan& scan);

/// The brackets that are open at the end of `text`, as `ScanState::brackets` holds them.
std::string brackets_left_open(std::string_view text, const Symbols& symbols);

}  // namespace dlx::sudoku::text
