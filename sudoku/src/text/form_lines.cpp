// The forms with one record a line: plain lists, lists with other fields, tables and XML.
#include <algorithm>

#include "text/forms.hpp"
#include "text/resemblance.hpp"
#include "text/tokens.hpp"

namespace dlx::sudoku::text {
namespace {

/// Keeps a stray quote from making the search for its partner quadratic.
constexpr int max_lines_in_row = 1000;

/// How surely a word is the puzzle. A damaged puzzle outranks the solution that stands beside it.
enum class Likeness { none, stump, full_grid, damaged, puzzle };

Likeness likeness(std::string_view word, const Symbols& symbols) {
  if (!resembles_puzzle_word(word, symbols)) return Likeness::none;
  Tally tally;
  tally.add_word(word, symbols);
  if (word.size() == symbols.width() && tally.strays == 0) {
    return tally.blanks > 0 ? Likeness::puzzle : Likeness::full_grid;
  }
  return 5 * tally.blanks >= word.size() ? Likeness::damaged : Likeness::stump;
}

/// Whether a table's line that begins with `#` is a row all the same, whose first field is an id.
bool has_marked_id(const Layout& layout, std::string_view line) {
  if (layout.form != Form::table || layout.column == 0 || line.starts_with("# ")) return false;
  Fields fields;
  split_fields(line, layout.separator, fields);
  const std::string_view puzzle = row_content(layout, fields, layout.column);
  if (puzzle.data() == nullptr) return false;
  const bool is_numbered = fields[0].size() > 1 && only(fields[0].substr(1), "0123456789");
  return is_numbered || layout.begins_spread(layout.column) || resembles_puzzle(puzzle, layout.symbols);
}

bool repeats_header(const Layout& layout, std::string_view line) {
  // One name shows nothing where it may be a number, as the cell below it is.
  if (layout.begins_spread(layout.column)) return line == trim(layout.header);
  Fields fields;
  split_fields(line, layout.separator, fields);
  return layout.column < fields.size() && !layout.names[layout.column].empty() &&
         field_content(fields[layout.column]) == layout.names[layout.column];
}

}  // namespace

PuzzleInLine find_puzzle(std::string_view line, const Symbols& symbols) {
  PuzzleInLine found{line};
  Likeness best = Likeness::none;
  Tokens tokens(line);
  for (Token token = tokens.next(); token.kind != Token::end; token = tokens.next()) {
    // Before the puzzle, `#` is part of a label: "Puzzle #7: ...".
    if (token.kind == Token::comment && best == Likeness::none) tokens = Tokens(token.text.substr(1));
    if (token.kind != Token::word) continue;
    const Likeness rank = likeness(token.text, symbols);
    if (rank == Likeness::puzzle && best == Likeness::puzzle) found.has_rival |= token.text != found.text;
    if (rank > best) {
      best = rank;
      found.text = token.text;
    }
  }
  if (best != Likeness::none && found.text.size() < symbols.width()) {
    // The word may be one of several equal parts, such as bands.
    Cells cells;
    if (split_cells(line, symbols.width(), symbols, cells)) found.text = line;
  }
  return found;
}

bool is_skipped(const Layout& layout, std::string_view line) {
  const std::string_view content = trim(line);
  if ((is_comment(content) && !has_marked_id(layout, content)) || content.starts_with("<!--")) return true;
  if (only(content, " \t\f\x1A,;|\"[]{}=+:-")) return true;
  if (content == "\u00A0" || content.starts_with("```")) return true;
  if (!layout.element.empty()) {
    const std::string_view name = content.substr(0, content.find_first_of(" \t/>"));
    return name != layout.element && !resembles_puzzle(content, layout.symbols);
  }
  return !layout.header.empty() && repeats_header(layout, content);
}

std::string_view row_content(const Layout& layout, const Fields& fields, std::size_t column) {
  if (!layout.begins_spread(column)) {
    return column < fields.size() ? field_content(fields[column]) : std::string_view();
  }
  if (fields.size() < layout.row_width || filled_width(fields) > layout.row_width) return {};
  return spanning(fields[column], fields[column + layout.symbols.cells() - 1]);
}

bool begins_row(std::string_view line, const Symbols& symbols) {
  return std::count(line.begin(), line.end(), '"') % 2 == 0 &&
         find_puzzle(line, symbols).text.size() == symbols.width() && resembles_puzzle(line, symbols);
}

std::optional<std::string_view> next_row(Lines& lines, char separator, const Symbols& symbols,
                                         Fields& fields) {
  const Lines before = lines;
  const std::optional<std::string_view> first = lines.next();
  if (!first || split_fields(*first, separator, fields) || is_comment(*first)) return first;

  // A quote that is never closed must not swallow the puzzles after it.
  Lines ahead = lines;
  for (int count = 1; count < max_lines_in_row; ++count) {
    const std::optional<std::string_view> line = ahead.next();
    if (!line && !lines.at_end()) {
      lines = before;
      return std::nullopt;
    }
    if (!line || begins_row(*line, symbols)) break;
    if (contains(*line, '"') && split_fields(spanning(*first, *line), separator, fields)) {
      lines = ahead;
      return spanning(*first, *line);
    }
  }
  split_fields(*first, separator, fields);
  return first;
}

}  // namespace dlx::sudoku::text
