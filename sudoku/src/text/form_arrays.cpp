// Bracketed literals of any language, flat or nested, alone or in lists.
#include <dlx/sudoku/rules.hpp>
#include <utility>

#include "text/causes.hpp"
#include "text/forms.hpp"
#include "text/resemblance.hpp"
#include "text/tokens.hpp"

namespace dlx::sudoku::text {
namespace {

class ArrayCutter {
 public:
  ArrayCutter(std::string_view text, bool at_end, const Symbols& symbols)
      : text_(text),
        at_end_(at_end),
        symbols_(symbols),
        size_(static_cast<std::size_t>(symbols.size())),
        tokens_(text) {}

  void cut(Cut& cut) {
    std::string_view parent;  // The bracket just before the present one, if nothing lies between them.
    for (Token token = next(); token.kind != Token::end; token = next()) {
      std::optional<Piece> piece;
      if (is_puzzle(token)) piece = Piece{Extent::of(token.text, text_)};
      if (token.kind == Token::open) piece = take_array(parent, token);
      if (starved_) return;
      parent = token.kind == Token::open && !piece ? token.text : std::string_view();
      if (piece) cut.pieces.push_back(std::move(*piece));
      if (parent.empty()) cut.size = tokens_.position();
    }
    if (at_end_) cut.size = text_.size();
  }

 private:
  /// A list with no list inside it.
  struct Leaf {
    std::string_view text;
    Tally tally;
  };

  /// The next token that matters. One that touches the end of the text may be unfinished.
  Token next() {
    Token token = tokens_.next();
    while (token.kind == Token::separator || token.kind == Token::comment) token = tokens_.next();
    const bool is_bracket = token.kind == Token::open || token.kind == Token::close;
    starved_ |= !at_end_ && !is_bracket && tokens_.position() == text_.size();
    return token;
  }

  [[nodiscard]] bool is_puzzle(const Token& token) const {
    return token.kind == Token::word && resembles_puzzle_word(token.text, symbols_) &&
           token.text.size() > 2 * size_;
  }

  /// Reads on from `open` to its partner, or stops before whatever shows that it has none.
  Leaf read_leaf(const Token& open) {
    Leaf leaf{open.text, {}};
    for (;;) {
      const Tokens before = tokens_;
      const Token token = next();
      if (token.kind == Token::open || token.kind == Token::end || is_puzzle(token)) {
        tokens_ = before;
        return leaf;
      }
      leaf.text = spanning(open.text, token.text);
      if (token.kind == Token::close) return leaf;
      leaf.tally.add_word(token.kind == Token::word ? token.text : std::string_view(), symbols_);
    }
  }

  /// Gives nothing, and reads nothing, unless `open` begins a list of cells.
  std::optional<Piece> take_array(std::string_view parent, const Token& open) {
    const Tokens before = tokens_;
    const Leaf leaf = read_leaf(open);
    // A smaller grid is a record too, though a malformed one.
    const bool is_small_row =
        !parent.empty() && leaf.tally.cells >= Rules::min_size && leaf.tally.strays == 0;
    if ((2 * leaf.tally.cells <= size_ && !is_small_row) || leaf.tally.strays > leaf.tally.cells) {
      tokens_ = before;
      return std::nullopt;
    }
    if (leaf.tally.cells > 2 * size_) return Piece{Extent::of(leaf.text, text_)};
    return take_rows(parent, leaf);
  }

  Piece take_rows(std::string_view parent, Leaf row) {
    std::string_view whole = parent.empty() ? row.text : parent;
    std::string fault;
    std::size_t rows = 0;
    std::size_t rows_before_gap = 0;
    for (;;) {
      whole = spanning(whole, row.text);
      ++rows;
      if (fault.empty() && (row.tally.cells != size_ || row.tally.strays > 0)) {
        fault = explain_cells("row " + std::to_string(rows), row.text, size_, symbols_);
      }
      if (parent.empty() && rows == size_) break;
      const Tokens before = tokens_;
      const Token token = next();
      if (token.kind == Token::close) {
        whole = spanning(whole, token.text);
        break;
      }
      // Rows without a list around them end at an empty line, once they are too many for a band.
      const bool is_parted = parent.empty() && count_line_ends(between(row.text, token.text)) > 1;
      const bool ends_grid = is_parted && 2 * (rows - std::exchange(rows_before_gap, rows)) > size_;
      if (token.kind == Token::open) row = read_leaf(token);
      if (token.kind != Token::open || row.text.size() == 1 || ends_grid) {
        tokens_ = before;
        break;
      }
    }
    if (rows != size_) fault = "the array has " + counted(rows, "row") + ", not " + std::to_string(size_);
    return {Extent::of(whole, text_), std::move(fault)};
  }

  std::string_view text_;
  bool at_end_;
  const Symbols& symbols_;
  std::size_t size_;
  Tokens tokens_;
  bool starved_ = false;
};

}  // namespace

void cut_arrays(std::string_view text, bool at_end, const Symbols& symbols, Cut& cut) {
  ArrayCutter(text, at_end, symbols).cut(cut);
}

}  // namespace dlx::sudoku::text
