// The one tokeniser behind drawn grids, arrays and puzzles among other words.
#include "text/tokens.hpp"

#include <array>

#include "text/views.hpp"

namespace dlx::sudoku::text {
namespace {

constexpr std::array<bool, 256> word_characters = [] {
  std::array<bool, 256> table{};
  table.fill(true);
  for (const unsigned char character : std::string_view(" \t\r\n,;|!+:=/\\\"'`#()[]{}<>")) {
    table[character] = false;
  }
  return table;
}();

bool is_ascii(char character) { return static_cast<unsigned char>(character) < 0x80; }

/// The length of the box-drawing character, odd space or curly quote that begins `text`, or 0.
std::size_t ornament_length(std::string_view text) {
  if (text.starts_with("\u00A0") || text.starts_with("\u00A6")) return 2;
  const std::string_view character = text.substr(0, 3);
  const auto within = [&](std::string_view first, std::string_view last) {
    return character.size() == 3 && character >= first && character <= last;
  };
  const bool is_ornament = within("\u2500", "\u257F") || within("\u2000", "\u200D") ||
                           within("\u2018", "\u201F") || character == "\u3000" ||
                           character == byte_order_mark;
  return is_ornament ? 3 : 0;
}

}  // namespace

bool is_word_character(char character) { return word_characters[static_cast<unsigned char>(character)]; }

Token Tokens::take(Token::Kind kind, std::size_t length) {
  const std::string_view text = text_.substr(position_, length);
  position_ += text.size();
  return {kind, text};
}

std::size_t Tokens::word_length() const {
  std::size_t end = position_;
  for (; end < text_.size() && is_word_character(text_[end]); ++end) {
    if (!is_ascii(text_[end]) && ornament_length(text_.substr(end)) > 0) break;
  }
  // The exponent of a small number, as in 5.000e+00, is part of its word, even where the text ends within it.
  if (end > position_ + 3 && text_[end - 1] == 'e' && text_[end - 2] == '0') {
    const std::string_view exponent = text_.substr(end, 3);
    if (exponent == "+01" || std::string_view("+00").starts_with(exponent)) end += exponent.size();
  }
  return end - position_;
}

std::size_t Tokens::empty_quotes_length() const {
  if (position_ > 0 && is_word_character(text_[position_ - 1])) return 0;  // This quote closes a word.
  for (const std::string_view quotes : {"\"\"", "''", "\" \"", "' '"}) {
    if (text_.substr(position_).starts_with(quotes)) return quotes.size();
  }
  return 0;
}

Token Tokens::next() {
  while (position_ < text_.size()) {
    if (const std::size_t length = word_length()) return take(Token::word, length);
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
        if (rest[0] == '#' || rest.starts_with("//")) return take(Token::comment, rest.find_first_of("\r\n"));
        break;
      case '"':
      case '\'':
        if (const std::size_t length = empty_quotes_length()) return take(Token::nothing, length);
        break;
      case '\\': position_ += rest.starts_with("\\n") || rest.starts_with("\\r"); break;
      default: break;
    }
    position_ += is_ascii(rest[0]) ? 1 : ornament_length(rest);
  }
  return take(Token::end, 0);
}

}  // namespace dlx::sudoku::text
