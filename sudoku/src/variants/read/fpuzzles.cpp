// The JSON of f-puzzles.com: a grid of cells, and a key for each kind of rule.
#include <algorithm>
#include <array>
#include <cctype>
#include <nlohmann/json.hpp>
#include <set>

#include "variants/read/builder.hpp"
#include "variants/read/errors.hpp"
#include "variants/read/formats.hpp"
#include "variants/rules/little_killer.hpp"

namespace dlx::sudoku {
namespace {

using Json = nlohmann::ordered_json;

Json parse_shallow(std::string_view text) {
  const auto check_depth = [](int depth, Json::parse_event_t /*event*/, const Json& /*value*/) {
    constexpr int deepest = 16;  // Copying and writing recurse.
    require(depth <= deepest, "the f-puzzles JSON is nested too deeply");
    return true;
  };
  Json json = Json::parse(text, check_depth, false);
  require(json.is_object(), "the f-puzzles JSON is cut off or damaged");
  return json;
}

bool is_empty_value(const Json& value) {
  return value.is_string() ? value.get_ref<const std::string&>().empty() : value.empty() || value == false;
}

bool is_set(const Json& object, const char* key) {
  return object.contains(key) && !is_empty_value(object.at(key));
}

/// Numbers are mostly written as strings.
int number_of(const Json& value) {
  const std::string word = value.is_string() ? value.get<std::string>() : value.dump();
  if (const std::optional<int> number = whole_number(word)) return *number;
  throw std::invalid_argument(in_quotes(word) + " is not a whole number");
}

int value_of(const Json& entry, int usual) {
  return is_set(entry, "value") ? number_of(entry.at("value")) : usual;
}

/// Keys that say nothing about the solutions. `ruleset` is prose, for people.
bool is_metadata(std::string_view key) {
  constexpr std::array keys{"size",
                            "grid",
                            "title",
                            "author",
                            "ruleset",
                            "metadata",
                            "solution",
                            "disabledlogic",
                            "truecandidatesoptions",
                            "highlightConflicts",
                            "successMessage",
                            "id",
                            "name",
                            "source",
                            "url",
                            "date",
                            "difficulty",
                            "rating",
                            "comment",
                            "expected",
                            "prediction"};
  return key.starts_with("dlx_") || std::ranges::find(keys, key) != keys.end();
}

/// The key and value of a text such as `title: Mine` in a cage without cells. The key is empty otherwise.
std::pair<std::string, std::string> cage_metadata(const Json& cage) {
  if (!cage.contains("value") || !cage.at("value").is_string() || is_set(cage, "cells")) return {};
  const auto& text = cage.at("value").get_ref<const std::string&>();
  const std::size_t colon = text.find(':');
  if (colon == std::string::npos) return {};
  std::string key;
  for (const unsigned char character : text.substr(0, colon)) {
    if (character != ' ') key += static_cast<char>(std::tolower(character));
  }
  const std::string value = text.substr(0, text.find_last_not_of(" \r\n") + 1);
  return {key, value.substr(std::min(value.find_first_not_of(' ', colon + 1), value.size()))};
}

/// SudokuPad adds keys of its own, in `metadata` or in cages. This copies those that matter to the top level:
/// the title, the rules in prose, the solution, and each switch that is on, since it may be a rule.
Json with_metadata_as_keys(Json puzzle) {
  std::vector<std::pair<std::string, Json>> found;
  const auto add = [&](const std::string& key, const Json& value) {
    const bool is_switch = value == "true" || value == true;
    if (is_switch || key == "rules" || is_metadata(key)) {
      found.emplace_back(key == "rules" ? "ruleset" : key, is_switch ? Json(true) : value);
    }
  };
  if (const Json metadata = puzzle.value("metadata", Json()); metadata.is_object()) {
    for (const auto& [key, value] : metadata.items()) add(key, value);
  }
  for (const Json& cage : puzzle.value("cage", Json())) {
    if (const auto [key, value] = cage_metadata(cage); !key.empty()) add(key, value);
  }
  for (const auto& [key, value] : found) {
    if (!is_set(puzzle, key.c_str())) puzzle[key] = value;
  }
  return puzzle;
}

/// A string itself, or the strings of a list, a line each.
std::string text_of(const Json& value) {
  std::string text;
  for (const Json& line : value) {
    if (line.is_string()) text.append(text.empty() ? "" : "\n").append(line.get<std::string>());
  }
  return text;
}

class FpuzzlesReader {
 public:
  FpuzzlesReader(Json puzzle, Variant more)
      : puzzle_(with_metadata_as_keys(std::move(puzzle))),
        builder_(puzzle_.contains("size") ? number_of(puzzle_.at("size"))
                                          : static_cast<int>(puzzle_.at("grid").size()),
                 more) {}

  VariantPuzzle read() {
    ErrorCollector errors;
    errors.collect([&] { read_grid(puzzle_.at("grid")); });
    for (const auto& item : puzzle_.items()) {
      if (is_metadata(item.key()) || is_empty_value(item.value())) continue;
      if (!item.value().is_array()) {
        errors.collect([&] { read_switch(item.key(), item.value()); });
        continue;
      }
      for (const Json& entry : item.value()) errors.collect([&] { read_entry(item.key(), entry); });
    }
    errors.collect([&] { read_absent_dots(); });
    errors.throw_if_any();
    VariantPuzzle puzzle = builder_.finish();
    puzzle.title = text_of(puzzle_.value("title", Json()));
    puzzle.ruleset = text_of(puzzle_.value("ruleset", Json()));
    puzzle.author = text_of(puzzle_.value("author", Json()));
    return puzzle;
  }

 private:
  void add(const char* name, CellList cells = {}, int number = 0) {
    builder_.constraints.push_back({name, number, std::move(cells)});
  }

  /// `R1C1`. A clue outside the grid has a 0, or one more than the size.
  static std::pair<std::optional<int>, std::optional<int>> place_of(std::string_view word) {
    const std::size_t middle = word.find_first_of("Cc");
    if (word.find_first_of("Rr") != 0 || middle == std::string_view::npos) return {};
    return {whole_number(word.substr(1, middle - 1)), whole_number(word.substr(middle + 1))};
  }

  [[nodiscard]] CellList cells_of(const Json& words) const {
    CellList cells;
    for (const std::string& word : words.get<std::vector<std::string>>()) {
      const auto [row, column] = place_of(word);
      cells.push_back(builder_.cell_at(row, column, word));
    }
    return cells;
  }

  [[nodiscard]] DigitSet digit_of(const Json& value) const {
    const int digit = number_of(value);
    require(digit >= 1 && digit <= builder_.size(), "digits must be from 1 to ", builder_.size(), ", not ",
            digit);
    return only(digit);
  }

  /// Values and pencil marks that are not marked as given were entered by a player, and are ignored. A cell
  /// names its region only if that is not its box.
  void read_grid(const Json& rows) {
    const int size = builder_.size();
    const auto is_whole = [&](const Json& list) { return list.is_array() && std::ssize(list) == size; };
    require(is_whole(rows) && std::all_of(rows.begin(), rows.end(), is_whole),
            "the f-puzzles grid must have ", size, " rows of ", size, " cells, to match its size");
    constexpr char no_region = Rules::max_size + 1;
    std::string boxes;
    std::string regions;
    for (int cell = 0; cell < size * size; ++cell) {
      const Json& entry = rows.at(cell / size).at(cell % size);
      if (entry.value("given", false)) builder_.allow(cell, digit_of(entry.at("value")));
      if (is_set(entry, "givenPencilMarks")) {
        DigitSet digits = 0;
        for (const Json& mark : entry.at("givenPencilMarks")) digits |= digit_of(mark);
        builder_.allow(cell, digits);
      }
      const int usual = usual_region(cell, size);
      const Json region = entry.value("region", Json(usual));
      boxes += static_cast<char>(usual);
      regions +=
          static_cast<char>(region.is_null() ? no_region : std::min<unsigned>(number_of(region), size));
    }
    if (regions == boxes) return;
    for (const char region : regions) {
      require(region == no_region || (region < size && std::ranges::count(regions, region) == size),
              "the regions must be numbered from 0, and have ", size, " cells each");
    }
    if (is_set(puzzle_, "disjointgroups")) throw_unsupported("disjointgroups", " with irregular regions");
    builder_.variant = builder_.variant | Variant::latin;
    builder_.add_regions(regions);
  }

  void read_switch(std::string_view key, const Json& value) {
    const std::size_t before = builder_.constraints.size();
    if (key == "antiknight") add("AntiKnight");
    if (key == "antiking") add("AntiKing");
    if (key == "disjointgroups") add("DisjointSets");
    if (key == "diagonal+" || key == "diagonal-") add("Diagonal", {}, key.ends_with('+') ? 1 : -1);
    if (key == "nonconsecutive") negatives_.insert("difference");
    if (builder_.constraints.size() == before && key != "nonconsecutive") throw_unsupported(key);
    require(value == true, in_quotes(key), " must be true or false");
  }

  void read_entry(const std::string& key, const Json& entry) {
    if (key == "negative") {
      const auto kind = entry.get<std::string>();
      if (kind != "xv" && kind != "difference" && kind != "ratio") throw_unsupported("negative " + kind);
      negatives_.insert(kind);
    } else if (key == "killercage") {
      add("Cage", cells_of(entry.at("cells")), value_of(entry, 0));
    } else if (key == "extraregion") {
      add("AllDifferent", cells_of(entry.at("cells")));
    } else if (key == "difference" || key == "ratio") {
      const int usual = key == "ratio" ? 2 : 1;
      if (value_of(entry, usual) != usual) {
        throw_unsupported(key, " with a value other than " + std::to_string(usual));
      }
      add_mark(key == "ratio" ? "BlackDot" : "WhiteDot", entry);
    } else if (key == "xv") {
      const std::string numeral = entry.value("value", "");
      require(numeral.size() == 1 && numeral.find_first_of("XxVv") == 0,
              "the value of an xv mark must be X or V");
      add_mark(numeral == "X" || numeral == "x" ? "X" : "V", entry);
    } else if (key == "littlekillersum") {
      read_little_killer(entry);
    } else if (key == "thermometer" || key == "palindrome" || key == "renban" || key == "whispers" ||
               key == "arrow") {
      for (const Json& line : entry.at("lines")) read_line(key, entry, cells_of(line));
      if (entry.at("lines").empty()) throw_unsupported(key, " without a line");
    } else if (!is_decoration(key, entry)) {
      throw_unsupported(key);
    }
  }

  /// Whether the entry can be ignored: it is a drawn copy of a rule that has its own key, or metadata in a
  /// cage without cells. Any other line or shape may stand for a rule that only the prose states.
  [[nodiscard]] bool is_decoration(std::string_view key, const Json& entry) const {
    if (!entry.is_object()) return false;
    if (key == "cage") return !is_set(entry, "cells");
    const bool is_copy =
        key == "line" && (is_set(entry, "isNewConstraint") || is_set(entry, "fromConstraint"));
    return is_copy && has_original(entry.at("lines"));
  }

  [[nodiscard]] bool has_original(const Json& lines) const {
    for (const auto& [key, entries] : puzzle_.items()) {
      if (key == "line" || is_metadata(key) || !entries.is_array()) continue;
      const auto is_original = [&](const Json& entry) {
        return entry.contains("lines") && entry.at("lines") == lines;
      };
      if (std::any_of(entries.begin(), entries.end(), is_original)) return true;
    }
    return false;
  }

  void add_mark(const char* name, const Json& entry) {
    require(entry.at("cells").size() == 2, name, " needs two cells");
    add(name, cells_of(entry.at("cells")));
  }

  void read_line(std::string_view key, const Json& entry, const CellList& cells) {
    if (key == "thermometer") return add("Thermo", cells);
    if (key == "palindrome") return add("Palindrome", cells);
    if (key == "renban") return add("Renban", cells);
    if (key == "whispers") return add("Whisper", cells, value_of(entry, (builder_.size() + 1) / 2));
    const CellList circle = cells_of(entry.at("cells"));
    if (circle.size() != 1) throw_unsupported(key, " with several cells in its circle");
    require(!cells.empty() && cells[0] == circle[0], "an arrow must begin in its circle");
    add("Arrow", cells);
  }

  /// The notation names a diagonal by one of its ends, and has no name for a lone corner at the bottom.
  void read_little_killer(const Json& entry) {
    const int size = builder_.size();
    const int total = value_of(entry, 0);
    if (total == 0) return;  // As for a cage, 0 means that there is no sum.
    CellList cells = cells_of(entry.value("cells", Json::array()));
    const auto [row, column] = place_of(entry.value("cell", ""));
    if (const std::string way = entry.value("direction", ""); cells.empty() && row > -1 && column > -1) {
      const Offset step{way.starts_with('U') ? -1 : 1, way.ends_with('L') ? -1 : 1};
      const bool is_way = way == "UL" || way == "UR" || way == "DL" || way == "DR";
      if (is_way) cells = ray(*row - 1 + step.down, *column - 1 + step.across, step, size);
    }
    require(!cells.empty(), "a littlekillersum points at no cell: give its cells, or a cell and a direction");
    for (const Cell end : {cells.front(), cells.back()}) {
      if (std::ranges::is_permutation(rules::diagonal_from(end, size), cells)) {
        return add("LittleKiller", {end}, total);
      }
    }
    add("Sum", cells, total);
  }

  /// In f-puzzles, `nonconsecutive` does not apply to neighbours that have a dot.
  void read_absent_dots() {
    if (negatives_.erase("xv") > 0) add("StrictXV");
    const bool forbids_consecutive = negatives_.erase("difference") > 0;
    const bool forbids_doubles = negatives_.erase("ratio") > 0;
    if (forbids_doubles && !forbids_consecutive) {
      throw_unsupported("negative ratio", " without nonconsecutive");
    }
    if (forbids_consecutive && !forbids_doubles &&
        (is_set(puzzle_, "difference") || is_set(puzzle_, "ratio"))) {
      throw_unsupported("nonconsecutive", " with dots, but without a negative ratio,");
    }
    if (forbids_consecutive) add(forbids_doubles ? "StrictKropki" : "AntiConsecutive");
  }

  const Json puzzle_;
  VariantBuilder builder_;
  std::set<std::string> negatives_;
};

}  // namespace

VariantPuzzle read_fpuzzles(std::string_view json, Variant more) {
  try {
    return FpuzzlesReader(parse_shallow(json), more).read();
  } catch (const Json::exception&) {
    throw std::invalid_argument("the f-puzzles JSON lacks a field, or has one of the wrong type");
  }
}

std::string fpuzzles_solution(std::string_view json) {
  const Json solution = with_metadata_as_keys(parse_shallow(json)).value("solution", Json());
  const std::string text = solution.is_string() ? solution.get<std::string>() : solution.dump();
  return text.find_first_of("123456789") == std::string::npos ? "" : text;  // Editors save an empty one too.
}

std::string rewrite_fpuzzles(std::string_view json, GridView before, GridView after) {
  Json puzzle = parse_shallow(json);
  std::size_t cell = 0;
  for (Json& row : puzzle["grid"]) {
    for (Json& entry : row) {
      const Digit digit = after[cell];
      if (digit == before[cell++]) continue;
      for (const char* key : {"value", "given", "givenPencilMarks"}) entry.erase(key);
      if (digit != blank) entry.update({{"value", digit}, {"given", true}});
    }
  }
  return puzzle.dump(-1, ' ', true);
}

}  // namespace dlx::sudoku
