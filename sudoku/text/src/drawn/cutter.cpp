// Grids drawn one row a line. A damaged grid is one malformed record, and leaves its neighbours whole.
#include <stdexcept>

#include "drawn/drawn.hpp"

namespace dlx::sudoku::text {
namespace {

using Line = DrawnLine;

/// Lines from `begin` up to `end`, of which `rows` are rows.
struct Run {
  std::size_t begin;
  std::size_t end;
  std::size_t rows;
};

class GridCutter {
 public:
  GridCutter(const Layout& layout, std::string_view text, bool at_end)
      : layout_(layout), text_(text), at_end_(at_end) {
    Lines lines(text, at_end);
    while (const std::optional<std::string_view> line = lines.next()) {
      lines_.push_back(classify(*line, symbols_, cells_));
    }
    end_.text = text.substr(lines.position(), 0);
  }

  void cut(Cut& cut) {
    std::size_t next = 0;
    while (next < lines_.size()) {
      std::optional<Piece> piece;
      const std::size_t after = take(next, piece);
      if (starved_) break;
      if (piece) piece->resume = offset_in(text_, at(next).text);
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
    if (at(index).kind == Line::puzzle) {
      const PuzzleInLine found = find_puzzle(at(index).text, symbols_);
      piece = Piece{Extent::of(at(index).text, text_), {}, Extent::of(found.text, text_)};
      if (!found.solution.empty()) piece->solution = Extent::of(found.solution, text_);
    }
    if (at(index).kind == Line::stub && at(index).text.end() == text_.end()) {
      piece = Piece{Extent::of(at(index).text, text_), "the input ends within a row"};
    }
    if (!piece && at(index).kind == Line::stub && !at(index + 1).solid()) return take_scraps(index, piece);
    std::size_t first = index;
    while (at(first).kind == Line::border || at(first).kind == Line::hollow) ++first;
    if (!at(first).solid()) return std::max(first, index + 1);
    first_solid_ = first;
    // A long number may head a grid.
    const bool may_be_heading = at(first).kind == Line::damaged && !at(first).labelled;
    if (may_be_heading && solid_rows_from(first) % size_ == 1) return take_scraps(first, piece);
    if (is_ruler(first)) return first + 1;

    std::string fault;
    Run run = place_grid(index, first, fault);
    // Only a grid that is surely wrong waits for the line after it, so that a dialogue is not held up.
    if (run.rows == size_ && repeats_a_row(run) && solid_rows_from(run.end) % size_ == 1) {
      run = {run.begin, run.end + 1, run.rows + 1};
    }
    if (fault.empty()) fault = find_fault(run);
    if (run.begin > index && at(run.begin - 1).kind == Line::border) {
      --run.begin;
      run.end += at(run.end).kind == Line::border;
    }
    piece = Piece{Extent::of(text_of(run), text_), std::move(fault)};
    if (run.rows < size_ && layout_.unparted && !starved_) {
      throw std::runtime_error(
          "its rows do not add up to whole grids, and nothing shows which grid has too few or too many: "
          "put an empty line between the grids");
    }
    return run.end;
  }

  std::string_view text_of(const Run& run) { return spanning(at(run.begin).text, at(run.end - 1).text); }

  /// One line that is no row is a grid's number; a stack is a grid of another size, or without blanks.
  std::size_t take_scraps(std::size_t begin, std::optional<Piece>& piece) {
    const auto width = [&](std::size_t index) { return tally_cells(at(index).text, symbols_).cells; };
    const std::size_t size = width(begin);
    bool is_square = size >= Rules::min_size;
    Run run{begin, begin, 0};
    for (std::size_t index = begin; run.rows < (is_square ? size : size_); ++index) {
      if (is_ruled(at(index)) || at(index).kind == Line::gap) continue;
      const bool heads_rows = at(index).solid() && solid_rows_from(index) >= size_;
      if ((at(index).kind != Line::stub && at(index).kind != Line::damaged) || heads_rows) break;
      is_square &= width(index) == size;
      run = {begin, index + 1, run.rows + 1};
    }
    if (is_square && run.rows == size) {
      piece = Piece{Extent::of(text_of(run), text_), "the grid has size " + std::to_string(size) +
                                                         ", but the file's size is " + std::to_string(size_)};
    } else if (2 * run.rows > size_) {
      first_solid_ = begin;
      piece = Piece{Extent::of(text_of(run), text_), find_fault(run)};
    }
    return piece ? run.end : begin + 1;
  }

  /// A line such as 1 2 ... 9 is also how many a grid begins. It is a ruler if it is drawn unlike the rows
  /// below it, if they are a grid without it, or if it clashes with them more than typos would explain.
  bool is_ruler(std::size_t top) {
    if (!at(top).counts_up) return false;
    Cells ruler;
    split_row(at(top).text, symbols_, ruler);
    std::size_t rows = 0;
    std::size_t clashes = 0;
    bool full = true;
    for (std::size_t index = top + 1; rows <= size_; ++index) {
      const Line& line = at(index);
      if (!is_row(index, false)) {
        if (line.kind != Line::gap && !is_ruled(line)) break;
        if (rows + 1 >= size_ && parts_grids(index)) break;
        continue;
      }
      if (line.counts_up && (rows > 0 || at(index + 1).counts_up)) break;
      if (rows == 0 && has_bars(line.text) && !has_bars(at(top).text)) return true;
      full &= line.kind == Line::row && line.blank == 0;
      if (++rows < size_ && line.kind == Line::row) clashes += count_clashes(ruler, line);
      if (full && rows + 1 == size_) return 3 * clashes > size_;
    }
    if (rows > size_ && at(top).blank != 0) return true;  // Hardly a puzzle begins 0 1 ... 8.
    return rows == size_ || clashes > (full ? size_ / 3 : rows + 1 == size_ ? 1 : 0);
  }

  /// Whether a gap or border is more than what lies between any two rows.
  bool parts_grids(std::size_t index) {
    return !at(index - 1).solid() || (at(index).kind == Line::gap && at(index - 2).solid());
  }

  std::size_t count_clashes(const Cells& above, const Line& line) {
    split_row(line.text, symbols_, cells_);
    std::size_t clashes = 0;
    for (std::size_t column = 0; column < size_; ++column) {
      clashes += cells_[column] == above[column] && symbols_.digit(above[column]) != blank;
    }
    return clashes;
  }

  bool repeats_a_row(const Run& run) {
    for (std::size_t index = run.begin + 1; index < run.end; ++index) {
      if (at(index).kind != Line::row || at(index).text != at(index - 1).text) continue;
      if (const Tally tally = tally_cells(at(index).text, symbols_); tally.cells > tally.blanks) return true;
    }
    return false;
  }

  /// Decides how many of the hollow lines above the first solid row belong to the grid.
  Run place_grid(std::size_t earliest, std::size_t first, std::string& fault) {
    std::size_t top = first;
    while (top > earliest && first - top + 1 < size_ && is_blank_row(at(top - 1))) --top;
    if (top == first || layout_.packed || at(top).blank != ',') return gather(top);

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
      if (other.kind == Line::hollow && other.blank == ' ' && line.blank != ' ') return false;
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
      // After uneven blocks, the last is another grid's if rows are left over, or if it is one empty row.
      const bool is_empty_row = block == 1 && at(index - 1).kind == Line::hollow;
      if (run.rows == size_) {
        return even || (!is_empty_row && solid_rows_from(index) % size_ == 0) ? run : earlier;
      }

      std::size_t borders = 0;
      for (; at(index).kind == Line::gap || (is_ruled(at(index)) && !is_blank_row(at(index))); ++index) {
        borders += at(index).kind == Line::border || at(index).blank == ' ';
      }
      if (borders > 1 || (ruled && borders == 0 && even)) return run;
      ruled |= borders > 0;
    }
  }

  static bool is_ruled(const Line& line) { return line.kind == Line::border || line.kind == Line::hollow; }

  /// A proper puzzle never has two empty rows in one band, so such lines are more likely to be padding.
  bool is_padded(const Run& run) {
    const auto is_spaces = [&](std::size_t index) {
      return at(index).kind == Line::hollow && at(index).blank == ' ';
    };
    for (std::size_t index = run.begin; index + 1 < run.end; ++index) {
      if (!is_spaces(index) || !is_blank_row(at(index))) continue;
      if (is_spaces(index + 1) || (index + 2 < run.end && is_spaces(index + 2))) return true;
    }
    return false;
  }

  std::string find_fault(const Run& run) {
    if (is_padded(run)) return "the empty rows may be padding: write each blank as . or 0";
    std::size_t labels = 0;
    for (std::size_t index = run.begin; index < run.end; ++index) labels += at(index).labelled;
    if (labels > 0 && locate_labelled_cells(text_of(run), symbols_, cells_)) return {};
    const bool has_labels = 2 * labels > run.rows;
    std::size_t number = 0;
    for (std::size_t index = run.begin; index < run.end; ++index) {
      if (!is_row(index, true)) continue;
      const Line& line = at(index);
      ++number;
      if (!has_labels && line.kind != Line::damaged && line.kind != Line::stub) continue;
      const std::optional<RowLabel> label = has_labels ? find_row_label(line.text, symbols_) : std::nullopt;
      const std::string_view row = label ? label->rest : line.text;
      if (!split_row(row, symbols_, cells_)) {
        return explain_cells("row " + std::to_string(number), row, size_, symbols_);
      }
    }
    if (run.rows == size_ && has_labels) {
      return "the rows have a cell too many, or labels that are not in order";
    }
    if (run.rows == size_) return {};
    return "the grid has " + counted(run.rows, "row") + ", not " + std::to_string(size_);
  }

  const Layout& layout_;
  std::string_view text_;
  bool at_end_;
  const Symbols& symbols_ = layout_.symbols;
  std::size_t size_ = static_cast<std::size_t>(symbols_.size());
  std::vector<Line> lines_;
  Line end_{Line::end};
  Cells cells_;
  std::size_t first_solid_ = 0;
  bool starved_ = false;
};

}  // namespace

void cut_drawn(const Layout& layout, std::string_view text, bool at_end, Cut& cut) {
  GridCutter(layout, text, at_end).cut(cut);
}

}  // namespace dlx::sudoku::text
