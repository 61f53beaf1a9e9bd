// Splits text into words and cells, and explains why when it cannot. It is lenient, but never turns a damaged
// puzzle into a valid one.
#include "cells/cells.hpp"

#include "text/json.hpp"

namespace dlx::sudoku::text {
namespace {

bool is_ascii(char character) { return static_cast<unsigned char>(character) < 0x80; }

/// The length of the box-drawing character, odd space or curly quote that begins `text`, or 0.
std::size_t decoration_length(std::string_view text) {
  if (text.starts_with("\u00A0") || text.starts_with("\u00A6")) return 2;
  const std::string_view character = text.substr(0, 3);
  const auto within = [&](std::string_view first, std::string_view last) {
    return character.size() == 3 && character >= first && character <= last;
  };
  const bool is_decoration = within("\u2500", "\u257F") || within("\u2000", "\u200D") ||
                             within("\u2018", "\u201F") || character == "\u3000" ||
                             character == byte_order_mark;
  return is_decoration ? 3 : 0;
}

bool all_cells(const Cells& words, const Symbols& symbols) {
  return std::ranges::all_of(words, [&](auto word) { return symbols.digit(word) != not_a_cell; });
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

/// Whether the words have `count` characters in all. A puzzle must be in equal groups: otherwise one that
/// lacks a cell would be completed by the rating that follows it.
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

/// The usual case, in one pass: every character is a cell or common punctuation, and the cells either all
/// stand apart or have no separators at all. Whatever this accepts, `split_cells_slow` reads alike.
bool split_cells_fast(std::string_view text, std::size_t count, const Symbols& symbols, Cells& cells) {
  static constexpr CharacterSet fillers(" |[]{}\"'\r\n");
  static constexpr CharacterSet separators(",;\t");
  cells.resize(count);
  std::size_t found = 0;
  bool joined = false;
  bool separated = false;
  bool after_cell = false;
  for (const char& character : text) {
    const bool is_cell = symbols.digit(character) != not_a_cell;
    if (is_cell ? found == count : !fillers.has(character) && !separators.has(character)) return false;
    if (is_cell) cells[found++] = {&character, 1};
    joined |= is_cell && after_cell;
    separated |= separators.has(character);
    after_cell = is_cell;
  }
  const bool is_row = count == static_cast<std::size_t>(symbols.size()) && !symbols.are_numbers();
  return found == count &&
         (!joined || (is_row && !separated) || (text.size() == count && !symbols.are_numbers()));
}

/// `5.` is a float only among other floats. Among single characters it is two cells, or an item's number.
bool has_stray_point(const Cells& words) {
  const auto has_point = [](std::string_view word) {
    return word.size() == 2 && is_digit(word[0]) && word[1] == '.';
  };
  const auto is_single = [](std::string_view word) { return word.size() == 1; };
  return std::ranges::any_of(words, has_point) &&
         2 * std::ranges::count_if(words, is_single) > std::ssize(words);
}

bool split_cells_slow(std::string_view text, std::size_t count, const Symbols& symbols, Cells& cells) {
  split_words(text, symbols, cells);
  for (std::string_view& cell : cells) {
    if (cell == " ") cell.remove_suffix(1);
  }
  if (fit_as_fields(cells, count, symbols)) return !has_stray_point(cells);
  std::erase_if(cells, is_empty_field);
  const bool is_boxed =
      count >= symbols.cells() && (contains(text, "-+-") || contains(text, "-|-") || cells.size() > count);
  if (is_boxed) std::erase_if(cells, is_border_word);
  if (cells.size() != count) return fit_as_characters(cells, count, symbols);
  return all_cells(cells, symbols) && !has_stray_point(cells);
}

constexpr std::string_view spreadsheet_advice =
    ": go back to the original data, and import that column as text";

bool is_quotable(std::string_view text) {
  return text.size() <= 40 && std::ranges::all_of(text, [](char byte) { return byte >= ' ' && byte <= '~'; });
}

/// Quotes a character if it is safe to print, and otherwise gives its first byte in hexadecimal.
std::string show_character(std::string_view character) {
  Buffer as_json;
  const bool is_visible = character > "\u00A0" && write_json_string(character, as_json);
  if (is_visible || is_quotable(character)) return '\'' + std::string(character) + '\'';
  const auto lead = static_cast<unsigned char>(character[0]);
  return std::string("byte 0x") + "0123456789ABCDEF"[lead / 16] + "0123456789ABCDEF"[lead % 16];
}

/// Shows the first thing in `words` that is not a cell; empty if there is none.
std::string show_stray(const Cells& words, const Symbols& symbols) {
  for (const std::string_view word : words) {
    if (symbols.digit(word) != not_a_cell || is_empty_field(word)) continue;
    for (std::string_view rest = word; !rest.empty(); rest.remove_prefix(first_character(rest).size())) {
      if (symbols.digit(first_character(rest)) == not_a_cell) return show_character(first_character(rest));
    }
    if (symbols.are_numbers() || (words.size() > 3 && word.size() == 2)) {
      return '\'' + std::string(word.substr(0, 12)) + '\'';
    }
  }
  return {};
}

}  // namespace

Token Tokenizer::take(Token::Kind kind, std::size_t length) {
  const std::string_view text = text_.substr(position_, length);
  position_ += text.size();
  return {kind, text};
}

std::size_t Tokenizer::word_length() const {
  std::size_t end = position_;
  while (end < text_.size()) {
    const char character = text_[end];
    if (!punctuation.has(character) || symbols_->digit(character) == blank) {
      if (!is_ascii(character) && decoration_length(text_.substr(end)) > 0) break;
      ++end;
    } else if (character == '\\' && symbols_->digit(first_character(text_.substr(end))) != not_a_cell) {
      end += first_character(text_.substr(end)).size();
    } else {
      break;
    }
  }
  // The exponent of a small number, as in 5.000e+00, is part of its word, even where the text ends within it.
  if (end > position_ + 3 && text_[end - 1] == 'e' && text_[end - 2] == '0') {
    const std::string_view exponent = text_.substr(end, 3);
    if (exponent == "+01" || std::string_view("+00").starts_with(exponent)) end += exponent.size();
  }
  return end - position_;
}

std::optional<Token> Tokenizer::take_quoted() {
  const std::string_view rest = text_.substr(position_);
  std::size_t end = rest.substr(1).starts_with(' ') ? 2 : 1;
  if (rest.substr(end).starts_with(rest[0])) return take(Token::empty_quotes, end + 1);
  if (mode_ != code) return std::nullopt;
  for (; end < rest.size() && rest[end] != rest[0]; end += rest[end] == '\\' ? 2 : 1) {
    if (rest[end] == '\n' || rest[end] == '\r') return std::nullopt;
  }
  return Token{Token::word, take(Token::word, end + 1).text.substr(1, end - 1)};
}

std::string_view Tokenizer::next_word() {
  Token token = next();
  while (token.kind != Token::word && token.kind != Token::end) token = next();
  return token.text;
}

Token Tokenizer::next() {
  while (position_ < text_.size()) {
    if (const std::size_t length = word_length()) {
      const Token word = take(Token::word, length);
      position_ += position_ < text_.size() && contains("\"'", text_[position_]);  // Skips a closing quote.
      return word;
    }
    const std::string_view rest = text_.substr(position_);
    switch (rest[0]) {
      case ',':
      case ';':
      case '\t': return take(Token::separator, 1);
      case '[':
      case '{':
      case '(': return take(Token::open, 1);
      case ']':
      case '}':
      case ')': return take(Token::close, 1);
      case '/':
      case '#':
        if (mode_ == prose || (rest[0] == '/' && !rest.starts_with("//"))) break;
        return take(Token::comment, rest.find_first_of("\r\n"));
      case '"':
      case '\'':
        if (const std::optional<Token> quoted = take_quoted()) return *quoted;
        break;
      case '\\': position_ += rest.size() > 1 && contains("nrt", rest[1]); break;
      default: break;
    }
    position_ += is_ascii(rest[0]) ? first_character(rest).size() : decoration_length(rest);
  }
  return take(Token::end, 0);
}

void split_words(std::string_view text, const Symbols& symbols, Cells& words) {
  words.clear();
  bool bracketed = false;
  bool separated = false;
  bool field_is_empty = true;
  Tokenizer tokens(text, symbols);
  for (Token token = tokens.next();; token = tokens.next()) {
    if (token.kind == Token::word || token.kind == Token::empty_quotes) {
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
  if (!split_cells_fast(text, count, symbols, cells) && !split_cells_slow(text, count, symbols, cells)) {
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
  const auto found = std::ranges::find(cells, blank, [&](auto cell) { return symbols.digit(cell); });
  return found == cells.end() ? std::nullopt : std::optional(*found);
}

std::string explain_cells(std::string_view subject, std::string_view text, std::size_t count,
                          const Symbols& symbols) {
  std::string message(subject);
  if (has_exponent(text)) {
    return message + " is a rounded number, probably made by a spreadsheet" + std::string(spreadsheet_advice);
  }
  Cells words;
  split_words(text, symbols, words);
  if (std::ranges::all_of(words, is_empty_field) || text == "null" || text == "None") {
    return message + " is empty";
  }
  if (const std::size_t position = text.find_first_of("*#-");
      position != npos && symbols == Symbols::pencil_marks()) {
    return message + " has '" + text[position] +
           "' among its candidates: remove it, so that cells list only digits";
  }
  const CellCounts counts = count_cells(text, symbols);
  const bool is_row = count == static_cast<std::size_t>(symbols.size());
  if (!is_row && counts.strays > counts.cells && is_quotable(trim(text))) {
    return "expected " + message + ", but found '" + std::string(trim(text)) + '\'';
  }
  for (const std::string_view mark : {"+", "#", "=", "/", "!", ":", " "}) {
    if (Cells cells; contains(text, mark) && split_cells(text, count, symbols.with_blanks(mark), cells)) {
      return message + " has '" + mark[0] + "': if that marks a blank, add --blank '" + mark[0] + '\'';
    }
  }
  if (const std::string stray = show_stray(words, symbols); !stray.empty()) {
    return message + " has " + stray +
           ", which is neither a digit of this grid nor a blank: correct it, or use --symbols or --blank";
  }
  std::size_t found = counts.cells;
  if (found < count && words.size() > found && words.size() != count) found = words.size();
  if (found == count) {
    return message +
           (symbols.are_marks()
                ? " has a misplaced candidate: digit N must be the Nth of its cell's nine characters"
                : " has its cells in groups of unequal length: remove the gaps between them");
  }
  message +=
      " has " + counted(found, symbols.are_marks() ? "mark" : "cell") + ", not " + std::to_string(count);
  if (text.size() == count) message += "; if other characters mark blanks, list them with --blank";
  const std::string_view word = trim(text, " \t\"");
  // A row may begin with any number of zeros, but half a puzzle is too many to have been leading zeros.
  const bool could_be_number = is_row || (2 * found > count && contains(word, '0'));
  if (found < count && could_be_number && only(word, "0123456789") && word[0] != '0') {
    message += "; a spreadsheet probably dropped its leading zeros" + std::string(spreadsheet_advice);
  }
  if (!is_row && found == count + 1 && words.size() == found && !word.starts_with('[')) {
    message += "; if one is an id or a rating, use --column to say which column has the first cell";
  }
  return message;
}

}  // namespace dlx::sudoku::text
