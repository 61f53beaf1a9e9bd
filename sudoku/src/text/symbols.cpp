// Converts between symbols and digits.
#include "text/symbols.hpp"

#include <cctype>
#include <dlx/sudoku/rules.hpp>
#include <stdexcept>

#include "text/tokens.hpp"
#include "text/views.hpp"

namespace dlx::sudoku::text {
namespace {

constexpr std::string_view usual_characters = "123456789ABCDEFGHIJKLMNOP";
constexpr std::string_view two_digit_numbers = "10111213141516171819202122232425";

std::string_view usual(int size) { return usual_characters.substr(0, static_cast<std::size_t>(size)); }

std::string_view two_digits(Digit digit) {
  return two_digit_numbers.substr(2 * (digit - std::size_t{10}), 2);
}

/// The whole part of `5.`, `5.00` or `5.000e+00`, or the two digits of `1.200e+01`. Other text stays as it
/// is.
std::string_view without_fraction(std::string_view cell) {
  constexpr std::size_t most_decimals = 6;  // Of %f. More would be a row or a puzzle with two kinds of blank.
  const std::size_t point = cell.substr(0, 3).find('.');
  if (point == 0 || point == npos || !is_digit(cell[point - 1])) return cell;
  std::string_view fraction = cell.substr(point + 1);
  const bool has_tens = fraction.ends_with("e+01");
  if (has_tens || fraction.ends_with("e+00")) {
    fraction.remove_suffix(4);
  } else if (fraction.size() > most_decimals) {
    return cell;
  }
  if (!has_tens) return only(fraction, "0") ? cell.substr(0, point) : cell;
  if (point != 1 || fraction.empty() || !is_digit(fraction[0]) || !only(fraction.substr(1), "0")) return cell;
  const int number = 10 * (cell[0] - '0') + fraction[0] - '0';
  return number >= 10 && number <= Rules::max_size ? two_digits(static_cast<Digit>(number)) : cell;
}

}  // namespace

Symbols::Symbols(Kind kind, std::string_view characters)
    : kind_(kind == Kind::characters && characters == usual(9) ? Kind::classic : kind),
      size_(static_cast<int>(characters.size())),
      characters_(".") {
  characters_ += characters;
  digits_.fill(not_a_cell);
  for (const unsigned char character : blank_characters) digits_[character] = blank;
  for (int digit = 1; digit <= (are_numbers() ? 9 : size_); ++digit) {
    digits_[static_cast<unsigned char>(characters_[digit])] = static_cast<Digit>(digit);
  }
}

Symbols::Symbols(int size) : Symbols(Kind::characters, usual(size)) {}

Symbols Symbols::of(std::string_view characters) {
  if (characters.size() < Rules::min_size || characters.size() > Rules::max_size) {
    throw std::invalid_argument("--symbols takes one character for each digit, 4 to 25 in all, or 'numbers'");
  }
  for (const char character : characters) {
    if (character <= ' ' || character > '~' || character == '.' || !is_word_character(character)) {
      throw std::invalid_argument("--symbols takes ASCII letters, digits and signs that do not part cells");
    }
    if (characters.find(character) != characters.rfind(character)) {
      throw std::invalid_argument(std::string("--symbols lists '") + character + "' twice");
    }
  }
  return {Kind::characters, characters};
}

Symbols Symbols::numbers(int size) { return size <= 9 ? Symbols(size) : Symbols(Kind::numbers, usual(size)); }

Symbols Symbols::candidates() { return {Kind::candidates, usual(9)}; }

Symbols Symbols::any(int size) {
  Symbols symbols(Kind::any, usual(size));
  for (int letter = 'A'; letter <= 'Z'; ++letter) {
    if (letter != 'X') symbols.digits_[letter] = symbols.digits_[std::tolower(letter)] = 1;
  }
  return symbols;
}

const Symbols& Symbols::for_grids() const {
  static const Symbols classic_symbols;
  return are_candidates() ? classic_symbols : *this;
}

Digit Symbols::digit(std::string_view cell) const {
  // NumPy holds floats unless told otherwise, and so does a pandas column with gaps.
  if (cell.size() > 1) cell = without_fraction(cell);
  if (cell.size() == 1) return cell[0] == ' ' ? blank : digit(cell[0]);
  if (cell.empty() || cell == "-1" || cell == "null" || cell == "None" || cell == "nan" || cell == "NaN") {
    return blank;
  }
  if (cell.size() != 2 || (kind_ != Kind::numbers && kind_ != Kind::any)) return not_a_cell;
  if (cell == ".." || cell == "--" || cell == "__") return blank;
  if (!is_digit(cell[0]) || !is_digit(cell[1])) return not_a_cell;
  const int number = 10 * (cell[0] - '0') + cell[1] - '0';
  return number <= size_ ? static_cast<Digit>(number) : not_a_cell;
}

std::string_view Symbols::two_digit_name(Digit digit) { return two_digits(digit); }

bool Symbols::read_characters(std::string_view word, Digit* digits) const {
  if (are_numbers() || are_candidates()) return false;
  for (const char character : word) {
    *digits = digit(character);
    if (*digits++ == not_a_cell) return false;
  }
  return true;
}

void Symbols::write_names(GridView grid, Buffer& out) const {
  if (!are_numbers()) {
    char* text = out.extend(grid.size());
    for (const Digit digit : grid) *text++ = characters_[digit];
    return;
  }
  for (const Digit digit : grid) out << name(digit) << ' ';
  out.truncate(out.size() - 1);
}

}  // namespace dlx::sudoku::text
