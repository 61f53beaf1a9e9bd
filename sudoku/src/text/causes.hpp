// Says in words why text is not the cells that it should be.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "text/symbols.hpp"

namespace dlx::sudoku::text {

/// Why `split_cells` refused `text`, which `subject` names: "the puzzle", "row 3".
std::string explain_cells(std::string_view subject, std::string_view text, std::size_t count,
                          const Symbols& symbols);

/// "1 row", "8 rows".
std::string counted(std::size_t count, std::string_view noun);

}  // namespace dlx::sudoku::text
