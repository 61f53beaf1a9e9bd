#include "text/write.hpp"

#include <algorithm>

namespace dlx::sudoku::text {
namespace {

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

void write_puzzle(PuzzleView puzzle, const Symbols& symbols, Buffer& out) {
  if (puzzle.exclusions.empty()) return symbols.write(puzzle.givens, out);
  char* marks = out.extend(9 * puzzle.givens.size());
  for (std::size_t mark = 0; mark < 9 * puzzle.givens.size(); ++mark) {
    const Digit given = puzzle.givens[mark / 9];
    marks[mark] = given == blank || given == mark % 9 + 1 ? "123456789"[mark % 9] : '.';
  }
  for (const Exclusion& exclusion : puzzle.exclusions) marks[9 * exclusion.cell + exclusion.digit - 1] = '.';
}

std::string digit_characters(const Symbols& symbols) {
  std::string characters;
  for (int digit = 1; digit <= symbols.size() && !symbols.are_numbers(); ++digit) {
    characters += symbols.name(static_cast<Digit>(digit));
  }
  return characters;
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

}  // namespace dlx::sudoku::text
