#include "formats/matrix_rows.hpp"

#include "util/quote.hpp"

namespace dlx {
namespace {

constexpr std::string_view openers = "[{(";
constexpr std::string_view closers = "]})";
constexpr std::string_view between_rows = ",; \t\r\n\v\f";

bool is_opener(char character) { return openers.find(character) != npos; }
bool is_closer(char character) { return closers.find(character) != npos; }
bool opens_list(const Line& line) { return is_opener(trim(line.text).front()); }

/// `text` without the brackets at its ends, and the space within them.
std::string_view unbracket(std::string_view text) {
  text = trim(text);
  if (!text.empty() && is_opener(text.front())) text.remove_prefix(1);
  if (!text.empty() && is_closer(text.back())) text.remove_suffix(1);
  return trim(text);
}

/// Above a plain row, `[a] [b]` is a row of names. It is neither one list, nor lists within a list.
bool begins_with_names(std::span<const Line> lines) {
  if (lines.size() < 2 || opens_list(lines[1])) return false;
  const std::string_view first = trim(lines[0].text);
  const bool is_one_list = first.find_first_of(closers) == first.size() - 1 || first.starts_with("[[");
  return !is_one_list && std::ranges::count_if(first, is_opener) == std::ranges::count_if(first, is_closer);
}

std::vector<std::string_view> parts_between_semicolons(std::string_view text) {
  std::vector<std::string_view> parts;
  while (!text.empty()) {
    const std::string_view part = text.substr(0, text.find(';'));
    text.remove_prefix(std::min(part.size() + 1, text.size()));
    if (!trim(part).empty()) parts.push_back(trim(part));
  }
  return parts;
}

}  // namespace

MatrixRows::MatrixRows(std::span<const Line> lines) : lines_(lines) {
  for (const Line& line : lines) {
    const bool is_names = &line == lines.data() && begins_with_names(lines);
    if (!open_.empty() || (opens_list(line) && !is_names)) {
      scan(line);
    } else if (lines.size() == 1) {
      add_flat(line);
    } else {
      rows_.push_back({line, line.text});
    }
  }
  if (!open_.empty()) {
    throw ParseError(lines.back().number,
                     "the input ends before " + quote({&open_.back(), 1}) + " is closed");
  }
}

void MatrixRows::scan(const Line& line) {
  const std::string_view text = line.text;
  const std::size_t rows_before = rows_.size();
  if (!pieces_.empty()) pieces_.push_back({line.number, text.substr(0, 0)});
  bool is_quoted = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char character = text[at];
    if (!is_quoted && is_opener(character)) {
      open_list(line.number, character);
      pieces_.push_back({line.number, text.substr(at, 0)});
    }
    if (!pieces_.empty()) {
      std::string_view& piece = pieces_.back().text;
      piece = {piece.data(), piece.size() + 1};
      if (character == '"') is_quoted = !is_quoted;
    } else if (character == '#') {
      break;
    } else if (!is_closer(character) && between_rows.find(character) == npos) {
      throw ParseError(line.number, quote(trim(text.substr(at))) + " is outside the brackets of a row");
    }
    if (!is_quoted && is_closer(character)) {
      close_list(line.number, character, &line == &lines_.back() && text.find_first_of(openers, at) == npos);
    }
  }
  const bool holds_one_row = rows_.size() == rows_before + 1 && rows_.back().written.number == line.number;
  if (holds_one_row && pieces_.empty()) rows_.back().written = line;
}

void MatrixRows::open_list(std::size_t line, char bracket) {
  for (const Line& piece : pieces_) {
    const std::string_view entries = unbracket(piece.text);
    if (!entries.empty()) throw ParseError(piece.number, quote(entries) + " is beside a list, not in a row");
  }
  if (open_.size() == 2) throw ParseError(line, "the lists are nested three deep, and a matrix is two");
  open_ += bracket;
  pieces_.clear();
}

void MatrixRows::close_list(std::size_t line, char bracket, bool ends_input) {
  if (open_.empty() || openers.find(open_.back()) != closers.find(bracket)) {
    throw ParseError(line, quote({&bracket, 1}) + " closes no bracket of its kind");
  }
  open_.pop_back();
  // One pair of brackets around everything holds the matrix, not a row.
  if (open_.empty() && lists_closed_ == 0 && ends_input) {
    for (const Line& piece : pieces_) add_flat(piece);
  } else if (!pieces_.empty()) {
    add_bracketed();
  }
  ++lists_closed_;
  pieces_.clear();
}

/// Semicolons end rows where something else parts the entries, as in `[1 0; 0 1]`.
void MatrixRows::add_flat(const Line& line) {
  const std::string_view entries = pieces_.empty() ? line.text : unbracket(line.text);
  const std::vector<std::string_view> parts = parts_between_semicolons(entries);
  const auto has_several = [](std::string_view part) { return part.find_first_of(", \t") != npos; };
  if (entries.find(';') == npos || !std::ranges::all_of(parts, has_several)) {
    if (!entries.empty()) rows_.push_back({line, entries});
    return;
  }
  for (const std::string_view part : parts) rows_.push_back({{line.number, part}, part});
}

void MatrixRows::add_bracketed() {
  Line row = pieces_.front();
  if (pieces_.size() > 1) {
    std::string& text = joined_.emplace_back();
    for (const Line& piece : pieces_) text.append(trim(piece.text)).push_back(' ');
    row.text = text;
  }
  const std::string_view entries = unbracket(row.text);
  if (entries.find_first_not_of(between_rows) == npos) throw ParseError(row.number, "this row is empty");
  rows_.push_back({row, entries});
}

}  // namespace dlx
