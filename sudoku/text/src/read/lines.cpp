// Finds the puzzle in a line, and the rows of a table.
#include "read/read.hpp"

namespace dlx::sudoku::text {
namespace {

/// Limits the search for a closing quote, which stray quotes would otherwise make quadratic.
constexpr int max_lines_in_row = 1000;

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
