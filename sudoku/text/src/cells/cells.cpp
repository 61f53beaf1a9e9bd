// Reads cells leniently, but never so as to turn a damaged puzzle into a whole one.
#include "cells/cells.hpp"

namespace dlx::sudoku::text {
namespace {

bool all_cells(const Cells& words, const Symbols& symbols) {
  return std::all_of(words.begin(), words.end(),
                     [&](std::string_view word) { return symbols.digit(word) != not_a_cell; });
}

/// Whether there are `count` fields, empty ones among them, apart from any padding at the end.
bool fit_as_fields(Cells& words, std::size_t count, const Symbols& symbols) {
  if (words.size() < count || !all_cells(words, symbols)) return false;
  const auto last = words.begin() + static_cast<std::ptrdiff_t>(count) - 1;
  if (!std::all_of(last + 1, words.end(), is_empty_field)) return false;
  // Where blanks are spelled out, an empty last field is a trailing separator after too few cells.
  const auto spelled_blank = [&](std::string_view word) {
    return !is_empty_field(word) && symbols.digit(word) == blank;
  };
  if (is_empty_field(*last) && std::any_of(words.begin(), last, spelled_blank)) return false;
  words.resize(count);
  return true;
}

/// Whether the words have `count` characters. A puzzle must be in equal groups, or else one that lacks a
/// cell would be completed by the rating that follows it.
bool fit_as_characters(Cells& cells, std::size_t count, const Symbols& symbols) {
  std::size_t group = 0;
  for (std::string_view word : std::exchange(cells, {})) {
    const std::size_t before = cells.size();
    for (; !word.empty() && cells.size() <= count; word.remove_prefix(cells.back().size())) {
      cells.push_back(first_character(word));
    }
    if (before == 0) group = cells.size();
    if (count > static_cast<std::size_t>(symbols.size()) && cells.size() != before + group) return false;
  }
  return cells.size() == count && !symbols.are_numbers() && all_cells(cells, symbols);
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
  split_words(text, symbols, cells);
  for (std::string_view& cell : cells) {
    if (cell == " ") cell.remove_suffix(1);
  }
  if (fit_as_fields(cells, count, symbols)) return !has_stray_point(cells);
  std::erase_if(cells, is_empty_field);
  const bool is_boxed =
      count >= symbols.cells() && (contains(text, "-+-") || contains(text, "-|-") || cells.size() > count);
  if (is_boxed) std::erase_if(cells, is_rule);
  if (cells.size() != count) return fit_as_characters(cells, count, symbols);
  return all_cells(cells, symbols) && !has_stray_point(cells);
}

}  // namespace

void split_words(std::string_view text, const Symbols& symbols, Cells& words) {
  words.clear();
  bool bracketed = false;
  bool separated = false;
  bool field_is_empty = true;
  Tokens tokens(text, symbols);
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

bool split_cells(std::string_view text, std::size_t count, const Symbols& symbols, Cells& cells) {
  if (!split_plainly(text, count, symbols, cells) && !split_generally(text, count, symbols, cells)) {
    return false;
  }
  for (std::size_t mark = 0; symbols.are_marks() && mark < cells.size(); ++mark) {
    if (const Digit digit = symbols.digit(cells[mark]); digit != blank && digit != mark % 9 + 1) return false;
  }
  return true;
}

bool counts_up(std::span<const std::string_view> row, const Symbols& symbols) {
  int expected = row[0] == "0" ? symbols.digit('0') : 1;
  return std::ranges::all_of(row, [&](std::string_view cell) { return symbols.digit(cell) == expected++; });
}

std::optional<std::string_view> first_blank(const Cells& cells, const Symbols& symbols) {
  const auto found = std::find_if(cells.begin(), cells.end(),
                                  [&](std::string_view cell) { return symbols.digit(cell) == blank; });
  return found == cells.end() ? std::nullopt : std::optional(*found);
}

}  // namespace dlx::sudoku::text
