// Finds puzzles that carry their own rules. `read_variant` parses them later.
#include <dlx/sudoku/variants.hpp>

#include "read/read.hpp"
#include "text/json.hpp"

namespace dlx::sudoku::text {
namespace {

/// Every such puzzle has a lower-case letter or a tilde, which cheaply rules out most plain grids.
bool may_hold_variant(std::string_view text) {
  unsigned char highest = 0;
  for (const unsigned char byte : text) highest = std::max(highest, byte);
  return highest >= 'a';
}

/// JSON within a string or a quoted field has its quotes escaped or doubled, but an inner object does not.
bool is_escaped(std::string_view content) {
  const std::size_t quote = content.find('"');
  return quote == npos || quote == 0 || content[quote - 1] == '\\' ||
         content.substr(quote).starts_with("\"\"");
}

/// The first word before any comment that passes the test. Links and notation contain none of these gaps.
std::string_view find_word(std::string_view line, auto test) {
  static constexpr CharacterSet gaps(" \t\r\n,;|\"'`<>()[]");
  for (std::size_t begin = 0, end = 0; begin < line.size(); begin = ++end) {
    while (end < line.size() && !gaps.has(line[end])) ++end;
    const std::string_view word = line.substr(begin, end - begin);
    if (word == "#" || word.starts_with("//")) break;
    if (test(word)) return word;
  }
  return {};
}

}  // namespace

bool has_own_rules(std::string_view content) { return may_hold_variant(content) && is_variant(content); }

std::string_view find_variant(std::string_view line) {
  constexpr std::size_t shortest_link = 16;
  if (!may_hold_variant(line)) return {};
  if (trim(line).starts_with('{') && is_variant(line)) return trim(line);
  std::string_view found = find_word(line, [](std::string_view word) {
    return (word.size() >= shortest_link || word.starts_with('.')) && has_own_rules(word);
  });
  // Notation may continue after spaces. A second `.Shape` begins another puzzle.
  for (bool has_shape = contains(found, ".Shape"); found.starts_with('.');) {
    const std::string_view rest = line.substr(offset_in(line, found) + found.size());
    const std::string_view next = find_word(rest, [](std::string_view word) { return !word.empty(); });
    const bool continues = next.starts_with('~') || (next.starts_with('.') && is_variant(next));
    if (!continues || !only(between(found, next), " ")) break;
    if (contains(next, ".Shape") && std::exchange(has_shape, true)) break;
    found = spanning(found, next);
  }
  return found;
}

bool holds_plain_puzzle(std::string_view line) {
  const auto is_puzzle = [](std::string_view word) {
    const std::size_t size = size_with_cells(word.size());
    const auto is_blank = [](char cell) { return cell == '0' || cell == '.'; };
    return size > 0 && only(word, ".0123456789ABCDEFGHIJKLMNOP") &&
           std::cmp_greater(std::ranges::count_if(word, is_blank), size);
  };
  return !find_word(line, is_puzzle).empty();
}

bool is_link(std::string_view text) {
  text = trim(text);
  return (text.starts_with("https://") || text.starts_with("http://")) && text.find_first_of(" \t,") == npos;
}

bool is_sudokupad_link(std::string_view text) { return contains(text, "sclN4") || contains(text, "ctcN4"); }

bool holds_notation_fragment(std::string_view line) {
  const auto is_fragment = [](std::string_view word) {
    const bool begins_with_cell =
        word.size() >= 4 && contains("Rr", word[0]) && is_digit(word[1]) && contains("Cc", word[2]);
    const bool names_rule = word.size() > 1 && word[0] == '.' && word[1] >= 'A' && word[1] <= 'Z';
    return begins_with_cell || names_rule || contains(word, '~');
  };
  return !find_word(line, is_fragment).empty();
}

std::string variant_text(const Layout& layout, std::string_view content) {
  if (!is_escaped(content)) return std::string(content);
  return layout.format == FileFormat::lists ? json_unescape(content) : column_text(layout, content);
}

std::string variant_with_givens(const Layout& layout, std::string_view content, GridView givens) {
  const std::string plain = variant_text(layout, content);
  std::string changed = with_givens(plain, givens);
  if (plain == content) return changed;
  Buffer out;
  layout.format == FileFormat::table ? write_field(changed, layout.separator, out)
                                     : void(write_json_string(changed, out));
  return std::string(out.view().substr(1, out.size() - 2));  // The field keeps its own quotes.
}

}  // namespace dlx::sudoku::text
