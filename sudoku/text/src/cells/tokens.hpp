// Splits text into words, skipping whatever people draw or type between cells.
#pragma once

#include "text/symbols.hpp"
#include "text/views.hpp"

namespace dlx::sudoku::text {

struct Token {
  enum Kind {
    word,
    empty_quotes,  ///< Quotes around no text, or around one space.
    separator,     ///< A comma, semicolon or tab.
    open,          ///< Any opening bracket.
    close,
    comment,  ///< From `#` or `//` to the end of the line.
    end,
  };

  Kind kind;
  std::string_view text;
};

/// ASCII characters that are not part of a word, unless they are blanks.
inline constexpr CharacterSet punctuation(" \t\r\n,;|!+:=/\\\"'`#()[]{}<>");

class Tokenizer {
 public:
  /// In `code`, the text between quotes on one line is one word. In `prose`, nothing is a comment.
  enum Mode { cells, code, prose };

  Tokenizer(std::string_view text, const Symbols& symbols, Mode mode = cells)
      : text_(text), symbols_(&symbols), mode_(mode) {}

  Token next();

  /// Skips all other tokens. Returns an empty view at the end.
  std::string_view next_word();

  [[nodiscard]] std::size_t position() const { return position_; }
  void move_to(std::size_t position) { position_ = position; }

 private:
  Token take(Token::Kind kind, std::size_t length);
  [[nodiscard]] std::size_t word_length() const;
  std::optional<Token> take_quoted();

  std::string_view text_;
  const Symbols* symbols_;
  Mode mode_;
  std::size_t position_ = 0;
};

}  // namespace dlx::sudoku::text
