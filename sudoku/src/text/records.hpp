// From text to puzzles, in two steps: a quick serial cut into whole records, then reading them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <dlx/sudoku/grid.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "text/cells.hpp"
#include "text/layout.hpp"
#include "text/lines.hpp"

namespace dlx::sudoku::text {

/// A part of a text, by position, so that it stays true of a copy.
struct Extent {
  std::uint32_t begin = 0;
  std::uint32_t size = 0;

  static Extent of(std::string_view part, std::string_view text) {
    return {static_cast<std::uint32_t>(offset_in(text, part)), static_cast<std::uint32_t>(part.size())};
  }

  [[nodiscard]] std::string_view in(std::string_view text) const { return {text.data() + begin, size}; }
};

/// A record of a form in which lines are not records.
struct Piece {
  Extent whole;
  std::string fault{};  ///< Set if cutting already showed it to be malformed.
};

/// The whole records that begin a text.
struct Cut {
  std::size_t size = 0;       ///< In bytes, with whatever was skipped between them.
  std::vector<Piece> pieces;  ///< Only for forms in which lines are not records.
  bool overlong = false;      ///< The text is just the beginning of one record that is past the limit.
};

/// Unless `at_end`, more text may follow. The records never depend on where a text is cut.
void cut_records(const Layout& layout, std::string_view text, bool at_end, Cut& cut);

/// A place in `excerpt`, taken from anywhere in a file, where a record is sure to begin.
std::optional<std::size_t> find_boundary(const Layout& layout, std::string_view excerpt);

struct Record {
  Extent whole;        ///< Without its last line end.
  Extent puzzle;       ///< The part that holds the cells.
  std::uint32_t line;  ///< How many lines of the text come before it.
};

struct Malformed {
  Record record;
  std::uint32_t puzzles_before;
};

/// What one cut held. Its memory is reused.
struct Records {
  static constexpr std::size_t max_causes = 20;

  Puzzles puzzles;
  std::vector<Record> records;  ///< One for each puzzle.
  std::vector<Malformed> malformed;
  std::vector<std::string> causes;  ///< For the first `max_causes` of `malformed`.
  std::size_t lines = 0;            ///< Line ends in the text.
};

void read_records(const Layout& layout, std::string_view text, const Cut& cut, Records& records);

/// The cells of a record's puzzle. Returns false if it is malformed.
bool locate_cells(const Layout& layout, std::string_view puzzle, Cells& cells);

/// The content of one column of a record; a null view if the record or its form lacks it.
std::string_view column_content(const Layout& layout, std::string_view record, std::size_t column);

/// Reads a whole grid, such as a stored solution. `grid` has room for one, and is overwritten either way.
bool read_grid(std::string_view text, const Symbols& symbols, std::span<Digit> grid);

}  // namespace dlx::sudoku::text
