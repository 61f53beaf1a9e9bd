// Grids drawn one row a line. A damaged grid is one malformed record, and leaves its neighbours whole.
#include <algorithm>

#include "text/forms.hpp"

namespace dlx::sudoku::text {
namespace {

struct Line {
  enum Kind {
    row,
    damaged,  ///< Nearly a row.
    stub,     ///< A few cells: a grid's number, or in mid-grid a row that lost the rest.
    hollow,   ///< All dashes or empty fields: a row if the grid's blanks are the same, or else a border.
    border,
    gap,
    label,
    puzzle,  ///< A whole puzzle on one line.
    end,
  };

  Kind kind;
  std::string_view text{};
  char blank = 0;  ///< How its first blank is written, with `,` for an empty field.

  [[nodiscard]] bool solid() const { return kind == row || kind == damaged; }
};

Line classify_row(std::string_view text, const Cells& cells, const Symbols& symbols) {
  const auto first_blank = std::find_if(cells.begin(), cells.end(),
                                        [&](std::string_view cell) { return symbols.digit(cell) == blank; });
  if (first_blank == cells.end()) return {Line::row, text};
  const char spelling = first_blank->empty() ? ',' : first_blank->front();
  static constexpr CharacterSet drawing(" \t,;|!\"+:=*_.'-");
  if (!only(text, drawing) || !(contains(",-_*", spelling) || contains(text, "--"))) {
    return {Line::row, text, spelling};
  }
  const bool uniform = std::count(cells.begin(), cells.end(), cells[0]) == symbols.size();
  return {uniform && !contains(text, '+') ? Line::hollow : Line::border, text, spelling};
}

/// "2026-12-25" could pass for a row whose blanks are dashes.
bool is_date(std::string_view text) {
  return text.size() == 10 && text.find('-') == 4 && text.rfind('-') == 7 && only(text, "0123456789-");
}

Line classify(std::string_view text, const Symbols& symbols, Cells& cells) {
  const auto size = static_cast<std::size_t>(symbols.size());
  if (trim(text, " ").empty() || is_comment(text)) return {Line::gap, text};
  static constexpr CharacterSet rule("+-| ");
  if (only(text, rule) && contains(text, '+')) return {Line::border, text};
  if (split_cells(text, size, symbols, cells)) return classify_row(text, cells, symbols);
  if (only(text, " \t,;\"")) return {Line::gap, text};
  if (is_date(trim(text))) return {Line::label, text};
  const Tally tally = tally_cells(text, symbols);
  const bool ruled =
      contains(text, "--") || contains(text, "__") || contains(text, "- -") || contains(text, "**");
  const bool is_border = tally.strays == 0 && tally.cells == tally.blanks && (ruled || tally.cells == 0);
  if (is_border) return {Line::border, text};
  if (tally.cells > 2 * size && resembles_puzzle(text, symbols)) return {Line::puzzle, text};
  const auto separators = static_cast<std::size_t>(
      std::count_if(text.begin(), text.end(), [](char character) { return contains(",;\t", character); }));
  const bool has_few_strays = 2 * tally.strays <= tally.cells;
  if (has_few_strays && 2 * std::max(tally.cells, separators) > size) return {Line::damaged, text};
  return {tally.strays == 0 ? Line::stub : Line::label, text};
}

/// Lines from `begin` up to `end`, of which `rows` are rows.
struct Run {
  std::size_t begin;
  std::size_t end;
  std::size_t rows;
};

class GridCutter {
 public:
  GridCutter(std::string_view text, bool at_end, const Symbols& symbols)
      : text_(text), at_end_(at_end), symbols_(symbols), size_(static_cast<std::size_t>(symbols.size())) {
    Lines lines(text, at_end);
    while (const std::optional<std::string_view> line = lines.next()) {
      lines_.push_back(classify(*line, symbols, cells_));
    }
    end_.text = text.substr(lines.position(), 0);
  }

  void cut(Cut& cut) {
    std::size_t next = 0;
    while (next < lines_.size()) {
      std::optional<Piece> piece;
      const std::size_t after = take(next, piece);
      if (starved_) break;
      if (piece) cut.pieces.push_back(std::move(*piece));
      next = after;
    }
    cut.size = offset_in(text_, at(next).text);
  }

 private:
  /// Looking past the lines at hand voids the present attempt, unless the input ends there.
  const Line& at(std::size_t index) {
    if (index < lines_.size()) return lines_[index];
    starved_ = !at_end_;
    return end_;
  }

  /// Deals with the lines from `index`, and returns where to go on.
  std::size_t take(std::size_t index, std::optional<Piece>& piece) {
    if (at(index).kind == Line::puzzle) piece = Piece{Extent::of(at(index).text, text_)};
    std::size_t first = index;
    while (at(first).kind == Line::border || at(first).kind == Line::hollow) ++first;
    if (!at(first).solid()) return std::max(first, index + 1);
    first_solid_ = first;
    // A long number may head a grid, and pandas numbers its columns.
    const bool may_be_heading = at(first).kind == Line::damaged || at(first).text == "0,1,2,3,4,5,6,7,8";
    if (may_be_heading && solid_rows_from(first) % size_ == 1) return first + 1;

    std::string fault;
    Run run = place_grid(index, first, fault);
    if (fault.empty()) fault = find_fault(run);
    if (run.begin > index && at(run.begin - 1).kind == Line::border) {
      --run.begin;
      run.end += at(run.end).kind == Line::border;
    }
    piece = Piece{Extent::of(spanning(at(run.begin).text, at(run.end - 1).text), text_), std::move(fault)};
    return run.end;
  }

  /// Decides how many of the hollow lines above the first solid row belong to the grid.
  Run place_grid(std::size_t earliest, std::size_t first, std::string& fault) {
    std::size_t top = first;
    while (top > earliest && first - top + 1 < size_ && is_blank_row(at(top - 1))) --top;
    if (top == first || at(top).blank != ',') return gather(top);

    // A spreadsheet saves the empty line between grids just as it saves an empty row.
    std::optional<Run> fitting;
    for (std::size_t begin = top; begin <= first; ++begin) {
      const Run run = gather(begin);
      if (run.rows != size_ || at(run.end).solid()) continue;
      if (fitting) fault = "an empty row may lie above the grid or be part of it: write its blanks as 0";
      fitting = run;
    }
    return fitting ? *fitting : gather(top);
  }

  bool is_blank_row(const Line& line) {
    if (line.kind != Line::hollow) return false;
    std::size_t solid = 0;
    for (std::size_t index = first_solid_; solid < size_; ++index) {
      const Line& other = at(index);
      if (other.kind == Line::row && other.blank != 0) return other.blank == line.blank;
      if (!other.solid() && other.kind != Line::hollow && other.kind != Line::border) return true;
      solid += other.solid();
    }
    return false;
  }

  /// Counts far enough to tell one grid and a bit from several grids.
  std::size_t solid_rows_from(std::size_t index) {
    std::size_t count = 0;
    while (count < 3 * size_ && at(index + count).solid()) ++count;
    return count;
  }

  bool is_row(std::size_t index, bool follows_row) {
    const Line& line = at(index);
    return line.solid() || (line.kind == Line::stub && follows_row) || is_blank_row(line);
  }

  /// Collects one grid's rows, block by block. Gaps and borders lie between the blocks.
  Run gather(std::size_t begin) {
    Run run{begin, begin, 0};
    std::size_t first_block = 0;
    bool even = true;
    bool ruled = false;
    for (std::size_t index = begin;;) {
      const Run earlier = run;
      while (run.rows < size_ && is_row(index, run.rows > earlier.rows)) run = {begin, ++index, run.rows + 1};
      const std::size_t block = run.rows - earlier.rows;
      if (block == 0) return run;
      if (first_block == 0) first_block = block;
      even &= block == first_block;
      // After uneven blocks, rows left over show that the last block is another grid's.
      if (run.rows == size_) return even || solid_rows_from(index) % size_ == 0 ? run : earlier;

      std::size_t borders = 0;
      for (; at(index).kind == Line::gap || (is_ruled(at(index)) && !is_blank_row(at(index))); ++index) {
        borders += at(index).kind == Line::border;
      }
      if (borders > 1 || (ruled && borders == 0 && even)) return run;
      ruled |= borders > 0;
    }
  }

  static bool is_ruled(const Line& line) { return line.kind == Line::border || line.kind == Line::hollow; }

  std::string find_fault(const Run& run) {
    std::size_t number = 0;
    for (std::size_t index = run.begin; index < run.end; ++index) {
      const Line& line = at(index);
      number += is_row(index, true);
      if (line.kind == Line::damaged || line.kind == Line::stub) {
        return explain_cells("row " + std::to_string(number), line.text, size_, symbols_);
      }
    }
    if (run.rows == size_) return {};
    return "the grid has " + counted(run.rows, "row") + ", not " + std::to_string(size_);
  }

  std::string_view text_;
  bool at_end_;
  const Symbols& symbols_;
  std::size_t size_;
  std::vector<Line> lines_;
  Line end_{Line::end};
  Cells cells_;
  std::size_t first_solid_ = 0;
  bool starved_ = false;
};

}  // namespace

void cut_drawn(std::string_view text, bool at_end, const Symbols& symbols, Cut& cut) {
  GridCutter(text, at_end, symbols).cut(cut);
}

bool locate_drawn_cells(std::string_view grid, const Symbols& symbols, Cells& cells) {
  if (!contains(grid, '\n') && !contains(grid, '\r')) {
    return split_cells(find_puzzle(grid, symbols).text, symbols.cells(), symbols, cells);
  }
  Cells row;
  // Hollow lines are rows just where the grid is short without them.
  for (const bool with_hollow : {false, true}) {
    cells.clear();
    Lines lines(grid);
    while (const std::optional<std::string_view> text = lines.next()) {
      const Line::Kind kind = classify(*text, symbols, row).kind;
      if (kind == Line::row || (kind == Line::hollow && with_hollow)) {
        cells.insert(cells.end(), row.begin(), row.end());
      }
    }
    if (cells.size() == symbols.cells()) return true;
  }
  return false;
}

}  // namespace dlx::sudoku::text
