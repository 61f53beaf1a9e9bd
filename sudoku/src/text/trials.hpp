// Tries one form with one set of symbols on the opening of a file.
#pragma once

#include <optional>
#include <string_view>

#include "text/layout.hpp"

namespace dlx::sudoku::text {

inline constexpr std::size_t rows_surveyed = 32;

struct Trial {
  std::string_view text;
  bool at_end;
  const Symbols& symbols;
  const Hints& hints;
  bool damaged_will_do;  ///< Otherwise a form fits only if it reads some grid whole.
};

std::optional<Layout> try_objects(const Trial& trial);

/// Fits only where columns matter: under a header, beside other grids, or at the user's word.
std::optional<Layout> try_table(const Trial& trial);

/// A table in which some grid has a column for each cell.
std::optional<Layout> try_spread_table(const Trial& trial);

/// Where the first line that could be a record begins, so that all before it are titles; or npos.
std::size_t first_record_line(const Trial& trial);

}  // namespace dlx::sudoku::text
