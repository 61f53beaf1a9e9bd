// The notation of Interactive Sudoku Solver: items that each begin with a dot, and have a tilde before each
// argument. An item without a name lists givens and candidates.
#include <cmath>
#include <map>

#include "core/validate.hpp"
#include "variants/read/builder.hpp"
#include "variants/read/errors.hpp"
#include "variants/read/formats.hpp"
#include "variants/rule.hpp"
#include "variants/rules/disjoint_sets.hpp"

namespace dlx::sudoku {
namespace {

using Words = std::span<const std::string_view>;

/// Rows, columns and regions past the ninth are letters.
constexpr std::string_view numerals = "0123456789abcdefghijklmnop";

bool lists_givens(std::string_view name) { return name.empty() || name == "Given"; }

std::string cell_id(std::size_t cell, int size) {
  return {'R', numerals[cell / size + 1], 'C', numerals[cell % size + 1]};
}

Cell read_cell(std::string_view word, const VariantBuilder& builder) {
  const bool is_framed =
      word.size() == 4 && (word[0] == 'R' || word[0] == 'r') && (word[2] == 'C' || word[2] == 'c');
  const auto number_at = [&](std::size_t place) {
    return is_framed ? whole_number(word.substr(place, 1), numerals.size()) : std::nullopt;
  };
  return builder.cell_at(number_at(1), number_at(3), word);
}

/// `9x9`, perhaps with the range of digits that it has anyway.
int read_shape(Words words) {
  const std::vector<std::string_view> sides = split_at('x', words.empty() ? "" : words[0]);
  const std::optional<int> size = whole_number(sides[0]);
  const bool is_square = size && sides.size() == 2 && sides[1] == sides[0];
  const bool has_usual_digits =
      words.size() == 1 ||
      (words.size() == 2 && (words[1] == sides[0] || words[1] == "1-" + std::string(sides[0])));
  if (!is_square || !has_usual_digits) {
    throw_unsupported("Shape", ", other than a square with its usual digits,");
  }
  return *size;
}

void read_candidates(std::string_view word, VariantBuilder& builder) {
  const std::vector<std::string_view> parts = split_at('_', word);
  if (parts.size() < 2) throw std::invalid_argument(in_quotes(word) + " needs a digit, as in R1C1_5");
  DigitSet digits = 0;
  for (const std::string_view part : std::span(parts).subspan(1)) {
    const int digit = whole_number(part).value_or(0);
    if (digit < 1 || digit > builder.size()) {
      throw std::invalid_argument(in_quotes(word) + " has a digit that is not from 1 to " +
                                  std::to_string(builder.size()));
    }
    digits |= only(digit);
  }
  builder.allow(read_cell(parts[0], builder), digits);
}

int read_number(std::string_view name, std::string_view word) {
  if (const std::optional<int> number = whole_number(word)) return *number;
  throw std::invalid_argument(std::string(name) + " needs a number, not " + in_quotes(word));
}

/// `R1` or `C1`, from its left or top end, or else from the other.
CellList read_line(std::string_view word, bool is_reversed, int size) {
  const int index = word.size() == 2 ? whole_number(word.substr(1), numerals.size()).value_or(0) - 1 : -1;
  require(index >= 0 && index < size && word.find_first_of("RrCc") == 0, in_quotes(word),
          " is not a row or column of the grid, such as R1 or C1");
  const int edge = is_reversed ? size : -1;
  return word[0] == 'R' || word[0] == 'r' ? line_from(index, edge, size) : line_from(edge, index, size);
}

void read_outside_clues(const Rule& rule, Words words, VariantBuilder& builder) {
  const auto add = [&](std::string_view number, std::string_view line, bool is_reversed) {
    builder.constraints.push_back({std::string(rule.name), read_number(rule.name, number),
                                   read_line(line, is_reversed, builder.size())});
  };
  if (rule.takes == Takes::number_and_line) {
    require(words.size() == 2, rule.name, " needs a number, and then a row or column");
    return add(words[0], words[1], false);
  }
  require(words.size() == 2 || words.size() == 3, rule.name,
          " needs a row or column, and then one or two numbers");
  for (std::size_t end = 1; end < words.size(); ++end) {
    if (!words[end].empty()) add(words[end], words[0], end == 2);
  }
}

void read_constraint(const Rule& rule, Words words, VariantBuilder& builder) {
  if (rule.is_outside()) return read_outside_clues(rule, words, builder);
  Constraint constraint{std::string(rule.name)};
  const std::string_view first = words.empty() ? "" : words[0];
  const Words rest = words.subspan(words.empty() ? 0 : 1);
  if (rule.takes == Takes::letter_and_cells) {
    constraint.number = first.size() == 1 ? static_cast<unsigned char>(first[0]) : 0;
    if (first.size() <= 1) words = rest;
  } else if (rule.takes == Takes::cell_and_digits) {
    for (const std::string_view word : rest) constraint.digits.push_back(read_number(rule.name, word));
    words = words.first(words.size() - rest.size());
  } else if (rule.takes_number()) {
    if (first.find("_=") != std::string_view::npos) throw_unsupported(rule.name, " with coefficients");
    const bool is_left_out = rule.usual_number && !whole_number(first);
    constraint.number = is_left_out ? *rule.usual_number : read_number(rule.name, first);
    if (!is_left_out || first.empty()) words = rest;
  }
  for (const std::string_view word : words) constraint.cells.push_back(read_cell(word, builder));
  builder.constraints.push_back(std::move(constraint));
}

void read_item(std::string_view name, Words words, VariantBuilder& builder) {
  if (lists_givens(name)) {
    for (const std::string_view word : words) read_candidates(word, builder);
  } else if (name == "Shape") {
    require(read_shape(words) == builder.size(),
            "the puzzle has two Shape items with different sizes: keep one");
  } else if (name == "Jigsaw") {
    require(words.size() == 1 || words.size() == 2, "Jigsaw needs a map of its regions");
    builder.add_regions(words.back());  // An older version of the notation has the shape before it.
  } else if (name == "NoBoxes" || name == "Windoku") {
    require(words.empty(), name, " takes no arguments");
    builder.variant = builder.variant | (name == "NoBoxes" ? Variant::latin : Variant::windoku);
  } else {
    read_constraint(rule_named(name), words, builder);
  }
}

std::string cell_words(const CellList& cells, int size) {
  std::string words;
  for (const Cell cell : cells) words += '~' + cell_id(cell, size);
  return words;
}

/// The notation's windows and disjoint sets are those of the usual boxes, so others are listed cell by cell.
bool has_unusual_boxes(const Rules& rules) { return rules.box() && rules.box() != usual_box(rules.size()); }

std::string all_different_items(std::span<const CellList> sets, int size) {
  std::string items;
  for (const CellList& cells : sets) items += ".AllDifferent" + cell_words(cells, size);
  return items;
}

std::string layout_items(const Rules& rules) {
  const int size = rules.size();
  std::string text = size == 9 ? "" : ".Shape~" + std::to_string(size) + 'x' + std::to_string(size);
  const bool has_usual_boxes = rules.box() && !has_unusual_boxes(rules);
  if (!has_usual_boxes) text += ".NoBoxes";
  if (!has_usual_boxes && !rules.has(Variant::latin)) {
    text += ".Jigsaw~";
    for (std::size_t cell = 0; cell < rules.cells(); ++cell) {
      text += numerals[rules.houses_of(cell)[2] - 2 * size];
    }
  }
  if (rules.has(Variant::diagonal)) text += ".Diagonal~1.Diagonal~-1";
  if (!rules.has(Variant::windoku)) return text;
  if (!has_unusual_boxes(rules)) return text + ".Windoku";
  const std::size_t first_window = 3 * size + (rules.has(Variant::diagonal) ? 2 : 0);
  return text + all_different_items(std::span(rules.houses()).subspan(first_window), size);
}

std::string constraint_items(const Constraint& constraint, const Rules& rules) {
  if (constraint.name == rules::disjoint_sets.name && has_unusual_boxes(rules)) {
    return all_different_items(rules::same_places(rules), rules.size());
  }
  const Rule& rule = rule_named(constraint.name);
  const CellList& cells = constraint.cells;
  const std::string number =
      '~' + (rule.takes == Takes::letter_and_cells ? std::string{static_cast<char>(constraint.number)}
                                                   : std::to_string(constraint.number));
  std::string item = '.' + constraint.name;
  if (rule.is_outside()) {
    const bool is_row = std::abs(cells[1] - cells[0]) == 1;
    const std::string line = '~' + cell_id(cells[0], rules.size()).substr(is_row ? 0 : 2, 2);
    if (rule.takes == Takes::number_and_line) return item + number + line;
    return item + line + (cells[0] < cells[1] ? number + '~' : '~' + number);
  }
  item += (rule.takes_number() ? number : "") + cell_words(cells, rules.size());
  for (const int digit : constraint.digits) item += '~' + std::to_string(digit);
  return item;
}

std::string given_word(std::size_t cell, Digit digit, int size) {
  return '~' + cell_id(cell, size) + '_' + std::to_string(digit);
}

std::string candidate_words(std::span<const Exclusion> exclusions, const Rules& rules) {
  const int size = rules.size();
  std::map<Cell, DigitSet> excluded;
  for (const Exclusion& exclusion : exclusions) {
    require(exclusion.cell < rules.cells() && exclusion.digit != blank && exclusion.digit <= size,
            "an exclusion names a cell or a digit that the grid does not have");
    excluded[exclusion.cell] |= only(exclusion.digit);
  }
  std::string words;
  for (const auto& [cell, lost] : excluded) {
    DigitSet left = all_digits(size) & ~lost;
    // A cell must satisfy all the words that name it, so two that disagree leave it no digit.
    words += left == 0 ? given_word(cell, 1, size) + given_word(cell, 2, size) : '~' + cell_id(cell, size);
    for (; left != 0; left = without_lowest(left)) words += '_' + std::to_string(lowest(left));
  }
  return words;
}

}  // namespace

VariantPuzzle read_notation(std::string_view text, Variant more) {
  const std::string tight = without_spaces(text);
  std::vector<std::vector<std::string_view>> items;
  int size = 9;
  ErrorCollector errors;
  for (const std::string_view item : split_at('.', tight)) {
    const Words words = items.emplace_back(split_at('~', item));
    if (words[0] == "Shape") errors.collect([&] { size = checked_size(read_shape(words.subspan(1))); });
  }
  VariantBuilder builder(size, more);
  for (const Words words : items) errors.collect([&] { read_item(words[0], words.subspan(1), builder); });
  errors.throw_if_any();
  return builder.finish();
}

std::string rewrite_notation(std::string_view text, GridView before, GridView after) {
  const VariantBuilder builder(static_cast<int>(std::lround(std::sqrt(after.size()))));
  const std::string tight = without_spaces(text);
  Grid written(before.begin(), before.end());
  std::string out;
  for (const std::string_view item : split_at('.', std::string_view(tight).substr(1))) {
    const std::vector<std::string_view> words = split_at('~', item);
    (out += '.') += words[0];
    for (const std::string_view word : std::span(words).subspan(1)) {
      const Cell cell = lists_givens(words[0]) ? read_cell(word.substr(0, 4), builder) : 0;
      if (!lists_givens(words[0]) || before[cell] == after[cell]) {
        (out += '~') += word;
      } else if ((written[cell] = after[cell]) != blank) {
        out += given_word(cell, after[cell], builder.size());
      }
    }
  }
  for (std::size_t cell = 0; cell < after.size(); ++cell) {
    if (written[cell] != after[cell]) out += '.' + given_word(cell, after[cell], builder.size());
  }
  return out;
}

std::string to_notation(const Rules& rules, GridView givens, std::span<const Exclusion> exclusions) {
  const int size = rules.size();
  validate(givens, size);
  std::string text = layout_items(rules);
  for (const Constraint& constraint : rules.constraints()) text += constraint_items(constraint, rules);
  std::string words;
  for (std::size_t cell = 0; cell < givens.size(); ++cell) {
    if (givens[cell] != blank) words += given_word(cell, givens[cell], size);
  }
  words += candidate_words(exclusions, rules);
  if (!words.empty()) text += '.' + words;
  return text.empty() ? ".Shape~9x9" : text;
}

}  // namespace dlx::sudoku
