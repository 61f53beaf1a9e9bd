// The values of a flag or of a Python argument, by name. One table gives both the help and the meaning:
//
//   constexpr Choice<Side> sides[]{{"left", Side::left}, {"right", Side::right}};
//   constexpr Flag side_flag{"side", names_of<sides>, "Where to begin"};
//   std::optional<Side> side = arguments.choice("side", sides);
#pragma once

#include <array>
#include <cstddef>
#include <string_view>

namespace dlx::batch {

template <class Value>
struct Choice {
  std::string_view name;
  Value value;
};

/// Ends in a zero byte. Names that would not fit on a line of the help do not compile.
template <class Table>
constexpr std::array<char, 80> join_names(const Table& choices) {
  std::array<char, 80> text{};
  std::size_t length = 0;
  for (const auto& choice : choices) {
    if (length > 0) text.at(length++) = '|';
    for (const char letter : choice.name) text.at(length++) = letter;
  }
  return text;
}

template <const auto& choices>
inline constexpr auto joined_names = join_names(choices);

/// "left|right"
template <const auto& choices>
inline constexpr std::string_view names_of = joined_names<choices>.data();

}  // namespace dlx::batch
