// Reads cells leniently, but never so as to turn a damaged puzzle into a whole one.
#include "text/cells.hpp"

#include <algorithm>

#include "text/lines.hpp"
#include "text/tokens.hpp"

namespace dlx::sudoku::text {
namespace {

constexpr std::string_view spreadsheet_advice = ": export the data again, or import that column as text";

/// Collects the words, and an empty view for each empty field. Brackets allow a trailing comma, so
/// among them only empty quotes make an empty field.
void split_words(std::string_view text, Cells& words) {
  words.clear();
  bool bracketed = false;
  bool separated = false;
  bool field_is_empty = true;
  Tokens tokens(text);
  for (Token token = tokens.next();; token = tokens.next()) {
    if (token.kind == Token::word || token.kind == Token::nothing) {
      words.push_back(token.kind == Token::word ? token.text : token.text.substr(1, token.text.size() - 2));
      field_is_empty = false;
    } else if (token.kind == Token::open) {
      bracketed = true;
    } else if (token.kind == Token::separator || token.kind == Token::end) {
      separated |= token.kind == Token::separator;
      if (field_is_empty && separated && !bracketed) words.push_back(token.text.substr(0, 0));
      if (token.kind == Token::end) return;
      field_is_empty = true;
    }
  }
}

bool is_empty(std::string_view word) { return word.empty() || word == " "; }

bool all_cells(const Cells& words, const Symbols& symbols) {
  return std::all_of(words.begin(), words.end(),
                     [&](std::string_view word) { return symbols.digit(word) != not_a_cell; });
}

/// Whether there are `count` fields, empty ones among them, apart from any padding at the end.
bool fit_as_fields(Cells& words, std::size_t count, const Symbols& symbols) {
  if (words.size() < count || !all_cells(words, symbols)) return false;
  const auto last = words.begin() + static_cast<std::ptrdiff_t>(count) - 1;
  if (!std::all_of(last + 1, words.end(), is_empty)) return false;
  // Where blanks are spelled out, an empty last field is a trailing separator after too few cells.
  const auto spelled_blank = [&](std::string_view word) {
    return !is_empty(word) && symbols.digit(word) == blank;
  };
  if (is_empty(*last) && std::any_of(words.begin(), last, spelled_blank)) return false;
  words.resize(count);
  return true;
}

/// Whether the words have `count` characters. A puzzle must be in equal groups, or else one that lacks a
/// cell would be completed by the rating that follows it.
bool fit_as_characters(Cells& words, std::size_t count, const Symbols& symbols) {
  std::size_t total = 0;
  for (const std::string_view word : words) {
    if (count > static_cast<std::size_t>(symbols.size()) && word.size() != words[0].size()) return false;
    total += word.size();
  }
  if (total != count || symbols.are_numbers()) return false;
  std::size_t word_count = words.size();
  words.resize(count);
  while (word_count > 0) {  // Backwards, so that no word is overwritten before it is spread.
    const std::string_view word = words[--word_count];
    for (std::size_t index = word.size(); index > 0;) words[--total] = word.substr(--index, 1);
  }
  return all_cells(words, symbols);
}

/// The usual case in one pass: every character is a cell or a common sign between cells, and either the cells
/// stand alone or they are a row without separators. It accepts nothing that the general way would read
/// otherwise.
bool split_plainly(std::string_view text, std::size_t count, const Symbols& symbols, Cells& cells) {
  static constexpr CharacterSet signs(" |[]{}\"'\r\n");
  static constexpr CharacterSet separators(",;\t");
  cells.resize(count);
  std::size_t found = 0;
  bool joined = false;
  bool separated = false;
  bool after_cell = false;
  for (const char& character : text) {
    const bool is_cell = symbols.digit(character) != not_a_cell;
    if (is_cell ? found == count : !signs.has(character) && !separators.has(character)) return false;
    if (is_cell) cells[found++] = {&character, 1};
    joined |= is_cell && after_cell;
    separated |= separators.has(character);
    after_cell = is_cell;
  }
  const bool is_row = count == static_cast<std::size_t>(symbols.size()) && !symbols.are_numbers();
  return found == count &&
         (!joined || (is_row && !separated) || (text.size() == count && !symbols.are_numbers()));
}

/// `5.` is a float among its like. Among single characters it is two cells, or the number of a list's item.
bool has_stray_point(const Cells& words) {
  const auto has_point = [](std::string_view word) {
    return word.size() == 2 && is_digit(word[0]) && word[1] == '.';
  };
  const auto is_single = [](std::string_view word) { return word.size() == 1; };
  return std::any_of(words.begin(), words.end(), has_point) &&
         2 * static_cast<std::size_t>(std::count_if(words.begin(), words.end(), is_single)) > words.size();
}

bool split_generally(std::string_view text, std::size_t count, const Symbols& symbols, Cells& cells) {
  split_words(text, cells);
  for (std::string_view& cell : cells) {
    if (cell == " ") cell.remove_suffix(1);
  }
  if (fit_as_fields(cells, count, symbols)) return !has_stray_point(cells);
  std::erase_if(cells, is_empty);
  if (cells.size() != count) return fit_as_characters(cells, count, symbols);
  return all_cells(cells, symbols) && !has_stray_point(cells);
}

/// The first candidate mark that is neither a blank nor the digit of its place.
std::size_t misplaced_mark(const Cells& marks, const Symbols& symbols) {
  for (std::size_t index = 0; index < marks.size(); ++index) {
    const Digit digit = symbols.digit(marks[index]);
    if (digit != blank && digit != index % 9 + 1) return index;
  }
  return npos;
}

/// A long number as a spreadsheet shows it: `7.49E+80`.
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

bool is_quotable(std::string_view text) {
  return text.size() <= 40 &&
         std::all_of(text.begin(), text.end(), [](char byte) { return byte >= ' ' && byte <= '~'; });
}

/// The character that begins `text`, in a form that is safe to show.
std::string show_character(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  const std::size_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : lead >= 0xC3 ? 2 : 1;
  const std::string_view character = text.substr(0, length);
  const bool whole =
      character.size() == length &&
      std::all_of(character.begin() + 1, character.end(), [](char byte) { return (byte & 0xC0) == 0x80; });
  if (length > 1 ? whole : lead >= ' ' && lead <= '~') return '\'' + std::string(character) + '\'';
  constexpr std::string_view hex = "0123456789ABCDEF";
  return std::string("byte 0x") + hex[lead / 16] + hex[lead % 16];
}

/// Names the first thing in `words` that is no cell, or gives nothing.
std::string show_stray(const Cells& words, const Symbols& symbols) {
  for (const std::string_view word : words) {
    if (symbols.digit(word) != not_a_cell || is_empty(word)) continue;
    for (std::size_t index = 0; index < word.size(); ++index) {
      if (symbols.digit(word[index]) == not_a_cell) return show_character(word.substr(index));
    }
    if (symbols.are_numbers() || (words.size() > 3 && word.size() == 2)) {
      return '\'' + std::string(word.substr(0, 12)) + '\'';
    }
  }
  return {};
}

}  // namespace

bool split_cells(std::string_view text, std::size_t count, const Symbols& symbols, Cells& cells) {
  if (!split_plainly(text, count, symbols, cells) && !split_generally(text, count, symbols, cells))
    return false;
  return !symbols.are_candidates() || misplaced_mark(cells, symbols) == npos;
}

std::optional<std::string_view> first_blank(const Cells& cells, const Symbols& symbols) {
  const auto found = std::find_if(cells.begin(), cells.end(),
                                  [&](std::string_view cell) { return symbols.digit(cell) == blank; });
  return found == cells.end() ? std::nullopt : std::optional(*found);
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
      word.find_first_not_of(word[0]) != npos)
    return true;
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

std::string explain_cells(std::string_view subject, std::string_view text, std::size_t count,
                          const Symbols& symbols) {
  std::string cause(subject);
  if (has_exponent(text)) {
    return cause + " is a rounded number, probably made by a spreadsheet" + std::string(spreadsheet_advice);
  }
  Cells words;
  split_words(text, words);
  if (std::all_of(words.begin(), words.end(), is_empty)) return cause + " is empty";
  if (const Tally tally = tally_cells(text, symbols); tally.strays > tally.cells && is_quotable(trim(text))) {
    return '\'' + std::string(trim(text)) + "' stands where " + cause + " should be";
  }
  if (const std::string stray = show_stray(words, symbols); !stray.empty()) {
    return cause + " has " + stray + ", which is neither a symbol nor a blank";
  }
  std::size_t found = tally_cells(text, symbols).cells;
  if (found < count && words.size() > found && words.size() != count) found = words.size();
  if (found == count) {
    return cause + (symbols.are_candidates() ? " has a candidate outside its digit's place"
                                             : " is broken into uneven parts");
  }
  cause +=
      " has " + counted(found, symbols.are_candidates() ? "mark" : "cell") + ", not " + std::to_string(count);
  const std::string_view word = trim(text, " \t\"");
  // A row may open with any number of blanks, but a puzzle that lost half its cells lost them otherwise.
  const bool is_row = count == static_cast<std::size_t>(symbols.size());
  const bool could_be_number = is_row || (2 * found > count && contains(word, '0'));
  if (found < count && could_be_number && only(word, "0123456789") && word[0] != '0') {
    cause += "; a spreadsheet probably dropped its leading zeros" + std::string(spreadsheet_advice);
  }
  if (!is_row && found == count + 1 && words.size() == found && !word.starts_with('[')) {
    cause += "; if one is an id or a rating, give the first cell's column with --column";
  }
  return cause;
}

std::string counted(std::size_t count, std::string_view noun) {
  return std::to_string(count) + ' ' + std::string(noun) + (count == 1 ? "" : "s");
}

}  // namespace dlx::sudoku::text
