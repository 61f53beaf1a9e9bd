#include "text/resemblance.hpp"

#include <algorithm>

#include "text/tokens.hpp"
#include "text/views.hpp"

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

void Tally::add_word(std::string_view word, const Symbols& symbols) {
  const auto add = [&](Digit digit) {
    ++(digit == not_a_cell ? strays : cells);
    blanks += digit == blank;
  };
  if (const Digit digit = symbols.digit(word); digit != not_a_cell) return add(digit);
  for (const char character : word) add(symbols.digit(character));
}

Tally tally_cells(std::string_view text, const Symbols& symbols) {
  Tally tally;
  Tokens tokens(text);
  for (Token token = tokens.next(); token.kind != Token::end; token = tokens.next()) {
    if (token.kind == Token::word) tally.add_word(token.text, symbols);
  }
  return tally;
}

bool resembles_puzzle_word(std::string_view word, const Symbols& symbols) {
  if (word.size() < std::max<std::size_t>(symbols.cells() / 5, 12)) return false;
  if (word.size() != symbols.width() && only(word, "-_*")) return false;  // A ruled line.
  if (symbols.digit(word) != not_a_cell) return false;                    // One float.
  // Hardly anything else is a word of just this length, whatever its symbols.
  if (word.size() == symbols.width() && word.size() >= classic::cells &&
      word.find_first_not_of(word[0]) != npos) {
    return true;
  }
  Tally tally;
  tally.add_word(word, symbols);
  // A stump counts only if it is rich in blanks, as ids and dates are not.
  const bool long_enough = 2 * tally.cells >= symbols.cells() || 3 * tally.blanks >= word.size();
  return long_enough && 4 * tally.strays <= tally.cells;
}

bool resembles_puzzle(std::string_view text, const Symbols& symbols) {
  Tally tally;
  Tokens tokens(text);
  for (Token token = tokens.next(); token.kind != Token::end; token = tokens.next()) {
    if (token.kind != Token::word) continue;
    if (resembles_puzzle_word(token.text, symbols)) return true;
    if (token.text.size() < 3 || !only(token.text, "-_*")) tally.add_word(token.text, symbols);
  }
  return has_exponent(text) || (3 * tally.cells >= 2 * symbols.cells() && 8 * tally.strays <= tally.cells);
}

}  // namespace dlx::sudoku::text
