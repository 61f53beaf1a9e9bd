// Tells damaged puzzles from other text, so that none is skipped as a title, and finds grids in prose.
#include "cells/cells.hpp"
#include "text/lines.hpp"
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

Tally& Tally::add_word(std::string_view word, const Symbols& symbols) {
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

Tally& Tally::add_text(std::string_view text, const Symbols& symbols) {
  Tokens tokens(text, symbols);
  for (std::string_view word; !(word = tokens.next_word()).empty();) add_word(word, symbols);
  return *this;
}

bool resembles_puzzle_word(std::string_view word, const Symbols& symbols) {
  if (word.size() < std::max<std::size_t>(symbols.cells() / 5, 12)) return false;
  if (word.size() != symbols.width() && is_rule(word)) return false;
  if (symbols.digit(word) != not_a_cell) return false;  // One float.
  // Hardly anything else is a word of just this length, whatever its symbols.
  if (word.size() == symbols.width() && word.size() >= classic::cells &&
      word.find_first_not_of(word[0]) != npos) {
    return true;
  }
  const Tally tally = Tally().add_word(word, symbols);
  // A stump counts only if it is rich in blanks, as ids and dates are not.
  const bool long_enough = 2 * tally.cells >= symbols.cells() || 3 * tally.blanks >= word.size();
  return long_enough && 4 * tally.strays <= tally.cells;
}

bool resembles_puzzle(std::string_view text, const Symbols& symbols) {
  if (has_own_rules(text)) return true;
  Tally tally;
  Tokens tokens(text, symbols);
  for (std::string_view word; !(word = tokens.next_word()).empty();) {
    if (resembles_puzzle_word(word, symbols)) return true;
    if (!is_rule(word)) tally.add_word(word, symbols);
  }
  // As many characters as cells are a puzzle, though its blanks be spaces or some other sign.
  if (text.size() == symbols.cells() && tally.strays == 0 && tally.blanks == 0 &&
      5 * tally.cells >= text.size()) {
    return true;
  }
  return has_exponent(text) || (3 * tally.cells >= 2 * symbols.cells() && 8 * tally.strays <= tally.cells);
}

bool is_mask(std::string_view text, const Symbols& symbols) {
  return only(text, "01.,[] \t\r\n") && std::ranges::count(text, '1') > symbols.size() &&
         !symbols.are_marks();
}

std::vector<std::string_view> find_grids(std::string_view text, const Symbols& symbols) {
  struct Run {
    std::string_view text;
    Tally tally;
  };
  std::vector<std::string_view> grids;
  Run run;
  Run rows;  // The run as it was at its last line end: a sentence below a grid may begin with a number.
  const auto end_run = [&] {
    if (run.tally.cells != symbols.cells()) run = rows;
    if (run.tally.cells == symbols.cells() && run.tally.blanks < run.tally.cells) grids.push_back(run.text);
    run = rows = {};
  };
  Tokens tokens(text, symbols, Tokens::prose);
  for (std::string_view word; !(word = tokens.next_word()).empty();) {
    if (word.size() == symbols.cells() + 1 && word.find('.') == symbols.cells()) word.remove_suffix(1);
    const Tally own = Tally().add_word(word, symbols);
    if (own.cells != symbols.cells() && is_rule(word)) continue;
    const std::string_view gap = run.tally.cells > 0 ? between(run.text, word) : "";
    const bool breaks_line = count_line_ends(gap) > 0 || contains(gap, "\\n");
    if (breaks_line && run.tally.cells % symbols.size() == 0) rows = run;
    const bool stands_alone = own.strays > 0 || own.cells >= symbols.cells();
    if (stands_alone || (breaks_line ? rows.tally.cells != run.tally.cells : contains(gap, ':'))) end_run();
    if (own.strays > 0) continue;
    run = {run.tally.cells > 0 ? spanning(run.text, word) : word, run.tally.add_word(word, symbols)};
    if (stands_alone) end_run();
  }
  if (text.ends_with('\n') && run.tally.cells % symbols.size() == 0) rows = run;
  end_run();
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
