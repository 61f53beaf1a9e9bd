// Finds the cells of a row or a grid in text, and tells damaged grids from other words.
#pragma once

#include <dlx/sudoku/rules.hpp>
#include <vector>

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

/// Splits text into words, skipping whatever people draw or type between cells.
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

inline constexpr std::size_t fewest_cells = std::size_t{Rules::min_size} * Rules::min_size;

/// Each cell's own text, as a view into the record, so that it can be replaced in place.
using Cells = std::vector<std::string_view>;

/// Collects the words, and an empty view for each empty field. Lists in brackets may have a trailing comma,
/// so there only empty quotes make an empty field.
void split_words(std::string_view text, const Symbols& symbols, Cells& words);

inline bool is_empty_field(std::string_view word) { return word.empty() || word == " "; }

/// Whether a word could be part of a border, such as `---`. It could also be several blanks.
inline bool is_border_word(std::string_view word) { return word.size() >= 3 && only(word, "-_*"); }

/// Whether `text` is exactly `count` cells: one in each word or field, or else one in each character. With
/// `Symbols::marks`, each of the 729 marks counts as a cell. `cells` is overwritten either way.
bool split_cells(std::string_view text, std::size_t count, const Symbols& symbols, Cells& cells);

/// Whether `text` is exactly the cells of one puzzle.
inline bool is_grid(std::string_view text, const Symbols& symbols) {
  Cells cells;
  return split_cells(text, symbols.width(), symbols, cells);
}

inline void store_digits(const Cells& cells, const Symbols& symbols, Digit* digits) {
  for (const std::string_view cell : cells) *digits++ = symbols.digit(cell);
}

/// Whether the cells are 1, 2, 3, ... or 0, 1, 2, ..., and so could be column numbers.
bool counts_up(std::span<const std::string_view> row, const Symbols& symbols);

/// The first blank among `cells`, as it was written.
std::optional<std::string_view> first_blank(const Cells& cells, const Symbols& symbols);

/// Says why `split_cells` refused `text`. `subject` is what the message calls it: "the puzzle", "row 3".
std::string explain_cells(std::string_view subject, std::string_view text, std::size_t count,
                          const Symbols& symbols);

/// How much of some text could be cells.
struct CellCounts {
  std::size_t cells = 0;
  std::size_t blanks = 0;  ///< Among the cells.
  std::size_t strays = 0;  ///< Characters in words that are not cells.

  CellCounts& add_word(std::string_view word, const Symbols& symbols);
  CellCounts& add_text(std::string_view text, const Symbols& symbols);
};

inline CellCounts count_cells(std::string_view text, const Symbols& symbols) {
  return CellCounts().add_text(text, symbols);
}

/// Whether one word is a puzzle, perhaps a damaged one.
bool looks_like_puzzle_word(std::string_view word, const Symbols& symbols);

/// Whether a line or field is a puzzle or holds one, perhaps a damaged one.
bool looks_like_puzzle(std::string_view text, const Symbols& symbols);

/// Whether more than two thirds of a grid are filled in, which makes it a solution rather than a puzzle.
bool is_mostly_filled(std::string_view grid, const Symbols& symbols);

/// The size of the grid that has this many cells; 0 if it is no square, or smaller than the smallest grid.
std::size_t size_with_cells(std::size_t cells);

/// Whether the text is a 0/1 flag for each cell: it has more ones than a grid can, and no other digit.
bool is_mask(std::string_view text, const Symbols& symbols);

/// Whether the text has a long number as a spreadsheet shows it: `7.49E+80`.
bool has_exponent(std::string_view text);

/// The grids within free text, in order. A grid is exactly enough consecutive cells, not all blank.
std::vector<std::string_view> find_grids(std::string_view text, const Symbols& symbols);

/// The one grid with blanks within free text, such as a prompt; empty if there are none or several.
std::string_view find_puzzle_in_prose(std::string_view text, const Symbols& symbols);

}  // namespace dlx::sudoku::text
