// Grids that are drawn with one row on each line.
#pragma once

#include "read/read.hpp"

namespace dlx::sudoku::text {

/// What one line is, judged without its neighbours.
struct DrawnLine {
  enum Kind {
    row,
    damaged,    ///< Nearly a row.
    fragment,   ///< A few cells: a grid's number, or inside a grid a truncated row.
    all_blank,  ///< Only dashes, spaces or empty fields: a row if the grid writes blanks so, else a border.
    border,
    gap,
    label,
    puzzle,  ///< A whole puzzle on one line.
    end,
  };

  Kind kind;
  std::string_view text{};
  char blank = 0;          ///< How its first blank is written, with `,` for an empty field.
  bool counts_up = false;  ///< The row could be column numbers.
  bool labelled = false;   ///< It would be a valid row without the label before its cells.

  [[nodiscard]] bool is_row_like() const { return kind == row || kind == damaged; }
};

/// Whether `text` is exactly one row of cells. `cells` is overwritten either way.
bool split_row(std::string_view text, const Symbols& symbols, Cells& cells);

/// For a row or an all-blank line, `cells` gets its cells.
DrawnLine classify_line(std::string_view text, const Symbols& symbols, Cells& cells);

struct RowLabel {
  int number;             ///< Consecutive labels have consecutive numbers.
  std::string_view rest;  ///< The line after the label.
};

/// Reads what could be a label at the start of a line: `3`, `3.`, `C`, `r3` or `Row 3:`.
std::optional<RowLabel> find_row_label(std::string_view text, const Symbols& symbols);

bool has_bars(std::string_view text);

/// The cells of one grid of a record. Returns false if it is malformed.
bool locate_cells(FileFormat format, std::string_view grid, const Symbols& symbols, Cells& cells);

/// Reads a grid whose rows all have labels. Only their being in order tells labels from an extra column.
bool locate_labelled_cells(std::string_view grid, const Symbols& symbols, Cells& cells);

/// The boxes that the bars, borders or gaps between a grid's cells show. They may not fit its size.
std::optional<BoxShape> drawn_box(const Cells& cells, const Symbols& symbols);

}  // namespace dlx::sudoku::text
