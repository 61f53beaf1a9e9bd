// The tokenizer for drawn grids, arrays, and puzzles among other words.
#include "cells/cells.hpp"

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

}  // namespace dlx::sudoku::text
