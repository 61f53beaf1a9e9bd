#include "text/fields.hpp"

#include <dlx/sudoku/variants.hpp>

#include "forms/forms.hpp"
#include "text/json.hpp"

namespace dlx::sudoku::text {
namespace {

bool is_letter(char character) { return std::isalpha(static_cast<unsigned char>(character)) != 0; }

void list_members(std::string_view object, const std::string& stem, std::vector<Field>& fields) {
  Members members;
  split_object(object, members);
  for (const auto& [key, value] : members) {
    if (value.starts_with('{') && !has_own_rules(value)) {
      list_members(value, stem + json_value(key) + '.', fields);
    } else {
      const bool is_string = value.starts_with('"');
      fields.push_back({stem + json_value(key), is_string ? value.substr(1, value.size() - 2) : value});
    }
  }
}

void list_columns(const Layout& layout, std::string_view row, std::vector<Field>& fields) {
  thread_local Fields columns;
  split_fields(row, layout.separator, columns);
  for (std::size_t column = 0; column < columns.size();) {
    const std::string_view name = layout.name(column);
    fields.push_back({name.empty() ? std::to_string(column + 1) : std::string(name),
                      row_content(layout, columns, column)});
    column += layout.begins_spread(column) ? layout.symbols.cells() : 1;
  }
}

void add_members_named(std::string_view object, const std::string& stem, std::span<const std::string> names,
                       std::vector<std::string_view>& cuts) {
  Members members;
  split_object(object, members);
  bool follows_kept = false;
  for (std::size_t place = 0; place < members.size(); ++place) {
    const auto& [key, value] = members[place];
    const std::string name = stem + json_value(key);
    if (!is_named_by(names, name)) {
      follows_kept = true;
      if (value.starts_with('{')) add_members_named(value, name + '.', names, cuts);
    } else if (follows_kept) {
      cuts.emplace_back(members[place - 1].value.end(), value.end());
    } else {
      cuts.emplace_back(key.begin(),
                        place + 1 < members.size() ? members[place + 1].key.begin() : value.end());
    }
  }
}

/// How many words such as `r1c2` the text has.
std::size_t count_cell_names(std::string_view text) {
  std::size_t count = 0;
  for (std::size_t start = 0; start + 4 <= text.size(); ++start) {
    const char letter = text[start];
    if ((letter != 'r' && letter != 'R') ||
        (start > 0 && std::isalnum(static_cast<unsigned char>(text[start - 1])) != 0))
      continue;
    const bool ends = start + 4 == text.size() || !is_letter(text[start + 4]);
    count +=
        is_digit(text[start + 1]) && contains("Cc", text[start + 2]) && is_digit(text[start + 3]) && ends;
  }
  return count;
}

/// Calls `test` with each run of letters, in lower case, and what follows it, until one passes.
bool any_word(std::string_view text, auto test) {
  for (const char* begin = text.begin();
       (begin = std::find_if(begin, text.end(), is_letter)) != text.end();) {
    const char* end = std::find_if_not(begin, text.end(), is_letter);
    if (end - begin >= 3 && test(folded({begin, end}), std::string_view(end, text.end()))) return true;
    begin = end;
  }
  return false;
}

/// Such as "row 3".
bool names_a_line(std::string_view text) {
  return any_word(text, [](const std::string& word, std::string_view rest) {
    return (word == "row" || word == "column" || word == "col") && rest.size() > 1 && rest[0] == ' ' &&
           is_digit(rest[1]);
  });
}

/// Such as a mask, the order of solving, the candidates, or a grid that lost a few cells.
bool has_value_for_each_cell(std::string_view content, const Symbols& symbols) {
  if (content.size() < std::max<std::size_t>(3 * symbols.cells() / 4, 16)) return false;
  Cells words;
  split_words(content, symbols, words);
  const auto is_value = [](std::string_view word) {
    return only(word, "0123456789.-e") || is_among(word, {"true", "false", "null", "none"});
  };
  if (!words.empty() && words.size() % symbols.cells() == 0 && std::ranges::all_of(words, is_value))
    return true;
  const Tally tally = tally_cells(content, symbols);
  return tally.strays == 0 && 4 * tally.cells >= 3 * symbols.cells() && tally.cells > tally.blanks;
}

bool says_no_rule(std::string_view content) {
  return content.size() < 32 &&
         is_among(content, {"", "0", "false", "no", "null", "none", "nan", "na", "classic", "standard",
                            "normal", "regular", "plain", "sudoku", "normalsudokurulesapply"});
}

/// By a rule's name, or by a list of cells and numbers with hardly a word. `=` and `->` would make it moves.
bool states_rule(std::string_view content) {
  if (std::ranges::none_of(content, is_letter)) return false;
  const std::size_t cells = count_cell_names(content);
  const bool lists_cells =
      cells > 1 && std::cmp_less_equal(std::ranges::count_if(content, is_letter), 4 * cells);
  if (lists_cells && !contains(content, '=') && !contains(content, "->")) return true;
  return any_word(content, [](const std::string& word, std::string_view /*rest*/) {
    constexpr std::array<std::string_view, 15> rules{
        "cage",   "cages",  "killer",  "thermo", "thermometer", "thermometers", "knight",        "antiknight",
        "kropki", "renban", "windoku", "jigsaw", "diagonal",    "diagonals",    "nonconsecutive"};
    return std::ranges::count(rules, word) > 0;
  });
}

}  // namespace

void list_fields(const Layout& layout, std::string_view record, std::string_view puzzle,
                 std::string_view solution, std::vector<Field>& fields) {
  fields.clear();
  if (layout.form == Form::table) return list_columns(layout, record, fields);
  if (puzzle.size() == record.size()) return;
  if (layout.is_json()) return list_members(record, "", fields);
  if (!is_within(record, solution)) solution = puzzle;
  const auto [first, last] =
      std::minmax(puzzle, solution, [](auto a, auto b) { return a.data() < b.data(); });
  const std::string_view middle = first.data() == last.data() ? "" : between(first, last);
  for (const std::string_view part : {{record.begin(), first.begin()}, middle, {last.end(), record.end()}}) {
    if (!trim(part).empty()) fields.push_back({std::string(loose_text), trim(part)});
  }
}

bool is_named_by(std::span<const std::string> names, std::string_view name) {
  return std::ranges::any_of(names, [&](const std::string& given) {
    return name.starts_with(given) && (name.size() == given.size() || name[given.size()] == '.');
  });
}

std::vector<std::string_view> members_named(std::string_view object, std::span<const std::string> names) {
  std::vector<std::string_view> cuts;
  add_members_named(object, "", names, cuts);
  return cuts;
}

Dependence dependence_of(const Field& field, const Symbols& symbols) {
  const std::string_view content = field.content;
  if (content.size() < 4) return Dependence::none;
  if (content.size() >= symbols.cells() && !find_grids(content, symbols).empty())
    return Dependence::holds_grid;
  const bool lists_places = content.find_first_of("[(") != npos && std::ranges::any_of(content, is_digit) &&
                            mentions(field.name, {"step", "move", "trace", "hint", "cell", "position",
                                                  "coord", "index", "indices", "candidate", "mask", "order"});
  const bool describes_cells = lists_places || count_cell_names(content) > 0 || names_a_line(content) ||
                               has_value_for_each_cell(content, symbols);
  return describes_cells ? Dependence::describes_cells : Dependence::none;
}

bool is_prediction(const Field& field) {
  return is_prediction_name(field.name) || mentions(field.name, {"reply", "response", "completion"});
}

UnreadRules::Role UnreadRules::role_of(std::size_t place) {
  const Field& field = fields_[place];
  if (place >= roles_.size()) roles_.resize(place + 1);
  auto& [name, role] = roles_[place];
  if (name != field.name) {
    name = field.name;
    const bool is_answer = name.starts_with("dlx_") || is_solution_name(name) || is_prediction(field) ||
                           is_named_by(harmless_, name);
    role = is_answer ? Role::answer : is_rule_name(name) ? Role::rules : Role::other;
  }
  return role;
}

std::string UnreadRules::find(const Layout& layout, const Record& record, std::string_view text) {
  const std::string_view whole = record.whole.in(text);
  const std::string_view puzzle = record.puzzle.in(text);
  for (const std::string& name : layout.rule_keys) {
    if (!is_named_by(harmless_, name)) return name;
  }
  if (whole.size() == layout.symbols.cells() && layout.form == Form::lines) return {};
  if (has_own_rules(puzzle) && !puzzle.starts_with('.') && std::ranges::count(harmless_, "ruleset") == 0 &&
      !says_no_rule(read_variant(variant_text(layout, puzzle)).ruleset)) {
    return "ruleset";
  }
  list_fields(layout, whole, puzzle, {}, fields_);
  const std::string_view prediction = layout.other_column ? layout.name(*layout.other_column) : "";
  for (std::size_t place = 0; place < fields_.size(); ++place) {
    const auto& [name, content] = fields_[place];
    const Role role = role_of(place);
    if (role == Role::answer || name == prediction || content == puzzle) continue;
    // A grid in letters may spell a rule's name by chance.
    if (role == Role::rules ? !says_no_rule(content)
                            : states_rule(content) && tally_cells(content, layout.symbols).strays > 0) {
      return name;
    }
  }
  return {};
}

std::string explain_no_grid(const Layout& layout, std::string_view subject, std::string_view text) {
  const Symbols& symbols = layout.symbols.for_grids();
  return explain_cells(subject, text, symbols.cells(), symbols);
}

}  // namespace dlx::sudoku::text
