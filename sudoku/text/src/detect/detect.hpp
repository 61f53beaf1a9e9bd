// The parts of layout detection. Each `try_` function tests one format on a sample, with one set of symbols,
// and returns the layout if it fits.
#pragma once

#include "fields/names.hpp"
#include "read/read.hpp"

namespace dlx::sudoku::text {

/// What one column holds in the sample.
struct ColumnCounts {
  std::size_t puzzles = 0;     ///< Well-formed, with blanks.
  std::size_t full_grids = 0;  ///< Well-formed and full.
  std::size_t variants = 0;    ///< Among the puzzles: with their own rules.
  std::size_t damaged = 0;
  std::size_t others = 0;
  std::size_t prompts = 0;       ///< Among the others: prose that contains one puzzle.
  std::size_t unrecognised = 0;  ///< Among the others: enough digits for a puzzle, in an unknown format.

  /// Counts one value, and returns whether it is a grid, valid or damaged. A list of puzzles is not a grid.
  bool add(std::string_view content, const Symbols& symbols, bool is_list = false);

  [[nodiscard]] std::size_t valid() const { return puzzles + full_grids; }
  [[nodiscard]] bool holds_grids() const { return valid() > 0 || damaged > others; }
};

/// Sets the layout's columns. Returns false if none could be the puzzle, and throws std::runtime_error if
/// several could.
bool choose_columns(const std::vector<ColumnCounts>& columns, const Hints& hints, Layout& layout);

/// Whether the user has asked for a column that only a table or an object can have.
inline bool needs_columns(const Hints& hints) { return !hints.column.empty() && hints.column != "1"; }

inline constexpr std::size_t sampled_rows = 32;

/// The first part of a file, and the assumptions under which to read it.
struct Sample {
  std::string_view text;
  bool at_end;
  const Symbols& symbols;
  const Hints& hints;
  bool accepts_damaged;  ///< Otherwise a format fits only if it reads at least one valid grid.

  [[nodiscard]] bool fits(const ColumnCounts& column) const {
    return accepts_damaged ? column.holds_grids() : column.valid() > 0;
  }
};

/// The records that a layout reads from a sample.
struct ParsedSample {
  ParsedSample(const Layout& layout, const Sample& sample);

  std::string_view text;
  Records found;
  std::vector<std::string_view> evidence;  ///< The puzzles that suggest that the layout is right.
};

std::optional<Layout> try_json(const Sample& sample);
std::optional<Layout> try_lists(const Sample& sample);
std::optional<Layout> try_drawn(const Sample& sample);
std::optional<Layout> try_lines(const Sample& sample);

/// Fits only where columns matter: there is a header, a row has several grids, or a flag asks for a table.
std::optional<Layout> try_table(const Sample& sample);

/// A table in which some grid has a column for each cell.
std::optional<Layout> try_wide_table(const Sample& sample);

/// Where the first line that could be a record begins, or npos. The lines before it are titles.
std::size_t first_record_line(const Sample& sample);

/// Where the records begin, if the first valid one is at `start`. A truncated puzzle above it is not a title.
std::size_t first_damaged_line(const Sample& sample, std::size_t start, bool has_variants);

/// Which symbols the grids use; nothing if the text has too few or too many kinds of character to be grids of
/// this size. Throws std::runtime_error if the symbols are ambiguous.
std::optional<Symbols> infer_symbols(const Layout& layout, const ParsedSample& parsed, const Hints& hints);

/// The symbols of the first full grid that is one word, if some of them would otherwise be taken for blanks.
std::optional<Symbols> symbols_of_solution(std::string_view text);

/// Completes a detected layout with what else the sample shows: boxes, multi-line rows, and warnings.
void refine_layout(const Sample& sample, Layout& layout);

}  // namespace dlx::sudoku::text
