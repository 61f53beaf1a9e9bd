// Finds the fields of a record that may state rules.
#include <dlx/sudoku/variants.hpp>

#include "forms/forms.hpp"
#include "text/fields.hpp"

namespace dlx::sudoku::text {
namespace {

bool says_no_rule(std::string_view content) {
  return content.size() < 32 &&
         is_among(content, {"", "0", "false", "no", "null", "none", "nan", "na", "classic", "standard",
                            "normal", "regular", "plain", "sudoku", "normalsudokurulesapply"});
}

}  // namespace

/// By a rule's name, or by a list of cells and numbers with hardly a word. `=` and `->` would make it moves.
bool states_rule(std::string_view content) {
  if (std::ranges::none_of(content, is_letter)) return false;
  if (content.size() < 32 && mentions(content, {"sudokux", "xsudoku"})) return true;
  const std::size_t cells = count_cell_names(content);
  const bool lists_cells =
      cells > 1 && std::cmp_less_equal(std::ranges::count_if(content, is_letter), 4 * cells);
  if (lists_cells && !contains(content, '=') && !contains(content, "->")) return true;
  return any_word(content, [](const std::string& word, std::string_view /*rest*/) {
    constexpr std::array<std::string_view, 16> rules{
        "cage",     "cages",      "killer",         "thermo", "thermometer", "thermometers",
        "knight",   "antiknight", "kropki",         "renban", "windoku",     "jigsaw",
        "diagonal", "diagonals",  "nonconsecutive", "hyper"};
    return std::ranges::count(rules, word) > 0;
  });
}

bool has_prose_rules(std::string_view variant) {
  return !variant.starts_with('.') && !says_no_rule(read_variant(variant).ruleset);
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

std::string UnreadRules::find(const Layout& layout, const Record& record, std::string_view text,
                              std::string_view heading) {
  const std::string_view whole = record.whole.in(text);
  const std::string_view puzzle = record.puzzle.in(text);
  for (const std::string& name : layout.rule_keys) {
    if (!is_named_by(harmless_, name)) return name;
  }
  if (states_rule(heading) && !is_named_by(harmless_, loose_text)) return std::string(loose_text);
  if (whole.size() == layout.symbols.cells() && layout.form == Form::lines) return {};
  if (has_own_rules(puzzle) && !is_named_by(harmless_, "ruleset") &&
      has_prose_rules(variant_text(layout, puzzle))) {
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

}  // namespace dlx::sudoku::text
