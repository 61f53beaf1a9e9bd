// Converts between symbols and digits.
#include "text/symbols.hpp"

#include <dlx/sudoku/rules.hpp>
#include <stdexcept>

#include "cells/cells.hpp"
#include "text/json.hpp"

namespace dlx::sudoku::text {
namespace {

/// NumPy writes floats by default, and so does pandas for a column with missing values. A word with more
/// decimals than %f writes is not a float, but a row or a puzzle with two kinds of blank.
bool is_float(std::string_view cell, std::size_t most_digits) {
  const std::size_t point = cell.find('.');
  if (point == 0 || point > most_digits + cell.starts_with('-')) return false;
  return contains(cell, "e+0") || (cell.size() <= point + 7 && only(cell, "-0123456789."));
}

}  // namespace

Symbols::Symbols(Kind kind, std::string_view characters)
    : kind_(kind == Kind::characters && characters == usual_symbols(static_cast<int>(characters.size()))
                ? Kind::usual
                : kind),
      size_(static_cast<int>(characters.size())),
      characters_(".") {
  characters_ += characters;
  digits_.fill(not_a_cell);
  for (const unsigned char character : blank_characters) digits_[character] = blank;
  for (int digit = 1; digit <= (are_numbers() ? 9 : size_); ++digit) {
    digits_[static_cast<unsigned char>(characters_[digit])] = static_cast<Digit>(digit);
  }
}

Symbols Symbols::of(std::string_view characters) {
  if (characters.size() < Rules::min_size || characters.size() > Rules::max_size) {
    throw std::invalid_argument(
        "--symbols needs 4 to 25 characters, one for each digit, or the word 'numbers'");
  }
  for (const char character : characters) {
    if (character <= ' ' || character > '~' || character == '.' || punctuation.has(character)) {
      throw std::invalid_argument(
          "--symbols must be ASCII characters, and cannot include '.', spaces, quotes, brackets or "
          "separators such as ',' and '|'");
    }
    if (characters.find(character) != characters.rfind(character)) {
      throw std::invalid_argument(std::string("--symbols lists '") + character +
                                  "' twice: give each digit its own character");
    }
  }
  return {Kind::characters, characters};
}

Symbols Symbols::with_blanks(std::string_view blanks) const {
  Symbols symbols = *this;
  for (const char character : blanks) {
    const bool is_symbol = kind_ != Kind::any && digit(character) != blank && digit(character) != not_a_cell;
    if (is_symbol || contains(",;\t\r\n\"'[]{}()\\", character)) {
      throw std::invalid_argument(
          "--blank cannot include a digit of the grid, a separator, a quote, a bracket or a backslash");
    }
    const auto byte = static_cast<unsigned char>(character);
    byte < 0x80 ? void(symbols.digits_[byte] = blank) : symbols.wide_blanks_.push_back(character);
  }
  return symbols;
}

std::optional<Symbols> Symbols::in_either_case() const {
  if (kind_ != Kind::characters && !are_usual()) return std::nullopt;
  std::optional<Symbols> lenient;
  for (const char symbol : characters_) {
    const auto other = static_cast<char>(symbol ^ ('a' ^ 'A'));
    if (std::min(symbol, other) < 'A' || std::min(symbol, other) > 'Z') continue;
    // `x` is a blank by default, but may become the other case of the symbol `X`.
    const bool is_free =
        digit(other) == not_a_cell || (digit(other) == blank && contains(blank_characters, other));
    if (!is_free) return std::nullopt;
    if (!lenient) lenient = *this;
    lenient->digits_[static_cast<unsigned char>(other)] = digit(symbol);
  }
  return lenient;
}

Symbols Symbols::any(int size) {
  Symbols symbols(Kind::any, usual_symbols(size));
  for (char symbol = '!'; symbol <= '~'; ++symbol) {
    if (!punctuation.has(symbol) && symbols.digit(symbol) == not_a_cell) symbols.digits_[symbol] = 1;
  }
  return symbols;
}

const Symbols& Symbols::for_grids() const {
  static const Symbols classic_symbols;
  return are_candidates() ? classic_symbols : *this;
}

Digit Symbols::digit(std::string_view cell) const {
  if (cell.size() <= 1) return cell.empty() || cell == " " ? blank : digit(cell[0]);
  if (first_character(cell) == cell) {
    const std::string unescaped = json_unescape(cell);
    return unescaped != cell ? digit(unescaped) : contains(wide_blanks_, cell) ? blank : not_a_cell;
  }
  const auto is_mark = [&](char mark) {
    return mark > '0' && mark <= '9' && std::ranges::count(cell, mark) == 1;
  };
  if (kind_ == Kind::pencil_marks && std::ranges::all_of(cell, is_mark)) return blank;
  if (cell == "-1" || cell == "null" || cell == "None" || cell == "nan" || cell == "NaN") return blank;
  const bool has_tens = kind_ == Kind::numbers || (kind_ == Kind::any && size_ > 9);
  if (has_tens && (cell == ".." || cell == "--" || cell == "__")) return blank;
  if (!is_float(cell, has_tens ? 2 : 1) && !(has_tens && cell.size() == 2 && is_digit(cell[0]))) {
    return not_a_cell;
  }
  const double number = to_number<double>(cell).value_or(-2);
  if (number == -1) return blank;
  if (number < 0 || number > (has_tens ? size_ : 9) || number != static_cast<Digit>(number)) {
    return not_a_cell;
  }
  return number > 9 ? static_cast<Digit>(number) : digit(static_cast<char>('0' + number));
}

bool Symbols::read_word(std::string_view word, Digit* digits) const {
  if (word.size() != cells() || are_numbers() || are_candidates()) return false;
  if (are_usual() && read_usual(word.data(), size_, digits)) return true;
  for (const char character : word) {
    *digits = digit(character);
    if (*digits++ == not_a_cell) return false;
  }
  return true;
}

void Symbols::write(GridView grid, Buffer& out) const {
  if (are_usual()) return write_usual(grid.data(), size_, out.extend(cells()));
  if (!are_numbers()) {
    char* text = out.extend(grid.size());
    for (const Digit digit : grid) *text++ = characters_[digit];
    return;
  }
  for (const Digit digit : grid) out << name(digit) << ' ';
  out.truncate(out.size() - 1);
}

}  // namespace dlx::sudoku::text
