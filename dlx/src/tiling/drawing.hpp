// Finds the cells in one drawing of a board or of pieces. A stray mark must never become a cell, so a drawing
// is refused unless it has one mark, a letter for each piece, or a name for each cell.
#pragma once

#include <utility>

#include "formats/lines.hpp"
#include "tiling/geometry.hpp"

namespace dlx::tiling {

inline bool starts_character(char byte) { return (byte & 0xC0) != 0x80; }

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
    const bool is_continuation = !starts_character(byte);
    const bool is_space = white_space.find(byte) != npos;
    if (!is_space && (follows_space || !(as_words || is_continuation))) {
      tokens.push_back({text.substr(&byte - text.data(), 0), position, position, first});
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
    const std::string_view field = unquote(take_up_to("\t,;", text));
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

using Marks = std::map<Cell, std::string_view>;

inline Marks without_holes(std::span<const Token> tokens) {
  const bool are_bits =
      std::ranges::all_of(tokens, [](const Token& token) { return token.text == "0" || token.text == "1"; });
  Marks marks;
  for (const auto& [text, start, end, cell] : tokens) {
    if (text.find_first_not_of("._") != npos && text != "·" && !(are_bits && text == "0")) marks[cell] = text;
  }
  return marks;
}

/// Takes each character for a cell or a hole. They may have spaces between them, as in `# # .`.
inline Marks read_picture(std::span<const Line> rows) {
  std::vector<Token> tokens = tokens_of(rows, false);
  if (without_holes(tokens).empty()) {
    throw ParseError(rows.front().number,
                     "this drawing has no cells: write # for a cell, and a dot for a hole");
  }
  const int left = std::ranges::min(tokens, {}, &Token::start).start;
  const bool is_spaced =
      std::ranges::all_of(tokens, [&](const Token& token) { return (token.start - left) % 2 == 0; });
  for (Token& token : tokens) token.cell.column = (token.start - left) / (is_spaced ? 2 : 1);
  return without_holes(tokens);
}

/// Returns the first cell whose mark is not one character, or differs from the first mark.
inline Marks::const_iterator find_other_mark(const Marks& marks) {
  return std::ranges::find_if(marks, [&](const auto& entry) {
    return entry.second != marks.begin()->second ||
           std::ranges::count_if(entry.second, starts_character) != 1;
  });
}

/// `or_else` is the other way to draw that is allowed here.
[[noreturn]] inline void refuse_mark(std::span<const Line> rows, const Marks::value_type& mark,
                                     const std::string& or_else) {
  throw ParseError(
      rows[mark.first.row].number,
      quote(mark.second) +
          " may not be meant as a cell: draw cells with one mark, such as #, and holes with dots" + or_else +
          ". A comment starts with //, and | separates layers");
}

/// Takes each word for the name of a cell. It returns none unless they differ, apart from `*`, and a row has
/// several.
inline Marks read_names(std::span<const Line> rows) {
  std::vector<Token> words = tokens_of(rows, true);
  std::set<std::string_view> seen;
  for (const auto& [cell, name] : without_holes(words)) {
    if (name != "*" && (name.find_first_of("#*=+[]") != npos || !seen.insert(name).second)) return {};
  }
  if (std::ranges::none_of(words, [](const Token& word) { return word.cell.column > 0; })) return {};
  align_words(rows, words);
  return without_holes(words);
}

}  // namespace dlx::tiling
