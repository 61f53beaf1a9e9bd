// Tells the fields that depend on where a puzzle's digits are from those that do not.
#include <set>

#include "forms/forms.hpp"
#include "text/fields.hpp"

namespace dlx::sudoku::text {
namespace {

/// Such as "row 3".
bool names_a_line(std::string_view text) {
  return any_word(text, [](const std::string& word, std::string_view rest) {
    return (word == "row" || word == "column" || word == "col") && rest.size() > 1 && rest[0] == ' ' &&
           is_digit(rest[1]);
  });
}

/// Such as a mask, the order of solving, the candidates, the missing digits, or a grid that lost a few cells.
bool has_value_for_each_cell(std::string_view content, const Symbols& symbols) {
  if (content.size() >= 24 && only(content, "123456789")) return true;  // Longer than any numeric id.
  if (content.size() < std::max<std::size_t>(3 * symbols.cells() / 4, 16)) return false;
  const bool is_mask =
      content.size() == symbols.cells() && std::set(content.begin(), content.end()).size() == 2;
  if (is_mask) return true;
  Cells words;
  split_words(content, symbols, words);
  const auto is_value = [](std::string_view word) {
    return only(word, "0123456789.-e") || is_among(word, {"true", "false", "null", "none"});
  };
  if (!words.empty() && words.size() % symbols.cells() == 0 && std::ranges::all_of(words, is_value)) {
    return true;
  }
  const Tally tally = tally_cells(content, symbols);
  return tally.strays == 0 && 4 * tally.cells >= 3 * symbols.cells() && tally.cells > tally.blanks;
}

/// Whether single digits stand apart, as coordinates do: two within brackets, or three anywhere. Those of
/// dates, times, versions and ranges are joined by their signs.
bool lists_coordinates(std::string_view text) {
  const auto is_gap = [&](std::size_t place) {
    if (place >= text.size()) return true;
    const bool ends_sentence = text[place] == '.' && (place + 1 == text.size() || text[place + 1] == ' ');
    const bool ends_key = place > 0 && text.substr(place - 1, 2) == "\":";
    return ends_sentence || ends_key || contains(" ,;=()[]{}\"", text[place]);
  };
  int count = 0;
  for (std::size_t place = 0; place < text.size(); ++place) {
    count += is_digit(text[place]) && is_gap(place - 1) && is_gap(place + 1);
  }
  return count >= (text.find_first_of("[(") == npos ? 3 : 2);
}

}  // namespace

DependenceFinder::Topic DependenceFinder::topic_of(std::string_view path) {
  const std::string_view name = path.substr(path.rfind('.') + 1);
  const auto is_place = [](const std::string& word, std::string_view /*rest*/) {
    return is_among(word, {"row", "col", "column", "cell", "move", "action", "pos", "position"});
  };
  const bool counts = folded(name).ends_with("id") || mentions(name, {"count", "num", "total"});
  const bool is_square =
      name != path && name.size() == 2 && contains("ABCDEFGHI", name[0]) && is_digit(name[1]);
  const bool is_pair = name != path && contains(name, ',') && only(name, "0123456789,() ");
  if (is_square || is_pair || count_cell_names(name) > 0 || (any_word(name, is_place) && !counts)) {
    return Topic::one_place;
  }
  const bool is_part = is_solution_name(path.substr(0, path.size() - name.size())) ||
                       (folded(name).starts_with("sol") && is_digit(name.back()));
  if (is_part) return Topic::part_of_answer;
  const bool is_about_cells =
      is_solution_name(name) ||
      mentions(name, {"step", "move", "trace", "hint", "cell", "position", "coord", "indices", "candidate",
                      "mask", "order", "reasoning", "explanation", "thought", "missing"});
  return is_about_cells ? Topic::many_cells : Topic::other;
}

bool DependenceFinder::is_named_for_cells(const Field& field) {
  constexpr std::size_t most_names = 1000;
  if (topics_.size() > most_names) topics_.clear();
  const auto [known, is_new] = topics_.try_emplace(field.name);
  if (is_new) known->second = topic_of(field.name);
  const bool has_digits = std::ranges::any_of(field.content, is_digit);
  switch (known->second) {
    case Topic::one_place: return true;
    case Topic::part_of_answer: return has_digits;
    case Topic::many_cells:
      return has_digits && !only(field.content, "0123456789.-");  // One number counts them.
    case Topic::other: break;
  }
  return false;
}

Dependence DependenceFinder::find(const Field& field, const Symbols& symbols) {
  const std::string_view content = field.content;
  if (content.empty() || content == "null") return Dependence::none;
  if (content.size() >= symbols.cells() && !find_grids(content, symbols).empty()) {
    return Dependence::holds_grid;
  }
  const bool describes_cells = is_named_for_cells(field) || lists_coordinates(content) ||
                               count_cell_names(content) > 0 || names_a_line(content) ||
                               has_value_for_each_cell(content, symbols);
  return describes_cells ? Dependence::describes_cells : Dependence::none;
}

}  // namespace dlx::sudoku::text
