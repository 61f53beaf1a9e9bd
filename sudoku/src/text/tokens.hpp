// Splits text into words, passing over whatever people draw or type between cells.
#pragma once

#include <cstddef>
#include <string_view>

namespace dlx::sudoku::text {

struct Token {
  enum Kind {
    word,
    nothing,    ///< Quotes around no text, or around one space.
    separator,  ///< A comma, semicolon or tab.
    open,       ///< Any opening bracket.
    close,
    comment,  ///< From `#` or `//` to the end of the line.
    end,
  };

  Kind kind;
  std::string_view text;
};

/// Whether an ASCII character can be part of a word.
bool is_word_character(char character);

class Tokens {
 public:
  explicit Tokens(std::string_view text) : text_(text) {}

  Token next();

  [[nodiscard]] std::size_t position() const { return position_; }

 private:
  Token take(Token::Kind kind, std::size_t length);
  [[nodiscard]] std::size_t word_length() const;
  [[nodiscard]] std::size_t empty_quotes_length() const;

  std::string_view text_;
  std::size_t position_ = 0;
};

}  // namespace dlx::sudoku::text
