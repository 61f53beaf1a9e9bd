#include "text/causes.hpp"

#include <algorithm>

#include "text/cells.hpp"
#include "text/resemblance.hpp"
#include "text/views.hpp"

namespace dlx::sudoku::text {
namespace {

constexpr std::string_view spreadsheet_advice = ": export the data again, or import that column as text";

bool is_quotable(std::string_view text) {
  return text.size() <= 40 &&
         std::all_of(text.begin(), text.end(), [](char byte) { return byte >= ' ' && byte <= '~'; });
}

/// The character that begins `text`, in a form that is safe to show.
std::string show_character(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  const std::string_view character = first_character(text);
  const auto continues = [](char byte) { return (byte & 0xC0) == 0x80; };
  const bool is_whole =
      std::ssize(character) == std::countl_one(lead) && std::ranges::all_of(character.substr(1), continues);
  const bool is_visible = lead <= '~' ? lead >= ' ' : is_whole && character > "\u00A0" && lead <= 0xF4;
  if (is_visible) return '\'' + std::string(character) + '\'';
  constexpr std::string_view hex = "0123456789ABCDEF";
  return std::string("byte 0x") + hex[lead / 16] + hex[lead % 16];
}

/// Names the first thing in `words` that is no cell, or gives nothing.
std::string show_stray(const Cells& words, const Symbols& symbols) {
  for (const std::string_view word : words) {
    if (symbols.digit(word) != not_a_cell || is_empty_field(word)) continue;
    for (std::size_t index = 0; index < word.size(); ++index) {
      if (symbols.digit(word[index]) == not_a_cell) return show_character(word.substr(index));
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
  split_words(text, words);
  if (std::all_of(words.begin(), words.end(), is_empty_field) || text == "null" || text == "None") {
    return cause + " is empty";
  }
  const Tally tally = tally_cells(text, symbols);
  const bool is_row = count == static_cast<std::size_t>(symbols.size());
  if (!is_row && tally.strays > tally.cells && is_quotable(trim(text))) {
    return '\'' + std::string(trim(text)) + "' stands where " + cause + " should be";
  }
  if (const std::string stray = show_stray(words, symbols); !stray.empty()) {
    return cause + " has " + stray + ", which is neither a symbol nor a blank";
  }
  std::size_t found = tally.cells;
  if (found < count && words.size() > found && words.size() != count) found = words.size();
  if (found == count) {
    return cause + (symbols.are_candidates() ? " has a candidate outside its digit's place"
                                             : " is broken into uneven parts");
  }
  cause +=
      " has " + counted(found, symbols.are_candidates() ? "mark" : "cell") + ", not " + std::to_string(count);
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

std::string counted(std::size_t count, std::string_view noun) {
  return std::to_string(count) + ' ' + std::string(noun) + (count == 1 ? "" : "s");
}

}  // namespace dlx::sudoku::text
