// SudokuPad's JSON. It states givens, regions, cages and a few switches as data. Every other rule is only a
// picture there, so a puzzle with any picture is refused.
#include <algorithm>
#include <array>
#include <cctype>

#include "variants/read/builder.hpp"
#include "variants/read/formats.hpp"
#include "variants/read/json.hpp"

namespace dlx::sudoku {
namespace {

/// The names that links shorten, as far as they are read or named in a message.
std::string_view long_key(std::string_view key) {
  constexpr std::pair<std::string_view, std::string_view> names[]{
      {"a", "arrows"},    {"ca", "cages"},   {"ce", "cells"},   {"cs", "cellSize"},
      {"l", "lines"},     {"o", "overlays"}, {"re", "regions"}, {"t", "title"},
      {"u", "underlays"}, {"v", "value"},    {"vd", "videos"}};
  const auto* found = std::ranges::find_if(names, [&](const auto& name) { return name.first == key; });
  return found != std::end(names) ? found->second : key;
}

/// Appends the string in single quotes that `text` begins with, in double ones. Returns its length.
std::size_t copy_string(std::string_view text, std::string& json) {
  json += '"';
  std::size_t end = 1;
  for (; end < text.size() && text[end] != text[0]; ++end) {
    const bool is_escape = text[end] == '\\' && end + 1 < text.size();
    if (is_escape && text[++end] != '\'') json += '\\';
    json += text[end];
  }
  json += '"';
  return std::min(end + 1, text.size());
}

class SudokuPadConverter {
 public:
  explicit SudokuPadConverter(const Json& puzzle) : size_(checked_size(std::ssize(puzzle.at("cells")))) {
    add_cells(puzzle.at("cells"));
    require(puzzle.contains("regions"),
            "the SudokuPad puzzle has no \"regions\", so it is not clear whether boxes apply");
    for (const auto& [key, value] : puzzle.items()) add_member(key, value);
  }

  Json take() { return std::move(out_); }

 private:
  void refuse(const std::string& what) { out_["SudokuPad " + what] = true; }

  void add_cells(const Json& rows) {
    Json grid;
    for (const Json& row : rows) {
      require(row.is_array() && std::ssize(row) == size_,
              "the SudokuPad grid must be a square, with no clues around it");
      Json& entries = grid.emplace_back();
      for (const Json& cell : row) {
        require(cell.is_object(), "each cell of the SudokuPad grid must be an object");
        Json& entry = entries.emplace_back(Json{{"region", nullptr}});
        for (const auto& [key, value] : cell.items()) {
          if (key != "value" && !is_empty_value(value)) refuse("cell " + key);
        }
        if (is_set(cell, "value")) entry.update({{"value", cell.at("value")}, {"given", true}});
      }
    }
    out_["grid"] = std::move(grid);
  }

  void add_member(const std::string& key, const Json& value) {
    // Fog hides parts of the puzzle from a player, but changes no rule.
    constexpr std::array for_display{"cells", "cellSize", "videos", "foglight", "triggereffect"};
    if (is_empty_value(value) || std::ranges::find(for_display, key) != for_display.end()) return;
    if (key == "regions") {
      for (std::size_t region = 0; region < value.size(); ++region) add_region(region, value.at(region));
    } else if (key == "cages") {
      for (const Json& cage : value) add_cage(cage);
    } else if (key == "global") {
      for (const Json& name : value) out_["metadata"][name.get<std::string>()] = true;
    } else if (key == "settings") {
      for (const auto& [name, setting] : value.items()) {
        if (name.starts_with("anti")) out_["metadata"][name] = setting;
      }
    } else if (key == "metadata" || key == "metaData") {
      out_["metadata"].update(value);
    } else if (key == "lines" || key == "arrows" || key == "overlays" || key == "underlays") {
      refuse(key);
    } else {
      out_[key == "rules" ? "ruleset" : key] = value;
    }
  }

  /// A cell is a row and a column, which count from 0.
  [[nodiscard]] int cell_of(const Json& place) const {
    const int row = number_of(place.at(0));
    const int column = number_of(place.at(1));
    require(std::min(row, column) >= 0 && std::max(row, column) < size_, in_quotes(place.dump()),
            " is not a cell of the grid");
    return row * size_ + column;
  }

  void add_region(std::size_t region, const Json& places) {
    for (const Json& place : places) {
      const int cell = cell_of(place);
      Json& own = out_["grid"][cell / size_][cell % size_]["region"];
      require(own.is_null(), "the regions of the SudokuPad puzzle overlap");
      own = region;
    }
  }

  /// A cage says whether its digits differ. If it does not, only a plain one with a sum is a killer's.
  void add_cage(const Json& cage) {
    if (!is_set(cage, "cells")) return out_["cage"].push_back(cage);
    const Json sum = is_set(cage, "sum") ? cage.at("sum") : cage.value("value", Json());
    const bool has_sum = !is_empty_value(sum) && word_of(sum) != "0";
    const bool is_plain = cage.value("style", "killer") == "killer" && !is_set(cage, "outlineC");
    const bool is_unique = cage.value("unique", is_plain && has_sum);
    const bool shows_sum = !is_set(cage, "value") || word_of(cage.at("value")) == word_of(sum);
    if (!shows_sum || (has_sum && (!whole_number(word_of(sum)) || is_set(cage, "type")))) {
      return refuse("cage label other than a sum");
    }
    if (!is_unique && !(has_sum && cage.contains("unique"))) {
      if (has_sum || !cage.value("hidden", false)) refuse("cage that is only drawn");
      return;
    }
    Json names;
    for (const Json& place : cage.at("cells")) names.push_back(cell_name(cell_of(place), size_));
    out_[is_unique ? "killercage" : "SudokuPad sum"].push_back({{"cells", names}, {"value", sum}});
  }

  int size_;
  Json out_;
};

}  // namespace

/// Setters often leave a rule for the whole grid to the prose, since nothing has to be drawn for it.
void refuse_prose_rules(const VariantPuzzle& puzzle) {
  constexpr std::pair<std::string_view, std::string_view> rule_by_word[]{
      {"knight", "AntiKnight"},
      {"antiknight", "AntiKnight"},
      {"king", "AntiKing"},
      {"antiking", "AntiKing"},
      {"consecutive", "AntiConsecutive"},
      {"nonconsecutive", "AntiConsecutive"},
      {"disjoint", "DisjointSets"},
      {"diagonal", ""},
      {"queen", ""},
      {"taxicab", ""},
      {"entropy", ""},
      {"indexing", ""}};
  std::string prose = ' ' + puzzle.ruleset + ' ';
  for (char& character : prose) {
    const auto byte = static_cast<unsigned char>(character);
    character = std::isalpha(byte) != 0 ? static_cast<char>(std::tolower(byte)) : ' ';
  }
  const auto has = [&](const std::string& word) { return prose.find(' ' + word + ' ') != std::string::npos; };
  for (const auto& [word, name] : rule_by_word) {
    const bool is_stated = std::ranges::count(puzzle.rules.constraints(), name, &Constraint::name) > 0 ||
                           (word == "diagonal" && puzzle.rules.has(Variant::diagonal));
    require(is_stated || !(has(std::string(word)) || has(std::string(word) + 's')),
            "the SudokuPad puzzle has a rule about ", in_quotes(word),
            " only in its prose, which dlx does not read: if that is no rule, remove the word");
  }
}

Json from_sudokupad(const Json& puzzle) { return SudokuPadConverter(puzzle).take(); }

/// Links leave out the quotes around keys and colours, and the empty objects within lists. They write `t` and
/// `f` for true and false.
std::string expand_sudokupad(std::string text) {
  if (text.size() < 2 || text[0] != '{' || std::isalpha(static_cast<unsigned char>(text[1])) == 0) {
    return text;
  }
  constexpr std::string_view marks = "{}[],:'\"";
  std::string json;
  for (std::string_view rest = text; !rest.empty();) {
    const std::string word(rest.substr(0, rest.find_first_of(marks)));
    if (rest[0] == '\'' || rest[0] == '"') {
      rest.remove_prefix(copy_string(rest, json));
    } else if (word.empty()) {
      if ((rest[0] == ',' || rest[0] == ']') && (json.back() == ',' || json.back() == '[')) json += "{}";
      json += rest[0];
      rest.remove_prefix(1);
    } else {
      rest.remove_prefix(word.size());
      const std::string value = word == "t" ? "true" : word == "f" ? "false" : word;
      json += rest.starts_with(':') ? Json(long_key(word)).dump()
              : Json::accept(value) ? value
                                    : Json(word).dump();
    }
  }
  return json;
}

}  // namespace dlx::sudoku
