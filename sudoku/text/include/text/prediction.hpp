// Reads a model's prediction, in which some cells may hold tokens that are no digits.
#pragma once

#include "text/records.hpp"

namespace dlx::sudoku::text {

/// The words of `text`, or with `splits_words` their characters, among which a tag such as `<pad>` is one.
/// Nothing if the words then differ in length, since they are no rows.
inline std::vector<std::string_view> split_tokens(std::string_view text, bool splits_words) {
  constexpr std::string_view gaps = " \t\r\n,[]\"'";
  std::vector<std::string_view> tokens;
  std::size_t words = 0;
  for (std::size_t begin = 0, end = 0, length = 0; (begin = text.find_first_not_of(gaps, end)) != npos;) {
    end = text.find_first_of(gaps, begin);
    for (std::string_view word = text.substr(begin, end - begin); !word.empty();
         word.remove_prefix(tokens.back().size())) {
      const std::size_t tag_end = word[0] == '<' ? word.substr(0, 16).find('>') : npos;
      tokens.push_back(!splits_words     ? word
                       : tag_end != npos ? word.substr(0, tag_end + 1)
                                         : first_character(word));
    }
    if (++words == 1) length = tokens.size();
    if (tokens.size() != words * length) return {};
  }
  return tokens;
}

/// As `read_grid`. But if `content` has one token for each cell, and most are digits, then each of the
/// others, such as a padding token, is read as a blank.
inline bool read_prediction(const Layout& layout, std::string_view content, std::span<Digit> grid) {
  if (read_grid(layout, content, grid)) return true;
  const std::string text = column_text(layout, content);
  std::vector<std::string_view> tokens = split_tokens(text, false);
  if (tokens.size() != grid.size()) tokens = split_tokens(text, true);
  if (tokens.size() != grid.size()) return false;
  const Symbols& symbols = layout.symbols.for_grids();
  const Symbols numbers = symbols.are_usual() ? Symbols::numbers(symbols.size()) : symbols;
  std::ranges::transform(tokens, grid.begin(), [&](std::string_view token) {
    return (token.size() == 1 ? symbols : numbers).digit(token);
  });
  const bool is_grid = 2 * std::ranges::count(grid, not_a_cell) < std::ssize(grid);
  std::ranges::replace(grid, not_a_cell, blank);
  return is_grid;
}

}  // namespace dlx::sudoku::text
