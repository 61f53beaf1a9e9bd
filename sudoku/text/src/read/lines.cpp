// Finds the puzzle in a line or a row. One that carries its own rules is parsed later, by `read_variant`.
#include <dlx/sudoku/variants.hpp>

#include "read/read.hpp"

namespace dlx::sudoku::text {
namespace {

/// Limits the search for a closing quote, which stray quotes would otherwise make quadratic.
constexpr int max_lines_in_row = 1000;

/// Every puzzle with its own rules has a lower-case letter or a tilde, unlike most plain grids.
bool may_hold_variant(std::string_view text) {
  unsigned char highest = 0;
  for (const unsigned char byte : text) highest = std::max(highest, byte);
  return highest >= 'a';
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

/// Whether a word before any comment looks like part of the notation: a cell, a rule or an argument.
bool holds_notation_fragment(std::string_view line) {
  const auto is_fragment = [](std::string_view word) {
    const bool begins_with_cell =
        word.size() >= 4 && contains("Rr", word[0]) && is_digit(word[1]) && contains("Cc", word[2]);
    const bool names_rule = word.size() > 1 && word[0] == '.' && word[1] >= 'A' && word[1] <= 'Z';
    return begins_with_cell || names_rule || contains(word, '~');
  };
  return !find_word(line, is_fragment).empty();
}

/// From least to most likely to be the puzzle. A damaged puzzle outranks the solution beside it.
enum class WordKind { none, fragment, full_grid, damaged, puzzle };

WordKind word_kind(std::string_view word, const Symbols& symbols) {
  if (!looks_like_puzzle_word(word, symbols)) return WordKind::none;
  const CellCounts counts = CellCounts().add_word(word, symbols);
  if (counts.cells == symbols.width() && counts.strays == 0) {
    return counts.blanks > 0 ? WordKind::puzzle : WordKind::full_grid;
  }
  const bool has_blanks = counts.strays == 0 ? counts.blanks > 0 : 5 * counts.blanks >= word.size();
  return has_blanks ? WordKind::damaged : WordKind::fragment;
}

/// A field over several lines must end at its closing quote. Otherwise that quote opens a later row's field.
bool ends_at_closing_quote(std::string_view field) {
  field = trim(field, " \t");
  return count_line_ends(field) == 0 || after_quoted(field, 0) == field.size();
}

PuzzleInLine find_plain_puzzle(std::string_view line, const Symbols& symbols) {
  PuzzleInLine found{line};
  WordKind best = WordKind::none;
  Tokenizer tokens(line, symbols);
  for (Token token = tokens.next(); token.kind != Token::end; token = tokens.next()) {
    // Before the puzzle, `#` is part of a label: "Puzzle #7: ...".
    if (token.kind == Token::comment && best == WordKind::none) {
      tokens.move_to(offset_in(line, token.text) + 1);
    }
    if (token.kind != Token::word) continue;
    const WordKind rank = word_kind(token.text, symbols);
    if (rank == WordKind::puzzle && best == WordKind::puzzle) {
      found.has_second_puzzle |= token.text != found.text;
    }
    if (rank == WordKind::full_grid && found.solution.empty()) found.solution = token.text;
    if (rank > best) {
      best = rank;
      found.text = token.text;
    }
  }
  if (best == WordKind::full_grid) {
    found.solution = {};
    // The rest of the line may be this grid's puzzle, truncated or with unknown blanks.
    const std::size_t others = count_cells(line, symbols).cells - symbols.cells();
    const bool has_room = line.size() > 2 * symbols.cells() || std::ranges::count(line, '"') % 2 != 0;
    if (has_room && 5 * others >= symbols.cells() && others < symbols.cells()) found.text = line;
  }
  // The word may be one of several equal parts, such as bands.
  const bool may_be_part = best != WordKind::none && found.text.size() < symbols.width();
  if (may_be_part && is_grid(line, symbols)) found.text = line;
  return found;
}

}  // namespace

bool has_own_rules(std::string_view content) { return may_hold_variant(content) && is_variant(content); }

std::string_view find_variant(std::string_view line) {
  constexpr std::size_t shortest_link = 16;
  if (!may_hold_variant(line)) return {};
  if (trim(line).starts_with('{') && is_variant(line)) return trim(line);
  std::string_view found = find_word(line, [](std::string_view word) {
    return (word.size() >= shortest_link || word.starts_with('.') || word.starts_with("3x3:")) &&
           has_own_rules(word);
  });
  // Notation may continue after spaces. A second `.Shape` begins another puzzle.
  const bool is_killer = found.starts_with("3x3:");  // It may have spaces after its colons.
  for (bool has_shape = contains(found, ".Shape"); is_killer || found.starts_with('.');) {
    const std::string_view rest = line.substr(offset_in(line, found) + found.size());
    const std::string_view next = find_word(rest, [](std::string_view word) { return !word.empty(); });
    const bool continues = is_killer ? next.ends_with(':') && only(next, "0123456789:")
                                     : next.starts_with('~') || (next.starts_with('.') && is_variant(next));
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

PuzzleInLine find_puzzle(std::string_view line, const Symbols& symbols) {
  PuzzleInLine found{find_variant(line)};
  if (found.text.empty()) return find_plain_puzzle(line, symbols);
  const std::size_t start = offset_in(line, found.text);
  const std::string_view after = line.substr(start + found.text.size());
  found.has_split_notation = holds_notation_fragment(after);
  found.has_second_puzzle = !find_variant(after).empty();
  for (const std::string_view rest : {line.substr(0, start), after}) {
    const std::string_view other = find_plain_puzzle(rest, symbols).text;
    const WordKind rank = word_kind(other, symbols);
    found.has_second_puzzle |= rank == WordKind::puzzle || holds_plain_puzzle(rest);
    if (rank == WordKind::full_grid) found.solution = other;
  }
  return found;
}

std::string_view row_content(const Layout& layout, const Fields& fields, std::size_t column) {
  if (!layout.begins_wide_grid(column)) {
    return column < fields.size() ? field_content(fields[column]) : std::string_view();
  }
  if (fields.size() < layout.row_width || filled_width(fields) > layout.row_width) return {};
  return spanning(fields[column], fields[column + layout.symbols.cells() - 1]);
}

bool looks_like_row(const Layout& layout, std::string_view line) {
  Fields fields;
  if (std::ranges::count(line, '"') % 2 != 0 || !split_fields(line, layout.separator, fields)) return false;
  const std::string_view puzzle = row_content(layout, fields, layout.column);
  return fields.size() >= layout.names.size() && (is_grid(puzzle, layout.symbols) || has_own_rules(puzzle));
}

std::optional<std::string_view> next_row(Lines& lines, char separator, Fields& fields) {
  const Lines before = lines;
  const std::optional<std::string_view> first = lines.next();
  if (!first || split_fields(*first, separator, fields) || first->starts_with("# ")) return first;

  Lines ahead = lines;
  for (int count = 1; count < max_lines_in_row; ++count) {
    const std::optional<std::string_view> line = ahead.next();
    if (!line && !lines.at_end()) {
      lines = before;
      return std::nullopt;
    }
    if (!line) break;
    if (!contains(*line, '"') || !split_fields(spanning(*first, *line), separator, fields)) continue;
    if (!std::ranges::all_of(fields, ends_at_closing_quote)) break;
    lines = ahead;
    return spanning(*first, *line);
  }
  split_fields(*first, separator, fields);  // The quote is never closed, so the row is this line alone.
  return first;
}

}  // namespace dlx::sudoku::text
