#include "text/write.hpp"

#include <dlx/sudoku/variants.hpp>
#include <stdexcept>

#include "read/read.hpp"
#include "text/json.hpp"

namespace dlx::sudoku::text {
namespace {

void draw_cell(std::string_view name, Highlight highlight, Buffer& out) {
  if (highlight != Highlight::none) out << (highlight == Highlight::wrong ? "\x1B[1;7;31m" : "\x1B[1;33m");
  out << name;
  if (highlight != Highlight::none) out << "\x1B[0m";
}

/// The content of a field that holds a puzzle with its own rules, after the replacement.
std::string replaced_variant(const Layout& layout, const Replacement& puzzle) {
  const std::string plain = variant_text(layout, puzzle.text);
  std::string changed =
      puzzle.variant.empty() ? with_givens(plain, puzzle.grid) : std::string(puzzle.variant);
  if (plain == puzzle.text) return changed;
  Buffer out;
  layout.format == FileFormat::table ? write_field(changed, layout.separator, out)
                                     : void(write_json_string(changed, out));
  return std::string(out.view().substr(1, out.size() - 2));  // The field keeps its own quotes.
}

struct Edit {
  std::string_view old;  ///< A view into the record.
  std::string_view text;
};

/// Among candidates only givens are replaced: the other cells keep their marks.
void add_mark_edits(const Cells& marks, GridView grid, const Symbols& symbols, std::vector<Edit>& edits) {
  const std::string_view absent = first_blank(marks, symbols).value_or(".");
  for (std::size_t cell = 0; cell < grid.size(); ++cell) {
    const auto own = std::span(marks).subspan(9 * cell, 9);
    const auto is_present = [&](std::string_view mark) { return symbols.digit(mark) != blank; };
    if (grid[cell] == blank && std::ranges::count_if(own, is_present) != 1) continue;
    for (Digit digit = 1; digit <= 9; ++digit) {
      const bool stays = grid[cell] == blank || grid[cell] == digit;
      if (stays != is_present(own[digit - 1])) {
        edits.push_back({own[digit - 1], stays ? symbols.name(digit) : absent});
      }
    }
  }
}

/// `symbols` must outlive the edits.
void add_edits(FileFormat format, const Replacement& replacement, const Symbols& symbols,
               std::vector<Edit>& edits) {
  Cells cells;
  if (!locate_cells(format, replacement.text, symbols, cells)) {
    throw std::logic_error("a grid to be replaced cannot be read");
  }
  if (symbols.are_marks()) return add_mark_edits(cells, replacement.grid, symbols, edits);
  const std::string_view blank_name =
      symbols.are_candidates()
          ? "123456789"
          : first_blank(cells, symbols).value_or(symbols.digit('0') == blank ? "0" : ".");
  for (std::size_t cell = 0; cell < cells.size(); ++cell) {
    const std::string_view old = cells[cell];
    const Digit digit = replacement.grid[cell];
    if (symbols.digit(old) == digit) continue;
    const std::string_view name = digit == blank ? blank_name : symbols.name(digit);
    // A float keeps its fraction, and so its width.
    const bool is_float = old.size() > 1 && is_digit(old[0]) && old[1] == '.' && !old.ends_with("e+01");
    edits.push_back({is_float && name.size() == 1 && is_digit(name[0]) ? old.substr(0, 1) : old, name});
  }
}

/// The common case, a grid in one word, needs no search for its cells.
bool overwrite_word(const Replacement& replacement, const Symbols& symbols, char* copy) {
  std::array<Digit, Rules::max_size * Rules::max_size> old;
  const std::string_view word = replacement.text;
  const GridView grid = replacement.grid;
  if (grid.empty() || !symbols.read_word(word, old.data())) return false;
  const std::size_t blank_cell =
      std::string_view(reinterpret_cast<const char*>(old.data()), word.size()).find('\0');
  const char blank_name = blank_cell == npos ? '.' : word[blank_cell];
  for (std::size_t cell = 0; cell < word.size(); ++cell) {
    if (old[cell] != grid[cell]) copy[cell] = grid[cell] == blank ? blank_name : symbols.name(grid[cell])[0];
  }
  return true;
}

}  // namespace

void draw_grid(GridView grid, const Rules& rules, const Symbols& symbols, Buffer& out,
               std::span<const Highlight> highlights) {
  const int size = rules.size();
  const BoxShape box = rules.box().value_or(BoxShape{size, size});
  const int box_width = box.columns * (symbols.are_numbers() ? 3 : 2) + 1;
  std::string border(size / box.columns * (box_width + 1) + 1, '-');
  for (std::size_t corner = 0; corner < border.size(); corner += box_width + 1) border[corner] = '+';
  for (int row = 0; row < size; ++row) {
    if (row % box.rows == 0) out << border << '\n';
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
  out << border << '\n';
}

void write_puzzle(PuzzleView puzzle, const Symbols& symbols, Buffer& out) {
  if (puzzle.exclusions.empty()) return symbols.write(puzzle.givens, out);
  char* marks = out.extend(9 * puzzle.givens.size());
  for (std::size_t mark = 0; mark < 9 * puzzle.givens.size(); ++mark) {
    const Digit given = puzzle.givens[mark / 9];
    marks[mark] = given == blank || given == mark % 9 + 1 ? "123456789"[mark % 9] : '.';
  }
  for (const Exclusion& exclusion : puzzle.exclusions) marks[9 * exclusion.cell + exclusion.digit - 1] = '.';
}

void write_cell_name(Cell cell, int size, Buffer& out) {
  out << 'r' << std::to_string(cell / size + 1) << 'c' << std::to_string(cell % size + 1);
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

void rewrite_record(const Layout& layout, std::string_view record, Replacement puzzle,
                    std::span<const Replacement> others, Buffer& out) {
  const std::size_t begin = out.size();
  char* copy = out.extend(record.size());
  std::copy(record.begin(), record.end(), copy);
  const auto overwrite = [&](const Replacement& replacement) {
    return overwrite_word(replacement, layout.symbols, copy + offset_in(record, replacement.text));
  };
  if ((puzzle.grid.empty() || overwrite(puzzle)) && std::ranges::all_of(others, overwrite)) return;
  out.truncate(begin);

  std::vector<Edit> edits;
  std::string variant;
  if (!puzzle.grid.empty() && has_own_rules(puzzle.text)) {
    edits.push_back({puzzle.text, variant = replaced_variant(layout, puzzle)});
  } else if (!puzzle.grid.empty()) {
    add_edits(layout.format, puzzle, layout.symbols, edits);
  }
  const Symbols& symbols = layout.symbols.for_grids();
  const std::optional<Symbols> lenient = symbols.in_either_case();
  for (const Replacement& other : others) {
    other.grid.empty() ? edits.push_back({other.text, {}})
                       : add_edits(layout.format, other, lenient ? *lenient : symbols, edits);
  }
  edits.push_back({record.substr(record.size()), {}});
  std::ranges::stable_sort(edits, {}, [](const Edit& edit) { return edit.old.data(); });
  for (const auto& [old, text] : edits) {
    const std::string_view before = record.substr(0, offset_in(record, old));
    out << before << text;
    record.remove_prefix(before.size() + old.size());
  }
}

}  // namespace dlx::sudoku::text
