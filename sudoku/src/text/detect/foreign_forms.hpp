// Names the kinds of file that are not read.
#pragma once

#include <string_view>

namespace dlx::sudoku::text {

/// Throws std::runtime_error, with advice for users, if `text` is the opening of such a file.
void refuse_foreign_forms(std::string_view text);

}  // namespace dlx::sudoku::text
