// Draws grids and edits records in place.
#include "text/write.hpp"

#include <algorithm>

#include "text/records.hpp"

namespace dlx::sudoku::text {
namespace {

void write_number(int number, Buffer& out) {
  if (number >= 10) out << static_cast<char>('0' + number / 10);
  out << static_cast<char>('0' + number % 10);
}

void draw_border(int boxes, int box_width, Buffer& out) {
  for (int box = 0; box < boxes; ++box) {
    out << '+';
    std::fill_n(out.extend(static_cast<std::size_t>(box_width)), box_width, '-');
  }
  out << "+\n";
}

void draw_cell(std::string_view name, Highlight highlight, Buffer& out) {
  if (highlight != Highlight::none) out << (highlight == Highlight::wrong ? "\x1B[1;7;31m" : "\x1B[1;33m");
  out << name;
  if (highlight != Highlight::none) out << "\x1B[0m";
}

/// Copies a record from left to right, changing cells on the way.
class Editor {
 public:
  Editor(std::string_view record, Buffer& out) : rest_(record), out_(out) {}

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

  void finish() { write_with_line_feeds(rest_, out_); }

 private:
  void replace(std::string_view part, std::string_view text) {
    const std::size_t offset = offset_in(rest_, part);
    write_with_line_feeds(rest_.substr(0, offset), out_);
    out_ << text;
    rest_.remove_prefix(offset + part.size());
  }

  std::string_view rest_;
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

void draw_grid(GridView grid, const Rules& rules, const Symbols& symbols, Buffer& out,
               std::span<const Highlight> highlights) {
  const int size = rules.size();
  const BoxShape box = rules.box().value_or(BoxShape{size, size});
  const int box_width = box.columns * (symbols.are_numbers() ? 3 : 2) + 1;
  for (int row = 0; row < size; ++row) {
    if (row % box.rows == 0) draw_border(size / box.columns, box_width, out);
    for (int column = 0; column < size; ++column) {
      const auto cell = static_cast<Cell>(row * size + column);
      const std::string_view name = symbols.name(grid[cell]);
      if (column % box.columns == 0) out << "| ";
      if (symbols.are_numbers() && name.size() == 1) out << ' ';
      draw_cell(name, highlights.empty() ? Highlight::none : highlights[cell], out);
      out << ' ';
    }
    out << "|\n";
  }
  draw_border(size / box.columns, box_width, out);
}

void write_cell_name(Cell cell, int size, Buffer& out) {
  write_number(cell / size + 1, out << 'r');
  write_number(cell % size + 1, out << 'c');
}

std::string describe_clash(GridView givens, const Rules& rules, const Symbols& symbols) {
  const std::optional<Clash> clash = rules.find_clash(givens);
  if (!clash) return {};
  Buffer out;
  write_cell_name(clash->first, rules.size(), out << symbols.name(givens[clash->first]) << " is at both ");
  write_cell_name(clash->second, rules.size(), out << " and ");
  return std::string(out.view());
}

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

  Editor editor(record, out);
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
