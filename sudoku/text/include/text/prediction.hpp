// Reads a model's prediction, in which some cells may hold tokens that are no digits.
#pragma once

#include "text/records.hpp"

namespace dlx::sudoku::text {

/// As `read_grid`. But if `text` has one character or one word for each cell, and most are digits, then each
/// of the others, such as a padding token, is read as a blank.
inline bool read_prediction(const Layout& layout, std::string_view text, std::span<Digit> grid) {
  if (read_grid(layout, text, grid)) return true;
  const Symbols& symbols = layout.symbols.for_grids();
  std::vector<Digit> found;
  if (text.size() == grid.size()) {
    for (const char character : text) found.push_back(symbols.digit(character));
  } else {
    constexpr std::string_view gaps = " \t\r\n,[]\"'";
    const Symbols numbers = Symbols::numbers(symbols.size());
    const Symbols& in_words = symbols.are_usual() ? numbers : symbols;
    for (std::size_t end = 0, begin = 0;
         (begin = text.find_first_not_of(gaps, end)) != npos && found.size() <= grid.size();) {
      end = text.find_first_of(gaps, begin);
      found.push_back(in_words.digit(text.substr(begin, end - begin)));
    }
  }
  const auto strays = static_cast<std::size_t>(std::ranges::count(found, not_a_cell));
  if (found.size() != grid.size() || 2 * strays >= grid.size()) return false;
  std::ranges::replace_copy(found, grid.begin(), not_a_cell, blank);
  return true;
}

}  // namespace dlx::sudoku::text
