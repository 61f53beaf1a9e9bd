// Tries one form with one set of symbols on the opening of a file.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "text/detect/columns.hpp"
#include "text/records.hpp"

namespace dlx::sudoku::text {

inline constexpr std::size_t rows_surveyed = 32;

struct Trial {
  std::string_view text;
  bool at_end;
  const Symbols& symbols;
  const Hints& hints;
  bool damaged_will_do;  ///< Otherwise a form fits only if it reads some grid whole.

  /// Whether some column holds grids that are good enough.
  [[nodiscard]] bool fits(const std::vector<ColumnCensus>& columns) const;
};

/// What a layout reads from a trial's text.
struct Reading {
  Reading(const Layout& layout, const Trial& trial);

  std::string_view text;
  Records found;
  std::vector<std::string_view> evidence;  ///< The records that speak for the layout.
};

std::optional<Layout> try_objects(const Trial& trial);
std::optional<Layout> try_arrays(const Trial& trial);
std::optional<Layout> try_drawn(const Trial& trial);
std::optional<Layout> try_lines(const Trial& trial);

/// Fits only where columns matter: under a header, beside other grids, or at the user's word.
std::optional<Layout> try_table(const Trial& trial);

/// A table in which some grid has a column for each cell.
std::optional<Layout> try_spread_table(const Trial& trial);

/// Which symbols the puzzles of a large grid use, or nothing if they are too few for that size.
/// Throws std::runtime_error if they leave a doubt.
std::optional<Symbols> infer_symbols(const Layout& layout, const Trial& trial);

/// Where the first line that could be a record begins, so that all before it are titles; or npos.
std::size_t first_record_line(const Trial& trial);

}  // namespace dlx::sudoku::text
