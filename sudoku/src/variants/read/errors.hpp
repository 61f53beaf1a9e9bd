// Small things that the readers of variant puzzles share.
#pragma once

#include <charconv>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace dlx::sudoku {

/// A user's word, fit for a message: in quotes, short, and unable to steer a terminal.
inline std::string in_quotes(std::string_view word) {
  constexpr std::size_t longest = 40;
  std::string shown;
  for (const char character : word.substr(0, longest)) {
    shown += character >= ' ' && character <= '~' ? character : '?';
  }
  return '"' + shown + (word.size() > longest ? "...\"" : "\"");
}

class UnsupportedRule : public std::invalid_argument {
 public:
  explicit UnsupportedRule(const std::string& rule)
      : std::invalid_argument(std::string(before) + rule + std::string(after)) {}

  /// As the message names it.
  [[nodiscard]] std::string rule() const {
    const std::string_view message = what();
    return std::string(message.substr(before.size(), message.size() - before.size() - after.size()));
  }

 private:
  static constexpr std::string_view before = "the rule ";
  static constexpr std::string_view after = " is not supported";
};

[[noreturn]] inline void throw_unsupported(std::string_view name, std::string_view detail = "") {
  throw UnsupportedRule(in_quotes(name) + std::string(detail));
}

/// Nothing unless all of `word` is a number that fits.
inline std::optional<int> whole_number(std::string_view word, int base = 10) {
  int number = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number, base);
  return error == std::errc() && end == word.data() + word.size() ? std::optional(number) : std::nullopt;
}

}  // namespace dlx::sudoku
