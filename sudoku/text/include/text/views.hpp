// Small helpers on views of text, and on its lines, which end in LF, CRLF or CR.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace dlx::sudoku::text {

inline constexpr std::size_t npos = std::string_view::npos;
inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

inline bool is_digit(char character) { return character >= '0' && character <= '9'; }
inline bool contains(std::string_view text, char character) { return text.find(character) != npos; }
inline bool contains(std::string_view text, std::string_view part) { return text.find(part) != npos; }

/// Tests a character with one lookup, where the standard searches would walk a list for each.
class CharacterSet {
 public:
  constexpr CharacterSet(const char* characters) {
    for (const unsigned char character : std::string_view(characters)) {
      bits_[character / 64] |= std::uint64_t{1} << character % 64;
    }
  }

  [[nodiscard]] constexpr bool has(unsigned char character) const {
    return (bits_[character / 64] >> character % 64 & 1) != 0;
  }

 private:
  std::array<std::uint64_t, 4> bits_{};
};

inline bool only(std::string_view text, const CharacterSet& allowed) {
  return std::all_of(text.begin(), text.end(), [&](char character) { return allowed.has(character); });
}

inline constexpr CharacterSet white_space(" \t\r\n");

/// Drops spaces at both ends, and the byte-order mark that joining files leaves at the start of a line.
inline std::string_view trim(std::string_view text, const CharacterSet& spaces = white_space) {
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  while (!text.empty() && spaces.has(text.front())) text.remove_prefix(1);
  while (!text.empty() && spaces.has(text.back())) text.remove_suffix(1);
  return text;
}

/// The first character of `text`, which is not empty: a UTF-8 sequence or a `\u` escape. It is not validated.
inline std::string_view first_character(std::string_view text) {
  if (text.starts_with("\\u")) return text.substr(0, 6);
  return text.substr(0, std::max(std::countl_one(static_cast<unsigned char>(text[0])), 1));
}

/// Where `part`, a view into `text`, begins.
inline std::size_t offset_in(std::string_view text, std::string_view part) {
  return static_cast<std::size_t>(part.data() - text.data());
}

/// Whether `part` is a view into `text`, and not empty.
inline bool is_within(std::string_view text, std::string_view part) {
  const std::compare_three_way order;  // Unlike <=, it is defined for pointers into different texts.
  return !part.empty() && std::is_lteq(order(text.data(), part.data())) &&
         std::is_lteq(order(part.data() + part.size(), text.data() + text.size()));
}

/// From the start of `first` to the end of `last`, both views into one text.
inline std::string_view spanning(std::string_view first, std::string_view last) {
  return {first.data(), offset_in(first, last) + last.size()};
}

/// From the end of `first` to the start of `last`.
inline std::string_view between(std::string_view first, std::string_view last) {
  return {first.data() + first.size(), last.data()};
}

/// Nothing unless all of `text` is a number that fits.
template <class Number>
std::optional<Number> to_number(std::string_view text) {
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

/// Accepts what std::from_chars does, which libc++ 19 lacks for floating point.
template <>
std::optional<double> to_number(std::string_view text);

/// "1 row", "8 rows".
std::string counted(std::size_t count, std::string_view noun);

/// Hands out whole lines, without their ends. Copy it to look ahead.
class Lines {
 public:
  /// Unless `at_end`, more text may follow, so an unfinished last line is held back.
  explicit Lines(std::string_view text, bool at_end = true) : text_(text), at_end_(at_end) {}

  [[nodiscard]] std::size_t position() const { return position_; }
  [[nodiscard]] std::size_t count() const { return count_; }
  [[nodiscard]] bool at_end() const { return at_end_; }

  std::optional<std::string_view> next() {
    if (position_ == text_.size()) return std::nullopt;
    if (line_feed_ <= position_) line_feed_ = text_.find('\n', position_);
    if (carriage_return_ <= position_) carriage_return_ = text_.find('\r', position_);
    const std::size_t end = std::min({line_feed_, carriage_return_, text_.size()});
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
  std::size_t line_feed_ = 0;  ///< The next of each is remembered, so that no byte is searched twice.
  std::size_t carriage_return_ = 0;
  std::size_t position_ = 0;
  std::size_t count_ = 0;
};

/// A CRLF counts once, so the counts of two parts add up unless a CRLF is split between them.
std::size_t count_line_ends(std::string_view text);

}  // namespace dlx::sudoku::text
