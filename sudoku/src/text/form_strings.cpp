// Bracketed lists of puzzles, each one word. Every item is a record, so that results line up with the list.
#include <utility>

#include "text/forms.hpp"
#include "text/resemblance.hpp"
#include "text/tokens.hpp"

namespace dlx::sudoku::text {

bool opens_strings(std::string_view text) {
  return text.starts_with('[') && trim(text.substr(1)).find_first_of("\"'") == 0;
}

void cut_strings(std::string_view text, bool at_end, const Symbols& symbols, Cut& cut) {
  Tokens tokens(text);
  bool in_list = true;    // As it is wherever a cut ends.
  std::string_view item;  // The words since the last comma.
  std::size_t whole_pieces = 0;
  const auto end_item = [&] {
    if (!item.empty()) cut.pieces.push_back({Extent::of(std::exchange(item, {}), text)});
  };
  for (Token token = tokens.next(); token.kind != Token::end; token = tokens.next()) {
    if (token.kind == Token::word && resembles_puzzle_word(token.text, symbols)) {
      end_item();
      cut.pieces.push_back({Extent::of(token.text, text)});
    } else if (in_list && (token.kind == Token::word || token.kind == Token::nothing)) {
      item = item.empty() ? token.text : spanning(item, token.text);
    } else if (token.text == "]" || token.text == "," || token.text == "[") {
      end_item();
      if (token.text != ",") in_list = opens_strings(text.substr(offset_in(text, token.text)));
      if (!in_list) continue;
      cut.size = tokens.position();
      whole_pieces = cut.pieces.size();
    }
  }
  end_item();
  if (at_end) {
    cut.size = text.size();
  } else {
    cut.pieces.resize(whole_pieces);
  }
}

}  // namespace dlx::sudoku::text
