// What the readers share: lines, tokens, and a builder that knows which line each item and option came from.
#pragma once

#include <algorithm>
#include <charconv>
#include <dlx/text.hpp>
#include <functional>
#include <optional>
#include <span>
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

/// Builds a problem line by line, and collects the warnings and the text of each option.
class LineBuilder {
 public:
  /// Calls `step` with `line` as the current one. If it throws std::invalid_argument, that becomes a
  /// ParseError.
  void read(Line line, const std::function<void()>& step);

  ParsedProblem finish();

  [[nodiscard]] bool has_items() const { return item_line_ != 0; }

  /// The current line defines these items. The primary ones come first.
  void end_items(std::size_t primary);

  /// The current line is this option. A `label` stands for it in place of the line.
  void add_option(std::span<const Use> uses, Cost cost, std::string_view label = {});

  ProblemBuilder builder;

 private:
  std::string_view line_;
  std::size_t line_number_ = 0;
  std::size_t item_line_ = 0;
  std::vector<bool> primary_used_;
  std::vector<std::string> option_lines_;
  std::vector<ParsedProblem::Warning> warnings_;
};

}  // namespace dlx
