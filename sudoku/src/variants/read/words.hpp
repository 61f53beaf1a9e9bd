// Splits the text of a variant puzzle into words and numbers.
#pragma once

#include <charconv>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace dlx::sudoku {

inline std::vector<std::string_view> split_at(char mark, std::string_view text) {
  std::vector<std::string_view> parts;
  for (std::size_t begin = 0; begin <= text.size(); begin += parts.back().size() + 1) {
    parts.push_back(text.substr(begin, text.find(mark, begin) - begin));
  }
  return parts;
}

inline std::string without_spaces(std::string_view text) {
  std::string tight(text);
  std::erase_if(tight,
                [](char character) { return character == ' ' || (character >= '\t' && character <= '\r'); });
  return tight;
}

/// Nothing unless all of `word` is a number that fits.
inline std::optional<int> whole_number(std::string_view word, int base = 10) {
  int number = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number, base);
  return error == std::errc() && end == word.data() + word.size() ? std::optional(number) : std::nullopt;
}

}  // namespace dlx::sudoku
