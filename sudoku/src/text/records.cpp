// Reads the puzzles of whole records, with a short way for the commonest lines.
#include "text/records.hpp"

#include <algorithm>

#include "text/causes.hpp"
#include "text/forms.hpp"
#include "text/json.hpp"

namespace dlx::sudoku::text {
namespace {

class Reader {
 public:
  Reader(const Layout& layout, std::string_view text, Records& records)
      : layout_(layout), symbols_(layout.symbols), text_(text), out_(records), lines_(text) {
    if (out_.puzzles.givens.cells() != symbols_.cells()) out_.puzzles.givens = Grids(symbols_.cells());
    out_.puzzles.givens.clear();
    out_.puzzles.exclusions.clear();
    out_.records.clear();
    out_.malformed.clear();
    out_.causes.clear();
  }

  void read(const Cut& cut) {
    if (cut.overlong) {
      refuse(text_.substr(0, 0), text_.substr(0, 0), [] { return "the record is longer than 1 MiB"; });
      out_.lines = count_line_ends(text_);
    } else if (layout_.has_line_records()) {
      read_lines();
      out_.lines = lines_.count();
    } else {
      read_pieces(cut.pieces);
    }
    out_.puzzles.givens.resize(out_.records.size());
  }

 private:
  void read_lines() {
    while (lines_.position() < text_.size()) {
      if (layout_.form == Form::table && symbols_.are_classic()) read_plain_rows();
      if (layout_.form == Form::lines && symbols_.are_classic()) read_bare_puzzles();
      if (lines_.position() == text_.size()) return;
      line_ = lines_.count();
      if (layout_.form == Form::table) {
        read_row();
      } else if (const std::optional<std::string_view> line = lines_.next()) {
        layout_.form == Form::lines ? read_line(*line) : read_object(*line);
      }
    }
  }

  /// Takes as many lines as hold a classic puzzle and nothing else.
  void read_bare_puzzles() {
    constexpr auto width = static_cast<std::uint32_t>(classic::cells);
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
      const bool is_pair = end[0] == '\r' && position + width + 1 < text.size() && end[1] == '\n';
      if ((end[0] != '\n' && !is_pair) || !classic::read(end - width, digits)) break;
      out_.records.push_back({{position, width}, {position, width}, line++});
      position += width + 1 + is_pair;
    }
    lines_.pass(position, line - first_line);
  }

  void read_line(std::string_view line) {
    if (accept_word(line, line) || accept_middle_word(line)) return;
    if (is_skipped(layout_, line)) return;
    const PuzzleInLine found = find_puzzle(line, symbols_);
    if (found.has_rival) {
      return refuse(line, line, [] { return "the line holds several puzzles: name one with --column"; });
    }
    if (!accept(line, found.text)) refuse_cells(line, found.text);
  }

  /// A puzzle among a few short fields, as in forum lists: it must cover the middle of the line.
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
           accept_word(line, line.substr(begin, width));
  }

  void read_row() {
    const std::string_view row = next_row(lines_, layout_.separator, symbols_, fields_).value_or("");
    if (is_comment(row) && is_skipped(layout_, row)) return;
    if (const std::string_view puzzle = row_content(layout_, fields_, layout_.column);
        puzzle.data() != nullptr) {
      if (accept_word(row, puzzle) || is_skipped(layout_, row)) return;
      if (!accept(row, puzzle)) refuse_cells(row, puzzle);
    } else if (!is_skipped(layout_, row)) {
      refuse(row, row, [&] {
        const std::string cause = "the row has " + counted(fields_.size(), "field");
        if (layout_.begins_spread(layout_.column)) {
          return cause + ", not " + std::to_string(layout_.row_width);
        }
        return cause + ", but puzzles are in column " + std::to_string(layout_.column + 1);
      });
    }
  }

  /// Takes as many rows as have no quotes, and a classic puzzle that fills its field.
  void read_plain_rows() {
    constexpr auto width = static_cast<std::uint32_t>(classic::cells);
    const char separator = layout_.separator;
    const std::string_view text = text_;
    const std::size_t limit = quotes_.from(lines_.position());
    std::size_t position = lines_.position();
    auto line = static_cast<std::uint32_t>(lines_.count());
    if (separator == ' ') return;
    for (std::size_t feed = 0; (feed = feeds_.from(position)) < limit; position = feed + 1) {
      if (feed < position + width || text[position] == '#' || text[position] <= ' ') break;
      const std::string_view row = text.substr(position, feed - position - (text[feed - 1] == '\r'));
      if (returns_.from(position) < position + row.size()) break;
      std::size_t begin = 0;
      for (std::size_t column = 0; column < layout_.column; ++column) {
        begin = std::min(row.find(separator, begin), row.size()) + 1;
      }
      const std::size_t end = begin + width;
      if (end > row.size() || (end < row.size() && row[end] != separator)) break;
      if (!classic::read(&row[begin], next_grid())) break;
      out_.records.push_back({Extent::of(row, text), Extent::of({&row[begin], width}, text), line++});
    }
    lines_.pass(position, line - lines_.count());
  }

  void read_object(std::string_view object) {
    if (!split_object(object, members_)) {
      if (is_skipped(layout_, object)) return;
      return refuse(object, object, [] { return "the record is not a whole JSON object"; });
    }
    const std::string& key = layout_.names[layout_.column];
    const std::string_view puzzle = member_content(members_, key);
    if (puzzle.data() == nullptr) {
      return refuse(object, object, [&] { return "the object has no \"" + key + '"'; });
    }
    if (!accept(object, puzzle)) refuse_cells(object, puzzle);
  }

  void read_pieces(const std::vector<Piece>& pieces) {
    std::size_t counted_to = 0;
    for (const Piece& piece : pieces) {
      line_ += count_line_ends(text_.substr(counted_to, piece.whole.begin - counted_to));
      counted_to = piece.whole.begin;
      const std::string_view record = piece.whole.in(text_);
      if (!piece.fault.empty()) {
        refuse(record, record, [&] { return piece.fault; });
      } else if (layout_.form == Form::json_document) {
        read_object(record);
      } else if (!accept(record, record)) {
        refuse_cells(record, layout_.form == Form::drawn ? find_puzzle(record, symbols_).text : record);
      }
    }
    out_.lines = line_ + count_line_ends(text_.substr(counted_to));
  }

  Digit* next_grid() {
    out_.puzzles.givens.resize(out_.records.size() + 1);
    return out_.puzzles.givens[out_.records.size()].data();
  }

  [[nodiscard]] Record record_of(std::string_view whole, std::string_view puzzle) const {
    return {Extent::of(whole, text_), Extent::of(puzzle, text_), static_cast<std::uint32_t>(line_)};
  }

  bool accept_word(std::string_view whole, std::string_view puzzle) {
    if (!symbols_.read_word(puzzle, next_grid())) return false;
    out_.records.push_back(record_of(whole, puzzle));
    return true;
  }

  bool accept(std::string_view whole, std::string_view puzzle) {
    if (accept_word(whole, puzzle)) return true;
    if (!locate_cells(layout_, puzzle, cells_)) return false;
    if (symbols_.are_candidates()) {
      store_candidates(next_grid());
    } else {
      std::transform(cells_.begin(), cells_.end(), next_grid(),
                     [&](std::string_view cell) { return symbols_.digit(cell); });
    }
    out_.records.push_back(record_of(whole, puzzle));
    return true;
  }

  /// A cell with one candidate is a given. Any other is a blank with exclusions, even if it has none left.
  void store_candidates(Digit* givens) {
    std::vector<Exclusion>& exclusions = out_.puzzles.exclusions;
    for (Cell cell = 0; cell < classic::cells; ++cell) {
      const std::size_t before = exclusions.size();
      Digit last = blank;
      for (Digit digit = 1; digit <= 9; ++digit) {
        if (symbols_.digit(cells_[9 * cell + digit - 1]) == digit) {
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

  template <class Cause>
  void refuse(std::string_view whole, std::string_view puzzle, Cause cause) {
    out_.malformed.push_back({record_of(whole, puzzle), static_cast<std::uint32_t>(out_.records.size())});
    if (out_.causes.size() < Records::max_causes) out_.causes.emplace_back(cause());
  }

  void refuse_cells(std::string_view whole, std::string_view puzzle) {
    refuse(whole, puzzle, [&] { return explain_cells("the puzzle", puzzle, symbols_.width(), symbols_); });
  }

  const Layout& layout_;
  const Symbols& symbols_;
  std::string_view text_;
  Records& out_;
  Lines lines_;
  Lookout feeds_{text_, '\n'};
  Lookout returns_{text_, '\r'};
  Lookout quotes_{text_, '"'};
  std::size_t line_ = 0;  ///< Of the record in hand.
  Cells cells_;
  Fields fields_;
  Members members_;
};

}  // namespace

void read_records(const Layout& layout, std::string_view text, const Cut& cut, Records& records) {
  Reader(layout, text, records).read(cut);
}

bool locate_cells(const Layout& layout, std::string_view puzzle, Cells& cells) {
  if (layout.form == Form::drawn) return locate_drawn_cells(puzzle, layout.symbols, cells);
  return split_cells(puzzle, layout.symbols.width(), layout.symbols, cells);
}

std::string_view column_content(const Layout& layout, std::string_view record, std::size_t column) {
  if (layout.form == Form::table) {
    thread_local Fields fields;
    split_fields(record, layout.separator, fields);
    return row_content(layout, fields, column);
  }
  if (layout.is_json()) {
    thread_local Members members;
    if (split_object(record, members)) return member_content(members, layout.names[column]);
  }
  return {};
}

bool read_grid(std::string_view text, const Symbols& symbols, std::span<Digit> grid) {
  const Symbols& plain = symbols.for_grids();
  if (plain.read_word(text, grid.data())) return true;
  Cells cells;
  if (!split_cells(text, plain.cells(), plain, cells)) return false;
  std::transform(cells.begin(), cells.end(), grid.begin(),
                 [&](std::string_view cell) { return plain.digit(cell); });
  return true;
}

}  // namespace dlx::sudoku::text
