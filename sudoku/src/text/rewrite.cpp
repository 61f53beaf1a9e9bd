#include "text/rewrite.hpp"

#include <algorithm>

#include "text/records.hpp"

namespace dlx::sudoku::text {
namespace {

/// Copies a record from left to right, changing cells on the way.
class Editor {
 public:
  Editor(std::string_view record, Form form, Buffer& out) : rest_(record), form_(form), out_(out) {}

  void replace_grid(const Cells& cells, GridView grid, const Symbols& symbols) {
    const std::string_view blank_name =
        first_blank(cells, symbols).value_or(symbols.digit('0') == blank ? "0" : ".");
    for (std::size_t cell = 0; cell < grid.size(); ++cell) {
      if (symbols.digit(cells[cell]) == grid[cell]) continue;
      const std::string_view old = cells[cell];
      const std::string_view name = grid[cell] == blank ? blank_name : symbols.name(grid[cell]);
      // A float keeps its fraction, and so its width.
      const bool is_float = old.size() > 1 && is_digit(old[0]) && old[1] == '.' && !old.ends_with("e+01");
      replace(is_float && name.size() == 1 && is_digit(name[0]) ? old.substr(0, 1) : old, name);
    }
  }

  /// Only givens are replaced: the other cells keep their marks.
  void replace_candidates(const Cells& marks, GridView grid, const Symbols& symbols) {
    const std::string_view blank_name = first_blank(marks, symbols).value_or(".");
    for (std::size_t mark = 0; mark < marks.size(); ++mark) {
      const Digit given = grid[mark / 9];
      if (given == blank) continue;
      replace(marks[mark], given == mark % 9 + 1 ? symbols.name(given) : blank_name);
    }
  }

  void finish() { copy(rest_); }

 private:
  /// A line end within a table's row is in quotes, and so is part of a value.
  void copy(std::string_view text) {
    if (form_ != Form::table) return write_with_line_feeds(text, out_);
    out_ << text;
  }

  void replace(std::string_view part, std::string_view text) {
    const std::size_t offset = offset_in(rest_, part);
    copy(rest_.substr(0, offset));
    out_ << text;
    rest_.remove_prefix(offset + part.size());
  }

  std::string_view rest_;
  Form form_;
  Buffer& out_;
};

/// The common case, a grid in one word, needs no search for its cells.
bool overwrite_word(const Replacement& replacement, const Symbols& symbols, char* copy) {
  const auto is_cell = [&](char character) { return symbols.digit(character) != not_a_cell; };
  const std::string_view word = replacement.text;
  if (replacement.grid.empty()) return true;
  if (word.size() != symbols.width() || symbols.are_numbers() || symbols.are_candidates() ||
      !std::all_of(word.begin(), word.end(), is_cell)) {
    return false;
  }
  const auto* blank_cell = std::find_if(word.begin(), word.end(),
                                        [&](char character) { return symbols.digit(character) == blank; });
  const char blank_name = blank_cell == word.end() ? '.' : *blank_cell;
  for (std::size_t cell = 0; cell < word.size(); ++cell) {
    const Digit digit = replacement.grid[cell];
    if (symbols.digit(word[cell]) != digit) copy[cell] = digit == blank ? blank_name : symbols.name(digit)[0];
  }
  return true;
}

}  // namespace

void write_with_line_feeds(std::string_view text, Buffer& out) {
  for (std::size_t end = text.find('\r'); end != npos; end = text.find('\r')) {
    out << text.substr(0, end) << '\n';
    text.remove_prefix(end + (text.substr(end).starts_with("\r\n") ? 2 : 1));
  }
  out << text;
}

void rewrite_record(const Layout& layout, std::string_view record, Replacement puzzle, Replacement solution,
                    Buffer& out) {
  if (solution.text.empty()) solution = {record, {}};
  if (puzzle.text.empty()) puzzle = {record, {}};
  const std::size_t begin = out.size();
  char* copy = out.extend(record.size());
  std::copy(record.begin(), record.end(), copy);
  if (!contains(record, '\r') &&
      overwrite_word(puzzle, layout.symbols, copy + offset_in(record, puzzle.text)) &&
      overwrite_word(solution, layout.symbols, copy + offset_in(record, solution.text))) {
    return;
  }
  out.truncate(begin);

  Editor editor(record, layout.form, out);
  Cells cells;
  const auto replace_solution = [&] {
    const Symbols& symbols = layout.symbols.for_grids();
    if (solution.grid.empty() || !split_cells(solution.text, symbols.cells(), symbols, cells)) return;
    editor.replace_grid(cells, solution.grid, symbols);
  };
  if (solution.text.data() < puzzle.text.data()) replace_solution();
  if (!puzzle.grid.empty() && locate_cells(layout, puzzle.text, cells)) {
    layout.symbols.are_candidates() ? editor.replace_candidates(cells, puzzle.grid, layout.symbols)
                                    : editor.replace_grid(cells, puzzle.grid, layout.symbols);
  }
  if (solution.text.data() > puzzle.text.data()) replace_solution();
  editor.finish();
}

}  // namespace dlx::sudoku::text
