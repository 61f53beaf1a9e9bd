#include "text/lines.hpp"

namespace dlx::sudoku::text {
namespace {

/// A run of digits and blanks as long as the smallest puzzle.
bool has_run_of_cells(std::string_view text) {
  static constexpr CharacterSet cells("0123456789._");
  return std::search_n(text.begin(), text.end(), 16, true, [](char byte, bool) { return cells.has(byte); }) !=
         text.end();
}

}  // namespace

bool is_comment(std::string_view line) {
  constexpr std::size_t longest_id = 12;
  line = trim(line);
  if (!line.starts_with('#')) return false;
  const std::size_t end = line.substr(0, longest_id + 1).find_first_of(",;\t :");
  if (end == 1 || end == npos) return true;
  const bool is_id = contains(",;\t", line[end]) || only(line.substr(1, end - 1), "0123456789.");
  return !is_id || !has_run_of_cells(line.substr(end));
}

std::size_t count_line_ends(std::string_view text) {
  if (!contains(text, '\r')) return static_cast<std::size_t>(std::count(text.begin(), text.end(), '\n'));
  std::size_t count = 0;
  char previous = 0;
  for (const char character : text) {
    count += character == '\r' || (character == '\n' && previous != '\r');
    previous = character;
  }
  return count;
}

}  // namespace dlx::sudoku::text
