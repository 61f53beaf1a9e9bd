// Lines of text that end in LF, CRLF or CR.
#pragma once

#include "text/views.hpp"

namespace dlx::sudoku::text {

/// Finds the next occurrence of one character. Positions must not decrease, so each byte is searched once.
class CharacterFinder {
 public:
  CharacterFinder(std::string_view text, char wanted) : text_(text), wanted_(wanted) {}

  /// Returns the text's size if there is none at or after `position`.
  std::size_t from(std::size_t position) {
    if (searched_ <= position) searched_ = std::min(text_.find(wanted_, position), text_.size()) + 1;
    return searched_ - 1;
  }

 private:
  std::string_view text_;
  char wanted_;
  std::size_t searched_ = 0;
};

/// Hands out whole lines, without their ends. Copy it to look ahead.
class Lines {
 public:
  /// Unless `at_end`, more text may follow, so an unfinished last line is held back.
  explicit Lines(std::string_view text, bool at_end = true)
      : text_(text), at_end_(at_end), line_feeds_(text, '\n'), carriage_returns_(text, '\r') {}

  [[nodiscard]] std::size_t position() const { return position_; }
  [[nodiscard]] std::size_t count() const { return count_; }
  [[nodiscard]] bool at_end() const { return at_end_; }

  std::optional<std::string_view> next() {
    if (position_ == text_.size()) return std::nullopt;
    const std::size_t end = std::min(line_feeds_.from(position_), carriage_returns_.from(position_));
    const bool may_continue = end == text_.size() || (end + 1 == text_.size() && text_[end] == '\r');
    if (may_continue && !at_end_) return std::nullopt;
    const std::string_view line = text_.substr(position_, end - position_);
    const bool is_crlf = end + 1 < text_.size() && text_[end] == '\r' && text_[end + 1] == '\n';
    pass(std::min(end + (is_crlf ? 2 : 1), text_.size()), 1);
    return line;
  }

  /// Moves on to `position`, past `lines` lines that the caller has read by itself.
  void pass(std::size_t position, std::size_t lines) {
    position_ = position;
    count_ += lines;
  }

 private:
  std::string_view text_;
  bool at_end_;
  CharacterFinder line_feeds_;
  CharacterFinder carriage_returns_;
  std::size_t position_ = 0;
  std::size_t count_ = 0;
};

/// A CRLF counts once, so the counts of two parts add up unless a CRLF is split between them.
std::size_t count_line_ends(std::string_view text);

}  // namespace dlx::sudoku::text
