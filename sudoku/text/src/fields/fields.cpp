// Lists the fields of a record, and judges which depend on where the digits are, and which may state rules.
#include "text/fields.hpp"

#include <dlx/sudoku/variants.hpp>

#include "fields/names.hpp"
#include "read/read.hpp"
#include "text/json.hpp"

namespace dlx::sudoku::text {
namespace {

void list_members(std::string_view object, const std::string& prefix, std::vector<Field>& fields) {
  Members members;
  split_object(object, members);
  for (const auto& [key, value] : members) {
    if (value.starts_with('{') && !has_own_rules(value)) {
      list_members(value, prefix + json_value(key) + '.', fields);
    } else {
      fields.push_back({prefix + json_value(key), json_content(value)});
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
    column += layout.begins_wide_grid(column) ? layout.symbols.cells() : 1;
  }
}

void add_members_named(std::string_view object, const std::string& prefix, std::span<const std::string> names,
                       std::vector<std::string_view>& removals) {
  Members members;
  split_object(object, members);
  bool follows_kept = false;
  for (std::size_t place = 0; place < members.size(); ++place) {
    const auto& [key, value] = members[place];
    const std::string name = prefix + json_value(key);
    if (!is_named_by(names, name)) {
      follows_kept = true;
      if (value.starts_with('{')) add_members_named(value, name + '.', names, removals);
    } else if (follows_kept) {
      removals.emplace_back(members[place - 1].value.end(), value.end());
    } else {
      removals.emplace_back(key.begin(),
                            place + 1 < members.size() ? members[place + 1].key.begin() : value.end());
    }
  }
}

/// Such as "row 3".
bool names_row_or_column(std::string_view text) {
  return any_word(text, [](const std::string& word, std::string_view rest) {
    return (word == "row" || word == "column" || word == "col") && rest.size() > 1 && rest[0] == ' ' &&
           is_digit(rest[1]);
  });
}

/// Such as a mask, the order of solving, the candidates, the missing digits, or a grid that lost a few cells.
bool has_value_for_each_cell(std::string_view content, const Symbols& symbols) {
  if (content.size() >= 24 && only(content, "123456789")) return true;  // Too long for an id.
  if (content.size() < std::max<std::size_t>(3 * symbols.cells() / 4, 16)) return false;
  if (const std::size_t other = content.find_first_not_of(content[0]);
      content.size() == symbols.cells() && other != npos) {
    if (content.find_first_not_of(std::string{content[0], content[other]}) == npos) return true;  // A mask.
  }
  Cells words;
  split_words(content, symbols, words);
  const auto is_value = [](std::string_view word) {
    return only(word, "0123456789.-e") || is_one_of(word, {"true", "false", "null", "none"});
  };
  if (!words.empty() && words.size() % symbols.cells() == 0 && std::ranges::all_of(words, is_value)) {
    return true;
  }
  const CellCounts counts = count_cells(content, symbols);
  return counts.strays == 0 && 4 * counts.cells >= 3 * symbols.cells() && counts.cells > counts.blanks;
}

/// Whether single digits stand apart, as coordinates do: two within brackets, or three anywhere. Digits in
/// dates, times, versions and ranges are joined by punctuation, and do not count.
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

bool says_no_rule(std::string_view content) {
  return content.size() < 32 &&
         is_one_of(content, {"", "0", "false", "no", "null", "none", "nan", "na", "classic", "standard",
                             "normal", "regular", "plain", "sudoku", "normalsudokurulesapply"});
}

/// What a field is about, going by its name.
enum class Topic { other, one_place, part_of_answer, many_cells };

Topic topic_of(std::string_view path) {
  const std::string_view name = path.substr(path.rfind('.') + 1);
  const auto is_place = [](const std::string& word, std::string_view /*rest*/) {
    return is_one_of(word, {"row", "col", "column", "cell", "move", "action", "pos", "position"});
  };
  const bool is_count = normalised(name).ends_with("id") || mentions(name, {"count", "num", "total"});
  const bool is_square =
      name != path && name.size() == 2 && contains("ABCDEFGHI", name[0]) && is_digit(name[1]);
  const bool is_pair = name != path && contains(name, ',') && only(name, "0123456789,() ");
  if (is_square || is_pair || count_cell_names(name) > 0 || (any_word(name, is_place) && !is_count)) {
    return Topic::one_place;
  }
  const bool is_part = is_solution_name(path.substr(0, path.size() - name.size())) ||
                       (normalised(name).starts_with("sol") && is_digit(name.back()));
  if (is_part) return Topic::part_of_answer;
  const bool is_about_cells =
      is_solution_name(name) ||
      mentions(name, {"step", "move", "trace", "hint", "cell", "position", "coord", "indices", "candidate",
                      "mask", "order", "reasoning", "explanation", "thought", "missing"});
  return is_about_cells ? Topic::many_cells : Topic::other;
}

struct NameMeaning {
  std::string name;
  Topic topic;
  bool is_answer;
  bool names_rules;
};

/// The result is valid until this thread's next call. Most records have the same names in the same order, so
/// the search of the cache begins after the last hit.
const NameMeaning& meaning_of(const Field& field) {
  constexpr std::size_t most_names = 1000;
  thread_local std::vector<NameMeaning> cache;
  thread_local std::size_t last = 0;
  const std::string& name = field.name;
  for (std::size_t tried = 0; tried < cache.size(); ++tried) {
    last = last + 1 < cache.size() ? last + 1 : 0;
    if (cache[last].name == name) return cache[last];
  }
  if (cache.size() == most_names) cache.clear();
  last = cache.size();
  const bool is_answer = is_result_name(name) || is_solution_name(name) || is_prediction(field);
  cache.push_back({name, topic_of(name), is_answer, is_rule_name(name)});
  return cache.back();
}

bool is_named_for_cells(const Field& field) {
  const Topic topic = meaning_of(field).topic;
  if (topic == Topic::many_cells && only(field.content, "0123456789.-")) return false;  // It is a count.
  return topic == Topic::one_place || (topic != Topic::other && std::ranges::any_of(field.content, is_digit));
}

}  // namespace

void list_fields(const Layout& layout, std::string_view record, std::string_view puzzle,
                 std::string_view solution, std::vector<Field>& fields) {
  fields.clear();
  if (layout.format == FileFormat::table) return list_columns(layout, record, fields);
  if (puzzle.size() == record.size()) return;
  if (layout.is_json()) return list_members(record, "", fields);
  if (!is_within(record, solution)) solution = puzzle;
  const auto [first, last] =
      std::minmax(puzzle, solution, [](auto a, auto b) { return a.data() < b.data(); });
  const std::string_view middle = first.data() == last.data() ? "" : between(first, last);
  for (const std::string_view part : {{record.begin(), first.begin()}, middle, {last.end(), record.end()}}) {
    if (!trim(part).empty()) fields.push_back({std::string(unnamed_text), trim(part)});
  }
}

bool is_named_by(std::span<const std::string> names, std::string_view name) {
  return std::ranges::any_of(names, [&](const std::string& given) {
    return name.starts_with(given) && (name.size() == given.size() || name[given.size()] == '.');
  });
}

std::vector<std::string_view> members_named(std::string_view object, std::span<const std::string> names) {
  std::vector<std::string_view> removals;
  add_members_named(object, "", names, removals);
  return removals;
}

bool is_prediction(const Field& field) {
  return is_prediction_name(field.name) || mentions(field.name, {"reply", "response", "completion"});
}

std::string explain_no_grid(const Layout& layout, std::string_view subject, std::string_view text) {
  const Symbols& symbols = layout.symbols.for_grids();
  return explain_cells(subject, text, symbols.cells(), symbols);
}

Dependence find_dependence(const Field& field, const Symbols& symbols) {
  const std::string_view content = field.content;
  if (content.empty() || content == "null") return Dependence::none;
  if (content.size() >= symbols.cells() && !find_grids(content, symbols).empty()) {
    return Dependence::holds_grid;
  }
  const bool describes_cells = is_named_for_cells(field) || lists_coordinates(content) ||
                               count_cell_names(content) > 0 || names_row_or_column(content) ||
                               has_value_for_each_cell(content, symbols);
  return describes_cells ? Dependence::describes_cells : Dependence::none;
}

std::string_view unread_part(std::string_view variant, std::span<const std::string> ignored) {
  if (variant.starts_with('.')) return {};
  const VariantPuzzle puzzle = read_variant(variant);
  if (!says_no_rule(puzzle.ruleset) && !is_named_by(ignored, "ruleset")) return "ruleset";
  return puzzle.has_colours && !is_named_by(ignored, "colours") ? "colours" : "";
}

std::string find_unread_rules(const Layout& layout, const Record& record, std::string_view text,
                              std::string_view heading, std::span<const std::string> ignored) {
  const std::string_view whole = record.whole.in(text);
  const std::string_view puzzle = record.puzzle.in(text);
  for (const std::string& name : layout.rule_keys) {
    if (!is_named_by(ignored, name)) return name;
  }
  if (states_rule(heading) && !is_named_by(ignored, unnamed_text)) return std::string(unnamed_text);
  if (whole.size() == layout.symbols.cells() && layout.format == FileFormat::lines) return {};
  if (has_own_rules(puzzle)) {
    const std::string_view part = unread_part(variant_text(layout, puzzle), ignored);
    if (!part.empty()) return std::string(part);
  }
  thread_local std::vector<Field> fields;
  list_fields(layout, whole, puzzle, {}, fields);
  const std::string_view prediction = layout.other_column ? layout.name(*layout.other_column) : "";
  for (const Field& field : fields) {
    const auto& [name, content] = field;
    const NameMeaning& meaning = meaning_of(field);
    if (meaning.is_answer || is_named_by(ignored, name) || name == prediction || content == puzzle) continue;
    // A grid in letters may spell a rule's name by chance.
    if (meaning.names_rules ? !says_no_rule(content)
                            : states_rule(content) && count_cells(content, layout.symbols).strays > 0) {
      return name;
    }
  }
  return {};
}

}  // namespace dlx::sudoku::text
