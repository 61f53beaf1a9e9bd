// Says in words why text is not the cells that it should be.
#include "cells/cells.hpp"
#include "text/json.hpp"

namespace dlx::sudoku::text {
namespace {

constexpr std::string_view spreadsheet_advice = ": export the data again, or import that column as text";

bool is_quotable(std::string_view text) {
  return text.size() <= 40 && std::ranges::all_of(text, [](char byte) { return byte >= ' ' && byte <= '~'; });
}

/// In a form that is safe to show.
std::string show_character(std::string_view character) {
  Buffer as_json;
  const bool is_visible = character > "\u00A0" && write_json_string(character, as_json);
  if (is_visible || is_quotable(character)) return '\'' + std::string(character) + '\'';
  const auto lead = static_cast<unsigned char>(character[0]);
  return std::string("byte 0x") + "0123456789ABCDEF"[lead / 16] + "0123456789ABCDEF"[lead % 16];
}

/// Names the first thing in `words` that is no cell, or gives nothing.
std::string show_stray(const Cells& words, const Symbols& symbols) {
  for (const std::string_view word : words) {
    if (symbols.digit(word) != not_a_cell || is_empty_field(word)) continue;
    for (std::string_view rest = word; !rest.empty(); rest.remove_prefix(first_character(rest).size())) {
      if (symbols.digit(first_character(rest)) == not_a_cell) return show_character(first_character(rest));
    }
    if (symbols.are_numbers() || (words.size() > 3 && word.size() == 2)) {
      return '\'' + std::string(word.substr(0, 12)) + '\'';
    }
  }
  return {};
}

}  // namespace

std::string explain_cells(std::string_view subject, std::string_view text, std::size_t count,
                          const Symbols& symbols) {
  std::string cause(subject);
  if (has_exponent(text)) {
    return cause + " is a rounded number, probably made by a spreadsheet" + std::string(spreadsheet_advice);
  }
  Cells words;
  split_words(text, symbols, words);
  if (std::all_of(words.begin(), words.end(), is_empty_field) || text == "null" || text == "None") {
    return cause + " is empty";
  }
  if (const std::size_t flag = text.find_first_of("*#-");
      flag != npos && symbols == Symbols::pencil_marks()) {
    return cause + " has '" + text[flag] + "' among its candidates: take out such marks";
  }
  const Tally tally = tally_cells(text, symbols);
  const bool is_row = count == static_cast<std::size_t>(symbols.size());
  if (!is_row && tally.strays > tally.cells && is_quotable(trim(text))) {
    return '\'' + std::string(trim(text)) + "' stands where " + cause + " should be";
  }
  if (const std::string stray = show_stray(words, symbols); !stray.empty()) {
    return cause + " has " + stray + ", which is neither a symbol nor a blank (see --symbols and --blank)";
  }
  for (const std::string_view sign : {"+", "#", "=", "/", "!", ":"}) {
    if (Cells cells; !contains(text, sign) || !split_cells(text, count, symbols.with_blanks(sign), cells)) {
      continue;
    }
    return cause + " has '" + sign[0] + "', which is not a blank: if it is one, give --blank '" + sign[0] +
           '\'';
  }
  std::size_t found = tally.cells;
  if (found < count && words.size() > found && words.size() != count) found = words.size();
  if (found == count) {
    return cause + (symbols.are_marks() ? " has a candidate outside its digit's place"
                                        : " is broken into uneven parts");
  }
  cause += " has " + counted(found, symbols.are_marks() ? "mark" : "cell") + ", not " + std::to_string(count);
  if (text.size() == count) cause += "; name its other blanks with --blank";
  const std::string_view word = trim(text, " \t\"");
  // A row may open with any number of blanks, but a puzzle that lost half its cells lost them otherwise.
  const bool could_be_number = is_row || (2 * found > count && contains(word, '0'));
  if (found < count && could_be_number && only(word, "0123456789") && word[0] != '0') {
    cause += "; a spreadsheet probably dropped its leading zeros" + std::string(spreadsheet_advice);
  }
  if (!is_row && found == count + 1 && words.size() == found && !word.starts_with('[')) {
    cause += "; if one is an id or a rating, give the first cell's column with --column";
  }
  return cause;
}

}  // namespace dlx::sudoku::text
