// Reads the puzzles of scanned records, with fast paths for the commonest lines.
#include "fields/names.hpp"
#include "read/read.hpp"
#include "text/json.hpp"

namespace dlx::sudoku::text {
namespace {

/// Whether a caption stands directly below a grid. `gap` is the text after the grid. A single line between
/// two grids is not a caption, but the title of the second.
bool begins_with_caption(std::string_view gap) {
  Lines lines(gap);
  lines.next();
  if (std::ranges::none_of(lines.next().value_or(""), is_letter)) return false;
  while (const std::optional<std::string_view> line = lines.next()) {
    if (trim(*line).empty() || has_word(*line)) return true;
  }
  return false;
}

class RecordReader {
 public:
  RecordReader(const Layout& layout, std::string_view text, Records& records)
      : layout_(layout), symbols_(layout.symbols), text_(text), out_(records), lines_(text) {
    if (out_.puzzles.givens.cells() != symbols_.cells()) out_.puzzles.givens = Grids(symbols_.cells());
    out_.puzzles.givens.clear();
    out_.puzzles.exclusions.clear();
    out_.records.clear();
    out_.variants.clear();
    out_.malformed.clear();
    out_.errors.clear();
    out_.notes = {};
  }

  void read(const RecordScan& scan) {
    if (scan.overlong) {
      add_malformed(text_.substr(0, 0), text_.substr(0, 0), "the record is longer than 1 MiB");
      out_.lines = count_line_ends(text_);
    } else if (layout_.has_line_records()) {
      read_lines();
      out_.lines = lines_.count();
    } else {
      read_scanned(scan.records);
    }
    out_.puzzles.givens.resize(out_.records.size());
  }

 private:
  void read_lines() {
    while (lines_.position() < text_.size()) {
      if (layout_.format == FileFormat::table && symbols_.are_usual()) read_plain_rows();
      if (layout_.format == FileFormat::lines && symbols_.are_usual()) read_bare_puzzles();
      if (lines_.position() == text_.size()) return;
      line_ = lines_.count();
      if (layout_.format == FileFormat::table) {
        read_row();
      } else if (const std::optional<std::string_view> line = lines_.next()) {
        layout_.format == FileFormat::lines ? read_line(*line) : read_object(*line);
      }
    }
  }

  /// The fast path for lines: reads on while each holds a puzzle in the usual symbols and nothing else.
  void read_bare_puzzles() {
    const int size = symbols_.size();
    const auto width = static_cast<std::uint32_t>(size * size);
    auto position = static_cast<std::uint32_t>(lines_.position());
    const auto first_line = static_cast<std::uint32_t>(lines_.count());
    std::uint32_t line = first_line;
    const std::size_t room = (text_.size() - position) / (width + 1);
    if (room == 0) return;
    out_.puzzles.givens.resize(out_.records.size() + room);
    Digit* digits = out_.puzzles.givens[out_.records.size()].data();
    const std::string_view text = text_;
    for (; position + width < text.size(); digits += width) {
      const char* end = text.data() + position + width;
      const bool is_crlf = end[0] == '\r' && position + width + 1 < text.size() && end[1] == '\n';
      if ((end[0] != '\n' && !is_crlf) || !read_usual(end - width, size, digits)) break;
      out_.records.push_back({{position, width}, {position, width}, line++});
      position += width + 1 + is_crlf;
    }
    lines_.pass(position, line - first_line);
  }

  void read_line(std::string_view line) {
    if (accept_word(line, line) || accept_middle_word(line) || skip(line)) return;
    const PuzzleInLine found = find_puzzle(line, symbols_);
    if (found.has_split_notation) {
      return add_malformed(line, line, "a space or a comma splits a rule of the variant notation: remove it");
    }
    if (found.has_second_puzzle) {
      return add_malformed(line, line, "the line holds several puzzles: choose one with --column");
    }
    if (!accept(line, found.text)) add_malformed_cells(line, found.text);
  }

  /// A puzzle among a few short fields, as in forum lists. It must cover the middle of the line.
  bool accept_middle_word(std::string_view line) {
    static constexpr CharacterSet gaps(",;\t \"");
    const std::size_t width = symbols_.width();
    if (line.size() <= width || line.size() >= width + width / 2 || line[0] <= ' ' ||
        contains("#<", line[0])) {
      return false;
    }
    std::size_t begin = line.size() - width;
    while (begin > 0 && !gaps.has(line[begin - 1])) --begin;
    return (begin + width == line.size() || gaps.has(line[begin + width])) &&
           find_variant(line.substr(0, begin)).empty() && find_variant(line.substr(begin + width)).empty() &&
           accept_word(line, line.substr(begin, width));
  }

  void read_row() {
    const std::string_view row = next_row(lines_, layout_.separator, fields_).value_or("");
    if (is_comment(row, symbols_) && skip(row)) return;
    const std::string_view puzzle = row_content(layout_, fields_, layout_.column);
    warn_of_quotes(row);
    warn_of_joined_rows();
    if (accept_word(row, puzzle) || skip(row)) return;
    if (puzzle.data() != nullptr) return read_field(row, puzzle);
    add_malformed(row, row, wants_message() ? explain_width() : "");
  }

  [[nodiscard]] std::string explain_width() const {
    return "the row has " + counted(fields_.size(), "field") +
           (layout_.begins_wide_grid(layout_.column)
                ? ", not " + std::to_string(layout_.row_width)
                : ", but puzzles are in column " + std::to_string(layout_.column + 1));
  }

  /// Quotes decide where a row ends, so a quote that may have been typed by mistake gets a warning.
  void warn_of_quotes(std::string_view row) {
    const std::string_view last = trim(fields_.back());
    if (last.starts_with('"') && after_quoted(last, 0) == npos) {
      warn("a quote is not closed, so the row is taken to end with this line");
    }
    if (lines_.count() == line_ + 1) return;
    Lines lines(row);
    while (const std::optional<std::string_view> line = lines.next()) {
      const bool is_last = lines.count() > 1 && lines.position() == row.size();
      if (looks_like_row(layout_, is_last ? line->substr(0, line->find('"')) : *line)) {
        return warn("a quoted field holds a line that looks like a row: check for a stray quote");
      }
    }
  }

  void warn_of_joined_rows() {
    if (layout_.names.empty() || fields_.size() <= layout_.names.size()) return;
    const auto holds_grid = [&](std::string_view field) {
      return split_cells(field_content(field), symbols_.width(), symbols_, cells_);
    };
    if (std::ranges::any_of(std::span(fields_).subspan(layout_.names.size()), holds_grid)) {
      warn("a grid beyond the header's columns is not read: a line end may be missing");
    }
  }

  /// A field is a grid, or else prose around one.
  void read_field(std::string_view whole, std::string_view field) {
    if (accept(whole, field)) return;
    if (!find_variant(field).empty()) {
      return add_malformed(whole, field,
                           "the field has other text beside a puzzle with its own rules: remove that text");
    }
    const std::string_view puzzle = find_puzzle_in_prose(field, symbols_);
    if (layout_.begins_wide_grid(layout_.column) || !accept(whole, puzzle)) add_malformed_cells(whole, field);
  }

  /// The fast path for tables: reads on while each row has no quotes, and a puzzle in the usual symbols.
  void read_plain_rows() {
    const int size = symbols_.size();
    const auto width = static_cast<std::uint32_t>(size * size);
    const char separator = layout_.separator;
    if (separator == ' ') return;
    if (quote_ <= lines_.position()) quote_ = text_.find('"', lines_.position());
    for (Lines ahead = lines_;; lines_.pass(ahead.position(), 1)) {
      const std::string_view row = ahead.next().value_or("");
      if (ahead.position() > quote_ || row.size() < width || row[0] == '#' || row[0] <= ' ') break;
      const std::size_t columns = layout_.names.size();
      const bool may_be_two_rows = columns > 0 && row.size() >= 2 * width + columns;
      if (may_be_two_rows && std::cmp_greater_equal(std::ranges::count(row, separator), columns)) break;
      std::size_t begin = 0;
      for (std::size_t column = 0; column < layout_.column; ++column) {
        begin = std::min(row.find(separator, begin), row.size()) + 1;
      }
      const std::size_t end = begin + width;
      if (end > row.size() || (end < row.size() && row[end] != separator)) break;
      if (!read_usual(&row[begin], size, next_grid())) break;
      line_ = lines_.count();
      out_.records.push_back(record_of(row, {&row[begin], width}));
    }
  }

  void read_object(std::string_view object) {
    if (!split_object(object, members_)) {
      if (layout_.has_line_records() && skip(object)) return;
      return add_malformed(object, object, "the record is not a complete JSON object");
    }
    const std::string_view puzzle = member_content(members_, layout_.name(layout_.column));
    const bool may_be_whole = puzzle.data() == nullptr || stands_for_object(layout_.name(layout_.column));
    if (may_be_whole && accept_variant(object, object)) return;
    if (puzzle.data() != nullptr) return read_field(object, puzzle);
    add_malformed(object, object,
                  wants_message() ? "the object has no key " + layout_.describe_column(layout_.column) : "");
  }

  void read_scanned(const std::vector<ScannedRecord>& records) {
    std::size_t done = 0;
    const auto skip_to = [&](std::size_t end) {
      const std::string_view gap = text_.substr(done, end - done);
      note_skipped(gap, line_, symbols_, out_.notes);
      const bool is_drawn = layout_.format == FileFormat::drawn;
      if (is_drawn && done > 0 && begins_with_caption(gap)) out_.notes.add_loss(line_, lost_caption_message);
      if (!is_drawn && has_outer_keys(gap)) out_.notes.add_loss(line_, lost_keys_message);
      line_ += count_line_ends(gap);
    };
    for (const ScannedRecord& scanned : records) {
      skip_to(scanned.whole.begin);
      const std::string_view record = scanned.whole.in(text_);
      if (!scanned.warning.empty()) warn(scanned.warning);
      solution_ = scanned.error.empty() ? scanned.solution : Extent();
      if (!scanned.error.empty()) {
        add_malformed(record, record, scanned.error);
      } else if (layout_.is_json()) {
        read_object(record);
      } else if (!accept(record, scanned.puzzle.in(text_))) {
        add_malformed_cells(record, scanned.puzzle.in(text_));
      }
      line_ += count_line_ends(record);
      done = scanned.whole.begin + scanned.whole.size;
    }
    skip_to(text_.size());
    out_.lines = line_;
  }

  bool skip(std::string_view line) {
    if (!is_skipped(layout_, line)) return false;
    note_skipped(line, line_, symbols_, out_.notes);
    return true;
  }

  void warn(std::string_view text) { out_.notes.warn(line_, text); }

  Digit* next_grid() {
    out_.puzzles.givens.resize(out_.records.size() + 1);
    return out_.puzzles.givens[out_.records.size()].data();
  }

  [[nodiscard]] Record record_of(std::string_view whole, std::string_view puzzle) const {
    return {Extent::of(whole, text_), Extent::of(puzzle, text_), static_cast<std::uint32_t>(line_),
            solution_};
  }

  bool accept_word(std::string_view whole, std::string_view puzzle) {
    if (!symbols_.read_word(puzzle, next_grid())) return false;
    // Until the symbols are known, any text of the right length passes for a grid.
    if (!symbols_.are_usual() && (has_own_rules(puzzle) || is_link(puzzle))) return false;
    out_.records.push_back(record_of(whole, puzzle));
    return true;
  }

  bool accept_variant(std::string_view whole, std::string_view puzzle) {
    if (!has_own_rules(puzzle)) return false;
    out_.variants.push_back(record_of(whole, puzzle));
    return true;
  }

  /// Whether `cells_` are drawn with other boxes than the file's first grid.
  [[nodiscard]] bool has_other_boxes() const {
    return layout_.box && drawn_box(cells_, symbols_).value_or(*layout_.box) != *layout_.box;
  }

  bool accept(std::string_view whole, std::string_view puzzle) {
    if (accept_word(whole, puzzle) || accept_variant(whole, puzzle)) return true;
    if (is_link(puzzle) || !locate_cells(layout_.format, puzzle, symbols_, cells_)) return false;
    if (has_other_boxes()) return false;
    if (symbols_.are_candidates()) {
      // Beside blanks, a word of digits is a typo rather than pencil marks.
      const auto is_plain_blank = [&](std::string_view cell) {
        return is_empty_field(cell) || symbols_.digit(cell[0]) == blank;
      };
      if (!symbols_.are_marks() && std::ranges::any_of(cells_, is_plain_blank)) return false;
      store_candidates(next_grid());
    } else {
      store_digits(cells_, symbols_, next_grid());
    }
    out_.records.push_back(record_of(whole, puzzle));
    return true;
  }

  /// A cell with one candidate is a given. Any other is a blank with exclusions, even if it has none left.
  void store_candidates(Digit* givens) {
    std::vector<Exclusion>& exclusions = out_.puzzles.exclusions;
    for (Cell cell = 0; cell < classic_cells; ++cell) {
      const std::size_t before = exclusions.size();
      Digit last = blank;
      for (Digit digit = 1; digit <= 9; ++digit) {
        if (symbols_.are_marks() ? symbols_.digit(cells_[9 * cell + digit - 1]) == digit
                                 : contains(cells_[cell], symbols_.name(digit))) {
          last = digit;
        } else {
          exclusions.push_back({out_.records.size(), cell, digit});
        }
      }
      const bool is_given = exclusions.size() == before + 8;
      givens[cell] = is_given ? last : blank;
      if (is_given) exclusions.resize(before);
    }
  }

  /// Only the first few messages are kept, so a costly one is made only if this holds.
  [[nodiscard]] bool wants_message() const { return out_.errors.size() < Records::max_errors; }

  void add_malformed(std::string_view whole, std::string_view puzzle, std::string_view message) {
    out_.malformed.push_back({record_of(whole, puzzle), static_cast<std::uint32_t>(out_.records.size())});
    if (wants_message()) out_.errors.emplace_back(message);
  }

  void add_malformed_cells(std::string_view whole, std::string_view puzzle) {
    add_malformed(whole, puzzle, wants_message() ? explain_puzzle(puzzle) : "");
  }

  std::string explain_puzzle(std::string_view puzzle) {
    if (is_link(puzzle)) return std::string(empty_link_message);
    if (locate_cells(layout_.format, puzzle, symbols_, cells_) && has_other_boxes()) {
      return "the grid's boxes have another shape than the first grid's: move it to a file of its own";
    }
    return explain_cells("the puzzle", puzzle, symbols_.width(), symbols_);
  }

  const Layout& layout_;
  const Symbols& symbols_;
  std::string_view text_;
  Records& out_;
  Lines lines_;
  std::size_t quote_ = 0;  ///< Where the next quote is, once it has been looked for.
  std::size_t line_ = 0;   ///< Where the current record begins.
  Extent solution_;        ///< What scanning found to be its solution.
  Cells cells_;
  Fields fields_;
  Members members_;
};

}  // namespace

void read_records(const Layout& layout, std::string_view text, const RecordScan& scan, Records& records) {
  RecordReader(layout, text, records).read(scan);
}

}  // namespace dlx::sudoku::text
