// Finds the records among drawn grids. A damaged grid is one malformed record, and affects no other.
#include "read/read.hpp"

namespace dlx::sudoku::text {
namespace {

using Line = DrawnLine;

/// Lines from `begin` up to `end`, of which `rows` are rows.
struct LineRange {
  std::size_t begin;
  std::size_t end;
  std::size_t rows;
};

class DrawnScanner {
 public:
  DrawnScanner(const Layout& layout, std::string_view text, bool at_end)
      : layout_(layout), text_(text), at_end_(at_end) {
    Lines lines(text, at_end);
    while (const std::optional<std::string_view> line = lines.next()) {
      lines_.push_back(classify_line(*line, symbols_, cells_));
    }
    end_.text = text.substr(lines.position(), 0);
  }

  RecordScan scan() {
    RecordScan scan;
    std::size_t next = 0;
    while (next < lines_.size()) {
      std::optional<ScannedRecord> record;
      const std::size_t after = take(next, record);
      if (needs_more_text_) break;
      if (record) record->resume = offset_in(text_, at(next).text);
      if (record) scan.records.push_back(std::move(*record));
      next = after;
    }
    scan.size = offset_in(text_, at(next).text);
    return scan;
  }

 private:
  /// Looking past the last line postpones the current record, unless the input ends there.
  const Line& at(std::size_t index) {
    if (index < lines_.size()) return lines_[index];
    needs_more_text_ = !at_end_;
    return end_;
  }

  /// Scans from line `index`, sets `record` if one begins there, and returns the next line to scan.
  std::size_t take(std::size_t index, std::optional<ScannedRecord>& record) {
    if (at(index).kind == Line::puzzle) {
      const PuzzleInLine found = find_puzzle(at(index).text, symbols_);
      record = ScannedRecord{Extent::of(at(index).text, text_), {}, Extent::of(found.text, text_)};
      if (!found.solution.empty()) record->solution = Extent::of(found.solution, text_);
    }
    if (at(index).kind == Line::fragment && at(index).text.end() == text_.end()) {
      record = ScannedRecord{Extent::of(at(index).text, text_), "the input ends in the middle of a row"};
    }
    if (!record && at(index).kind == Line::fragment && !at(index + 1).is_row_like()) {
      return take_fragments(index, record);
    }
    std::size_t first = index;
    while (at(first).kind == Line::border || at(first).kind == Line::all_blank) ++first;
    if (!at(first).is_row_like()) return std::max(first, index + 1);
    first_row_ = first;
    // A long number may be the heading of a grid.
    const bool may_be_heading = at(first).kind == Line::damaged && !at(first).labelled;
    if (may_be_heading && count_rows_from(first) % size_ == 1) return take_fragments(first, record);
    if (numbers_columns(first)) return first + 1;

    std::string error;
    LineRange range = choose_grid_lines(index, first, error);
    // Only a grid that is surely wrong waits for the next line, so that interactive use is not held up.
    if (range.rows == size_ && repeats_a_row(range) && count_rows_from(range.end) % size_ == 1) {
      range = {range.begin, range.end + 1, range.rows + 1};
    }
    if (error.empty()) error = find_error(range);
    if (range.begin > index && at(range.begin - 1).kind == Line::border) {
      --range.begin;
      range.end += at(range.end).kind == Line::border;
    }
    record = record_at(range, std::move(error));
    if (range.rows < size_ && layout_.has_adjacent_grids && !needs_more_text_) {
      refuse_input(
          "cannot tell which grid has too few or too many rows: put an empty line between the grids");
    }
    return range.end;
  }

  std::string_view text_of(const LineRange& range) {
    return spanning(at(range.begin).text, at(range.end - 1).text);
  }

  ScannedRecord record_at(const LineRange& range, std::string error) {
    return {Extent::of(text_of(range), text_), std::move(error)};
  }

  /// Handles lines of cells that are not rows. One such line is a grid's number. Several are a grid of
  /// another size, or one whose blanks are missing.
  std::size_t take_fragments(std::size_t begin, std::optional<ScannedRecord>& record) {
    const auto width = [&](std::size_t index) { return count_cells(at(index).text, symbols_).cells; };
    const std::size_t size = width(begin);
    bool is_square = size >= Rules::min_size;
    LineRange range{begin, begin, 0};
    for (std::size_t index = begin; range.rows < (is_square ? size : size_); ++index) {
      if (may_be_border(at(index)) || at(index).kind == Line::gap) continue;
      const bool heads_rows = at(index).is_row_like() && count_rows_from(index) >= size_;
      if ((at(index).kind != Line::fragment && at(index).kind != Line::damaged) || heads_rows) break;
      is_square &= width(index) == size;
      range = {begin, index + 1, range.rows + 1};
    }
    if (is_square && range.rows == size) {
      record = record_at(range, "the grid has size " + std::to_string(size) +
                                    ", but this file is read as size " + std::to_string(size_));
    } else if (2 * range.rows > size_) {
      first_row_ = begin;
      record = record_at(range, find_error(range));
    }
    return record ? range.end : begin + 1;
  }

  /// Whether a line such as 1 2 ... 9 numbers the columns, rather than being a grid's first row. It does if
  /// it is drawn unlike the rows below it, if those are a grid without it, or if it clashes with them more
  /// than typos would explain.
  bool numbers_columns(std::size_t top) {
    if (!at(top).counts_up) return false;
    Cells numbers;
    split_row(at(top).text, symbols_, numbers);
    std::size_t rows = 0;
    std::size_t clashes = 0;
    bool full = true;
    for (std::size_t index = top + 1; rows <= size_; ++index) {
      const Line& line = at(index);
      if (!is_row(index, false)) {
        if (line.kind != Line::gap && !may_be_border(line)) break;
        if (rows + 1 >= size_ && separates_grids(index)) break;
        continue;
      }
      if (line.counts_up && (rows > 0 || at(index + 1).counts_up)) break;
      if (rows == 0 && has_bars(line.text) && !has_bars(at(top).text)) return true;
      full &= line.kind == Line::row && line.blank == 0;
      if (++rows < size_ && line.kind == Line::row) clashes += count_clashes(numbers, line);
      if (full && rows + 1 == size_) return 3 * clashes > size_;
    }
    if (rows > size_ && at(top).blank != 0) return true;  // Hardly any puzzle begins 0 1 ... 8.
    return rows == size_ || clashes > (full ? size_ / 3 : rows + 1 == size_ ? 1 : 0);
  }

  /// Whether a gap or border is larger than the one between any two rows.
  bool separates_grids(std::size_t index) {
    return !at(index - 1).is_row_like() || (at(index).kind == Line::gap && at(index - 2).is_row_like());
  }

  std::size_t count_clashes(const Cells& above, const Line& line) {
    split_row(line.text, symbols_, cells_);
    std::size_t clashes = 0;
    for (std::size_t column = 0; column < size_; ++column) {
      clashes += cells_[column] == above[column] && symbols_.digit(above[column]) != blank;
    }
    return clashes;
  }

  bool repeats_a_row(const LineRange& range) {
    for (std::size_t index = range.begin + 1; index < range.end; ++index) {
      if (at(index).kind != Line::row || at(index).text != at(index - 1).text) continue;
      const CellCounts counts = count_cells(at(index).text, symbols_);
      if (counts.cells > counts.blanks) return true;
    }
    return false;
  }

  /// Decides how many of the all-blank lines above line `first` belong to the grid, and collects its rows.
  LineRange choose_grid_lines(std::size_t earliest, std::size_t first, std::string& error) {
    std::size_t top = first;
    while (top > earliest && first - top + 1 < size_ && is_blank_row(at(top - 1))) --top;
    if (top == first || layout_.keeps_empty_rows || at(top).blank != ',') return collect_rows(top);

    // A spreadsheet saves the empty line between grids just as it saves an empty row.
    std::optional<LineRange> fitting;
    for (std::size_t begin = top; begin <= first; ++begin) {
      const LineRange range = collect_rows(begin);
      if (range.rows != size_ || at(range.end).is_row_like()) continue;
      if (fitting) {
        error = "cannot tell whether the empty row is part of the grid or a gap above it: write blanks as 0";
      }
      fitting = range;
    }
    return fitting ? *fitting : collect_rows(top);
  }

  bool is_blank_row(const Line& line) {
    if (line.kind != Line::all_blank) return false;
    std::size_t rows = 0;
    for (std::size_t index = first_row_; rows < size_; ++index) {
      const Line& other = at(index);
      if (other.kind == Line::row && other.blank != 0) return other.blank == line.blank;
      if (other.kind == Line::all_blank && other.blank == ' ' && line.blank != ' ') return false;
      if (!other.is_row_like() && other.kind != Line::all_blank && other.kind != Line::border) return true;
      rows += other.is_row_like();
    }
    return false;
  }

  /// Counts consecutive rows, far enough to tell one grid and an extra row from several grids.
  std::size_t count_rows_from(std::size_t index) {
    std::size_t count = 0;
    while (count < 3 * size_ && at(index + count).is_row_like()) ++count;
    return count;
  }

  bool is_row(std::size_t index, bool follows_row) {
    const Line& line = at(index);
    return line.is_row_like() || (line.kind == Line::fragment && follows_row) || is_blank_row(line);
  }

  /// Collects one grid's rows, block by block. Gaps and borders lie between the blocks.
  LineRange collect_rows(std::size_t begin) {
    LineRange range{begin, begin, 0};
    std::size_t first_block = 0;
    bool even = true;
    bool has_borders = false;
    for (std::size_t index = begin;;) {
      const LineRange earlier = range;
      while (range.rows < size_ && is_row(index, range.rows > earlier.rows)) {
        range = {begin, ++index, range.rows + 1};
      }
      const std::size_t block = range.rows - earlier.rows;
      if (block == 0) return range;
      if (first_block == 0) first_block = block;
      even &= block == first_block;
      // If the blocks are uneven, the last belongs to another grid if rows remain or it is one empty row.
      const bool is_empty_row = block == 1 && at(index - 1).kind == Line::all_blank;
      if (range.rows == size_) {
        return even || (!is_empty_row && count_rows_from(index) % size_ == 0) ? range : earlier;
      }

      std::size_t borders = 0;
      for (; at(index).kind == Line::gap || (may_be_border(at(index)) && !is_blank_row(at(index))); ++index) {
        borders += at(index).kind == Line::border || at(index).blank == ' ';
      }
      if (borders > 1 || (has_borders && borders == 0 && even)) return range;
      has_borders |= borders > 0;
    }
  }

  static bool may_be_border(const Line& line) {
    return line.kind == Line::border || line.kind == Line::all_blank;
  }

  /// A proper puzzle never has two empty rows in one band, so such lines are more likely to be padding.
  bool is_padded(const LineRange& range) {
    const auto is_spaces = [&](std::size_t index) {
      return at(index).kind == Line::all_blank && at(index).blank == ' ';
    };
    for (std::size_t index = range.begin; index + 1 < range.end; ++index) {
      if (!is_spaces(index) || !is_blank_row(at(index))) continue;
      if (is_spaces(index + 1) || (index + 2 < range.end && is_spaces(index + 2))) return true;
    }
    return false;
  }

  std::string find_error(const LineRange& range) {
    if (is_padded(range)) {
      return "cannot tell whether the empty rows are part of the grid or padding: write each blank as . or 0";
    }
    std::size_t labels = 0;
    for (std::size_t index = range.begin; index < range.end; ++index) labels += at(index).labelled;
    if (labels > 0 && locate_labelled_cells(text_of(range), symbols_, cells_)) return {};
    const bool has_labels = 2 * labels > range.rows;
    std::size_t number = 0;
    for (std::size_t index = range.begin; index < range.end; ++index) {
      if (!is_row(index, true)) continue;
      const Line& line = at(index);
      ++number;
      if (!has_labels && line.kind != Line::damaged && line.kind != Line::fragment) continue;
      const std::optional<RowLabel> label = has_labels ? find_row_label(line.text, symbols_) : std::nullopt;
      const std::string_view row = label ? label->rest : line.text;
      if (!split_row(row, symbols_, cells_)) {
        return explain_cells("row " + std::to_string(number), row, size_, symbols_);
      }
    }
    if (range.rows != size_) {
      return "the grid has " + counted(range.rows, "row") + ", not " + std::to_string(size_);
    }
    return has_labels ? "either each row has one cell too many, or the row labels are not in order" : "";
  }

  const Layout& layout_;
  std::string_view text_;
  bool at_end_;
  const Symbols& symbols_ = layout_.symbols;
  std::size_t size_ = static_cast<std::size_t>(symbols_.size());
  std::vector<Line> lines_;
  Line end_{Line::end};
  Cells cells_;
  std::size_t first_row_ = 0;
  bool needs_more_text_ = false;
};

}  // namespace

RecordScan scan_drawn(const Layout& layout, std::string_view text, bool at_end) {
  return DrawnScanner(layout, text, at_end).scan();
}

}  // namespace dlx::sudoku::text
