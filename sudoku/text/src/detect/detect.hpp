// The parts of detection: a trial of each form with one set of symbols, on the opening of a file.
#pragma once

#include "drawn/drawn.hpp"

namespace dlx::sudoku::text {

/// What the opening records hold in one column.
struct ColumnCensus {
  std::size_t puzzles = 0;   ///< Well-formed, with blanks.
  std::size_t grids = 0;     ///< Well-formed and full.
  std::size_t variants = 0;  ///< Among the puzzles: with their own rules.
  std::size_t damaged = 0;
  std::size_t others = 0;
  std::size_t prompts = 0;   ///< Among the others: prose around one puzzle.
  std::size_t suspects = 0;  ///< Among the others: with digits enough for a puzzle in some unknown form.

  /// Returns whether the content is a grid, sound or damaged. A list of puzzles is none.
  bool add(std::string_view content, const Symbols& symbols, bool is_list = false);

  [[nodiscard]] std::size_t sound() const { return puzzles + grids; }
  [[nodiscard]] bool holds_grids() const { return sound() > 0 || damaged > others; }
};

/// Sets the layout's columns. Returns false if none could be the puzzle, and throws std::runtime_error if
/// several could.
bool choose_columns(const std::vector<ColumnCensus>& columns, const Hints& hints, Layout& layout);

inline constexpr std::size_t rows_surveyed = 32;

struct Trial {
  std::string_view text;
  bool at_end;
  const Symbols& symbols;
  const Hints& hints;
  bool damaged_will_do;  ///< Otherwise a form fits only if it reads some grid whole.

  [[nodiscard]] bool fits(const ColumnCensus& column) const {
    return damaged_will_do ? column.holds_grids() : column.sound() > 0;
  }
};

/// What a layout reads from a trial's text.
struct Reading {
  Reading(const Layout& layout, const Trial& trial);

  std::string_view text;
  Records found;
  std::vector<std::string_view> evidence;  ///< The puzzles that speak for the layout.
};

std::optional<Layout> try_objects(const Trial& trial);
std::optional<Layout> try_lists(const Trial& trial);
std::optional<Layout> try_drawn(const Trial& trial);
std::optional<Layout> try_lines(const Trial& trial);

/// Fits only where columns matter: under a header, beside other grids, or at the user's word.
std::optional<Layout> try_table(const Trial& trial);

/// A table in which some grid has a column for each cell.
std::optional<Layout> try_spread_table(const Trial& trial);

/// Where the first line that could be a record begins, so that all before it are titles; or npos.
std::size_t first_record_line(const Trial& trial);

/// Where the records begin if the first sound one is at `start`: a line that was cut short is no title.
std::size_t first_damaged_line(const Trial& trial, std::size_t start, bool has_variants);

/// Which symbols the grids use, or nothing if they are too few or too many for a large grid.
/// Throws std::runtime_error if they leave a doubt.
std::optional<Symbols> infer_symbols(const Layout& layout, const Reading& reading, const Hints& hints);

/// The symbols of the first full grid that is one word, if some of them would otherwise be taken for blanks.
std::optional<Symbols> symbols_of_solution(std::string_view text);

/// Adds to a settled layout what else the opening shows: boxes, tall rows, and whatever deserves a warning.
void review_opening(const Trial& trial, Layout& layout);

/// Each throws std::runtime_error, with advice for users, if it is given the opening of such a file.
void refuse_foreign_forms(std::string_view text);
void refuse_large_grids(std::string_view text);
void refuse_cell_objects(std::string_view text, bool has_puzzles);
void refuse_region_map(std::string_view text, const Symbols& symbols);
void refuse_other_boxes(const Layout& layout, const Reading& reading);
void refuse_rule_on_each_line(const Reading& reading);

}  // namespace dlx::sudoku::text
