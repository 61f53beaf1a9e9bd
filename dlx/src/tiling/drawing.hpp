// Finds the cells in one drawing of a board or of pieces.
#pragma once

#include <utility>

#include "formats/lines.hpp"
#include "tiling/geometry.hpp"

namespace dlx::tiling {

/// A character or a word of a drawing. `start` and `end` count characters, and not bytes.
struct Token {
  std::string_view text;
  int start;
  int end;
  Cell cell;
};

/// Adds the words of one layer of a row, or else its characters. `first` is that row's first cell.
inline void add_tokens(std::string_view text, bool as_words, Cell first, std::vector<Token>& tokens) {
  int position = 0;
  bool follows_space = true;
  for (const char& byte : text) {
    const bool is_continuation = (byte & 0xC0) == 0x80;
    const bool is_space = white_space.find(byte) != npos;
    if (!is_space && (follows_space || !(as_words || is_continuation))) {
      tokens.push_back({{&byte, 0}, position, position, first});
      ++first.column;
    }
    position += is_continuation ? 0 : byte == '\t' ? 8 - position % 8 : 1;
    follows_space = is_space;
    if (is_space) continue;
    tokens.back().text = {tokens.back().text.data(), tokens.back().text.size() + 1};
    tokens.back().end = position;
  }
}

/// The same for a row of a spreadsheet, in which an empty field is a hole.
inline void add_fields(std::string_view text, Cell cell, std::vector<Token>& tokens) {
  for (; !text.empty(); ++cell.column) {
    const std::string_view field = take_up_to("\t,;", text);
    if (!field.empty()) tokens.push_back({field, 2 * cell.column, 2 * cell.column + 1, cell});
  }
}

inline std::vector<Token> tokens_of(std::span<const Line> rows, bool as_words) {
  const bool has_fields =
      std::ranges::any_of(rows, [](const Line& row) { return trim(row.text).find_first_of("\t,;") != npos; });
  const bool has_layers =
      std::ranges::any_of(rows, [](const Line& row) { return row.text.find('|') != npos; });
  std::vector<Token> tokens;
  std::map<int, std::size_t> indents;  // Of each layer.
  std::set<int> widths;
  for (int row = 0; row < std::ssize(rows); ++row) {
    std::string_view rest = rows[row].text;
    for (int layer = 0; !trim(rest).empty(); ++layer) {
      const std::size_t indent = as_words ? 0 : rest.find_first_not_of(white_space);
      const std::string_view part = has_layers ? take_up_to("|", rest) : std::exchange(rest, {});
      const std::size_t before = tokens.size();
      has_fields ? add_fields(part, {row, 0, layer}, tokens)
                 : add_tokens(part, as_words, {row, 0, layer}, tokens);
      widths.insert(static_cast<int>(tokens.size() - before));
      // Spaces cannot show where a layer starts.
      if (has_layers && (widths.size() > 1 || indents.emplace(layer, indent).first->second != indent)) {
        throw ParseError(rows[row].number,
                         "a bar separates two layers, and all must be equally wide: write a dot for each "
                         "hole, and draw no borders");
      }
    }
  }
  return tokens;
}

/// Whether the words are names such as `Jan` and `25`, and not runs of cells such as `##.` and `0110`.
inline bool are_names(std::span<const Token> words) {
  const auto is_name = [](const Token& word) {
    return word.end - word.start > 1 && word.text.find_first_of("#*.") == npos &&
           word.text.find_first_not_of("01") != npos && std::ranges::any_of(word.text, [&](char byte) {
             return byte != word.text.front() && alphabet.find(byte) != npos;
           });
  };
  return std::ranges::any_of(words, is_name) &&
         std::ranges::any_of(words, [](const Token& word) { return word.cell.column > 0; });
}

/// If the words stand in columns, a space can be a hole. Otherwise each word is one cell after the last.
inline void align_words(std::span<const Line> rows, std::vector<Token>& words) {
  std::set<int> inked;
  for (const Token& word : words) {
    for (int position = word.start; position < word.end; ++position) inked.insert(position);
  }
  std::map<int, int> columns;
  int count = 0;
  for (const int position : inked) columns[position] = inked.contains(position - 1) ? count - 1 : count++;
  const auto share_column = [&](const Token& a, const Token& b) {
    return b.cell.column > 0 && columns[a.start] == columns[b.start];
  };
  const bool are_aligned = std::ranges::adjacent_find(words, share_column) == words.end();
  const Token longest = std::ranges::max(words, {}, [](const Token& word) { return word.end - word.start; });
  int previous_end = 0;
  for (Token& word : words) {
    const int space = word.start - (word.cell.column == 0 ? *inked.begin() : previous_end + 1);
    if (!are_aligned && space > longest.end - longest.start) {
      throw ParseError(rows[word.cell.row].number,
                       "it is not clear which column " + quote(word.text) +
                           " is in: line the names up, or write a dot for each hole");
    }
    previous_end = word.end;
    if (are_aligned) word.cell.column = columns[word.start];
  }
}

/// Returns the mark of each cell. Throws ParseError.
inline std::map<Cell, std::string_view> read_drawing(std::span<const Line> rows, bool may_have_names) {
  std::vector<Token> tokens = tokens_of(rows, true);
  if (may_have_names && are_names(tokens)) {
    align_words(rows, tokens);
  } else if (tokens = tokens_of(rows, false); !tokens.empty()) {
    // Cells may have spaces between them, as in `# # .`.
    const int left = std::ranges::min(tokens, {}, &Token::start).start;
    const bool is_spaced =
        std::ranges::all_of(tokens, [&](const Token& token) { return (token.start - left) % 2 == 0; });
    for (Token& token : tokens) token.cell.column = (token.start - left) / (is_spaced ? 2 : 1);
  }
  const bool are_bits =
      std::ranges::all_of(tokens, [](const Token& token) { return token.text == "0" || token.text == "1"; });
  std::map<Cell, std::string_view> marks;
  for (const Token& token : tokens) {
    if (token.text == "+") {
      throw ParseError(rows[token.cell.row].number, "draw the cells themselves, as in ##., with no borders");
    }
    const bool is_hole =
        token.text.find_first_not_of("._-") == npos || token.text == "·" || (are_bits && token.text == "0");
    if (!is_hole) marks[token.cell] = token.text;
  }
  if (marks.empty()) {
    throw ParseError(rows.front().number,
                     "this drawing has no cells: write # for a cell, and a dot for a hole");
  }
  return marks;
}

}  // namespace dlx::tiling
