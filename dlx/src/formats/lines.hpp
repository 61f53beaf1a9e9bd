// What the readers share: lines, tokens, and the errors and warnings that name a line.
#pragma once

#include <algorithm>
#include <charconv>
#include <dlx/text.hpp>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace dlx {

inline constexpr auto npos = std::string_view::npos;
inline constexpr std::string_view white_space = " \t\r\n\v\f";

std::string_view trim(std::string_view text);

inline std::string_view unquote(std::string_view field) {
  const bool is_quoted =
      field.size() >= 2 && field.front() == field.back() && (field[0] == '"' || field[0] == '\'');
  return is_quoted ? field.substr(1, field.size() - 2) : field;
}

/// `word` must consist of lower-case letters.
inline bool equals_ignoring_case(std::string_view text, std::string_view word) {
  return std::ranges::equal(text, word, {}, [](char letter) { return letter | ('a' - 'A'); });
}

/// Nothing unless all of `text` is a whole number that the type can hold.
template <class Whole>
std::optional<Whole> parse_whole(std::string_view text) {
  Whole number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

/// `bounds` is `a:b`, `a:`, `:b` or `b`. Throws std::invalid_argument, which quotes `token`.
Multiplicity read_multiplicity(std::string_view bounds, std::string_view token);

/// Removes the first token from `text`, and returns it; empty if none is left.
std::string_view take_token(std::string_view& text);

/// Removes the text up to the first separator that is not in quotes, and that too. Returns the text, trimmed.
std::string_view take_up_to(std::string_view separators, std::string_view& text);

/// All of the stream, without a byte-order mark. Throws ParseError if it is not text.
std::string read_text(std::istream& in);

struct Line {
  std::size_t number;     ///< From 1.
  std::string_view text;  ///< With its line end.
};

/// The lines that are not blank and do not start with `comment`.
std::vector<Line> content_lines(std::string_view text, char comment);

/// Calls `step`. If it throws std::invalid_argument, that becomes a ParseError for this line.
template <class Step>
void on_line(Line line, Step step) try {
  step();
} catch (const std::invalid_argument& fault) {
  throw ParseError(line.number, fault.what());
}

/// Adds the warnings, and the text of each option. The first line defined the items, and each other one an
/// option. Throws ParseError if there are no lines.
ParsedProblem with_lines(const Problem& problem, std::span<const Line> lines);

}  // namespace dlx
