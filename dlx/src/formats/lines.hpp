// What the two readers share: lines, tokens, and the problem that grows from them.
#pragma once

#include <algorithm>
#include <dlx/text.hpp>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

namespace dlx {

inline constexpr auto npos = std::string_view::npos;
inline constexpr std::string_view white_space = " \t\r\n\v\f";

std::string_view trim(std::string_view text);

/// Removes the first token from `text`, and returns it; empty if none is left.
std::string_view take_token(std::string_view& text);

/// All of the stream, without a byte-order mark. Throws ParseError if it is not text.
std::string read_text(std::istream& in);

struct Line {
  std::size_t number;     ///< From 1.
  std::string_view text;  ///< With its line end.
};

/// The lines that are not blank and do not start with `comment`.
std::vector<Line> content_lines(std::string_view text, char comment);

/// One pass over a text. Its callers report a fault in the current line by std::invalid_argument.
class Reading {
 public:
  /// Gives `read_line` the text of each of the `content_lines`, and finishes.
  ParsedProblem run(std::istream& in, char comment, const std::function<void(std::string_view)>& read_line);

  /// Calls `step` with `line` as the current one.
  void read(Line line, const std::function<void()>& step);

  ParsedProblem finish();

  [[nodiscard]] bool has_items() const { return item_line_ != 0; }

  /// The current line defines these items. The primary ones come first.
  void end_items(std::size_t primary);

  /// The current line is this option.
  void add_option(std::span<const Use> uses, Cost cost);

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
