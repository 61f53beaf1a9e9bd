// Tells rows from borders, rulers and labels.
#include "drawn/drawn.hpp"

namespace dlx::sudoku::text {
namespace {

DrawnLine classify_row(std::string_view text, const Cells& cells, const Symbols& symbols) {
  DrawnLine line{.kind = DrawnLine::row, .text = text, .counts_up = counts_up(cells, symbols)};
  const std::optional<std::string_view> spelling = first_blank(cells, symbols);
  if (!spelling) return line;
  line.blank = spelling->empty() ? ',' : spelling->front();
  if (std::ranges::all_of(cells, is_empty_field)) line.kind = DrawnLine::hollow;
  static constexpr CharacterSet drawing(" \t,;|!\"+:=*_.'-");
  const bool has_dashes = (contains(",-_*", line.blank) && !contains(text, " .")) || contains(text, "--");
  if (!only(text, drawing) || !has_dashes) return line;
  const bool uniform = std::count(cells.begin(), cells.end(), cells[0]) == symbols.size();
  line.kind = uniform && !contains(text, '+') ? DrawnLine::hollow : DrawnLine::border;
  return line;
}

std::optional<int> label_place(std::string_view word) {
  if (word.size() == 1 && std::isalpha(static_cast<unsigned char>(word[0])) != 0) return word[0];
  word = trim(word, "RrOoWw.");
  return word.size() <= 4 && !word.starts_with('-') ? to_number<int>(word) : std::nullopt;
}

/// Whether the line would be a row if its one kind of stray character, such as `~`, were a blank.
bool has_unknown_blanks(std::string_view text, const Tally& tally, const Symbols& symbols) {
  Cells words;
  split_words(text, symbols, words);
  if (tally.strays == 0 || (tally.cells == 0 && words.size() < 2)) {
    return false;  // The latter is a ruled line.
  }
  std::string strays;
  for (const std::string_view word : words) {
    for (const char byte : word) strays.append(symbols.digit(byte) == not_a_cell, byte);
  }
  return tally.cells + tally.strays == static_cast<std::size_t>(symbols.size()) && !strays.empty() &&
         strays.starts_with(strays.substr(first_character(strays).size()));
}

/// "2026-12-25" could pass for a row whose blanks are dashes.
bool is_date(std::string_view text) {
  return text.size() == 10 && text.find('-') == 4 && text.rfind('-') == 7 && only(text, "0123456789-");
}

}  // namespace

bool split_row(std::string_view text, const Symbols& symbols, Cells& cells) {
  return split_cells(text, static_cast<std::size_t>(symbols.size()), symbols, cells) ||
         split_at_bars(text, symbols, cells);
}

DrawnLine classify(std::string_view text, const Symbols& symbols, Cells& cells) {
  const auto size = static_cast<std::size_t>(symbols.size());
  if (trim(text, " ").empty() || is_comment(text, symbols)) return {DrawnLine::gap, text};
  static constexpr CharacterSet rule("+-| ");
  if (only(text, rule) && contains(text, '+') && symbols.digit('+') != blank) {
    return {DrawnLine::border, text};
  }
  if (split_row(text, symbols, cells)) return classify_row(text, cells, symbols);
  if (only(text, " \t,;\"")) return {DrawnLine::gap, text};
  if (is_date(trim(text))) return {DrawnLine::label, text};
  if (const auto label = find_row_label(text, symbols); label && split_row(label->rest, symbols, cells)) {
    return {.kind = DrawnLine::damaged, .text = text, .labelled = true};
  }
  const Tally tally = tally_cells(text, symbols);
  const bool ruled =
      contains(text, "--") || contains(text, "__") || contains(text, "- -") || contains(text, "**");
  const bool is_border = tally.strays == 0 && tally.cells == tally.blanks && (ruled || tally.cells == 0);
  if (is_border) return {DrawnLine::border, text};
  const bool is_smallest_puzzle = size <= 9 && tally.cells == std::size_t{Rules::min_size} * Rules::min_size;
  if ((tally.cells > 2 * size || is_smallest_puzzle) && resembles_puzzle(text, symbols)) {
    return {DrawnLine::puzzle, text};
  }
  const auto separators = static_cast<std::size_t>(
      std::count_if(text.begin(), text.end(), [](char character) { return contains(",;\t|", character); }));
  const bool has_few_strays = 2 * tally.strays <= tally.cells;
  if (has_few_strays && 2 * std::max(tally.cells, separators) > size) return {DrawnLine::damaged, text};
  if (has_unknown_blanks(text, tally, symbols)) return {DrawnLine::damaged, text};
  return {tally.strays == 0 ? DrawnLine::stub : DrawnLine::label, text};
}

std::optional<RowLabel> find_row_label(std::string_view text, const Symbols& symbols) {
  Tokens tokens(text, symbols);
  Token token = tokens.next();
  if (token.kind == Token::open || token.text == "Row" || token.text == "row") token = tokens.next();
  // A label is never a piece of a row, as `.1.` is.
  if (token.kind != Token::word || token.text.starts_with('.') || token.text.ends_with("..")) {
    return std::nullopt;
  }
  const std::optional<int> place = label_place(token.text);
  if (!place) return std::nullopt;
  std::string_view rest = text.substr(tokens.position());
  rest.remove_prefix(std::min(rest.find_first_not_of("\":)] "), rest.size()));
  if (!rest.empty() && contains(",;\t", rest[0])) rest.remove_prefix(1);
  return RowLabel{*place, rest};
}

}  // namespace dlx::sudoku::text
