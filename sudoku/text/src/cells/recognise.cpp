// Tells damaged puzzles from other text, so that none is skipped as a title, and finds grids in prose.
#include "cells/cells.hpp"
#include "text/records.hpp"

namespace dlx::sudoku::text {

bool has_exponent(std::string_view text) {
  for (std::size_t plus = text.find('+', 2); plus != npos; plus = text.find('+', plus + 1)) {
    const std::string_view exponent = text.substr(plus + 1, 2);
    if (is_digit(text[plus - 2]) && contains("Ee", text[plus - 1]) && exponent.size() == 2 &&
        is_digit(exponent[1]) && is_digit(exponent[0]) && exponent >= "10") {
      return true;
    }
  }
  return false;
}

CellCounts& CellCounts::add_word(std::string_view word, const Symbols& symbols) {
  const bool is_one_cell = symbols.digit(word) != not_a_cell;
  do {
    const std::string_view cell = is_one_cell ? word : first_character(word);
    const Digit digit = cell.size() == 1 ? symbols.digit(cell[0]) : symbols.digit(cell);
    ++(digit == not_a_cell ? strays : cells);
    blanks += digit == blank;
    word.remove_prefix(cell.size());
  } while (!word.empty());
  return *this;
}

CellCounts& CellCounts::add_text(std::string_view text, const Symbols& symbols) {
  Tokenizer tokens(text, symbols);
  for (std::string_view word; !(word = tokens.next_word()).empty();) add_word(word, symbols);
  return *this;
}

bool looks_like_puzzle_word(std::string_view word, const Symbols& symbols) {
  if (word.size() < std::max<std::size_t>(symbols.cells() / 5, 12)) return false;
  if (word.size() != symbols.width() && is_border_word(word)) return false;
  if (symbols.digit(word) != not_a_cell) return false;  // It is one float.
  // Hardly anything else is a word of just this length, whatever its symbols.
  if (word.size() == symbols.width() && word.size() >= classic_cells &&
      word.find_first_not_of(word[0]) != npos) {
    return true;
  }
  const CellCounts counts = CellCounts().add_word(word, symbols);
  // A short word counts only if it has many blanks, which ids and dates do not.
  const bool long_enough = 2 * counts.cells >= symbols.cells() || 3 * counts.blanks >= word.size();
  return long_enough && 4 * counts.strays <= counts.cells;
}

bool looks_like_puzzle(std::string_view text, const Symbols& symbols) {
  if (has_own_rules(text)) return true;
  CellCounts counts;
  Tokenizer tokens(text, symbols);
  for (std::string_view word; !(word = tokens.next_word()).empty();) {
    if (looks_like_puzzle_word(word, symbols)) return true;
    if (!is_border_word(word)) counts.add_word(word, symbols);
  }
  // Text with one character for each cell is a puzzle, even if its blanks are spaces or punctuation.
  if (text.size() == symbols.cells() && counts.strays == 0 && counts.blanks == 0 &&
      5 * counts.cells >= text.size()) {
    return true;
  }
  return has_exponent(text) || (3 * counts.cells >= 2 * symbols.cells() && 8 * counts.strays <= counts.cells);
}

bool is_mostly_filled(std::string_view grid, const Symbols& symbols) {
  const CellCounts counts = count_cells(grid, symbols);
  return 3 * (counts.cells - counts.blanks) > 2 * symbols.cells() && !has_own_rules(grid);
}

std::size_t size_with_cells(std::size_t cells) {
  std::size_t size = Rules::min_size;
  while (size * size < cells) ++size;
  return size * size == cells ? size : 0;
}

bool is_mask(std::string_view text, const Symbols& symbols) {
  return only(text, "01.,[] \t\r\n") && std::ranges::count(text, '1') > symbols.size() &&
         !symbols.are_marks();
}

std::vector<std::string_view> find_grids(std::string_view text, const Symbols& symbols) {
  struct Sequence {
    std::string_view text;
    CellCounts counts;
  };
  std::vector<std::string_view> grids;
  Sequence sequence;
  Sequence whole_rows;  // The part up to the last line end, as the sentence below may begin with a number.
  const auto end_sequence = [&] {
    if (sequence.counts.cells != symbols.cells()) sequence = whole_rows;
    if (sequence.counts.cells == symbols.cells() && sequence.counts.blanks < sequence.counts.cells) {
      grids.push_back(sequence.text);
    }
    sequence = whole_rows = {};
  };
  Tokenizer tokens(text, symbols, Tokenizer::prose);
  for (std::string_view word; !(word = tokens.next_word()).empty();) {
    if (word.size() == symbols.cells() + 1 && word.find('.') == symbols.cells()) word.remove_suffix(1);
    const CellCounts in_word = CellCounts().add_word(word, symbols);
    if (in_word.cells != symbols.cells() && is_border_word(word)) continue;
    const std::string_view gap = sequence.counts.cells > 0 ? between(sequence.text, word) : "";
    const bool breaks_line = count_line_ends(gap) > 0 || contains(gap, "\\n");
    if (breaks_line && sequence.counts.cells % symbols.size() == 0) whole_rows = sequence;
    const bool stands_alone = in_word.strays > 0 || in_word.cells >= symbols.cells();
    if (stands_alone ||
        (breaks_line ? whole_rows.counts.cells != sequence.counts.cells : contains(gap, ':'))) {
      end_sequence();
    }
    if (in_word.strays > 0) continue;
    sequence = {sequence.counts.cells > 0 ? spanning(sequence.text, word) : word,
                sequence.counts.add_word(word, symbols)};
    if (stands_alone) end_sequence();
  }
  if (text.ends_with('\n') && sequence.counts.cells % symbols.size() == 0) whole_rows = sequence;
  end_sequence();
  return grids;
}

std::string_view find_puzzle_in_prose(std::string_view text, const Symbols& symbols) {
  std::string_view puzzle;
  Cells cells;
  for (const std::string_view grid : find_grids(text, symbols)) {
    if (!split_cells(grid, symbols.width(), symbols, cells) || !first_blank(cells, symbols)) continue;
    if (!puzzle.empty() && grid != puzzle) return {};
    puzzle = grid;
  }
  return puzzle;
}

}  // namespace dlx::sudoku::text
