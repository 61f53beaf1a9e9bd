// The JSON of f-puzzles.com: a grid of cells, and a key for each kind of rule.
#include <algorithm>
#include <cctype>
#include <map>
#include <set>

#include "variants/read/builder.hpp"
#include "variants/read/errors.hpp"
#include "variants/read/formats.hpp"
#include "variants/read/metadata.hpp"
#include "variants/rules/little_killer.hpp"
#include "variants/rules/quad.hpp"

namespace dlx::sudoku {
namespace {

Json as_fpuzzles(const Json& puzzle) {
  return with_metadata_as_keys(is_sudokupad(puzzle) ? from_sudokupad(puzzle) : puzzle);
}

/// A string itself, or the strings of a list, a line each.
std::string text_of(const Json& value) {
  std::string text;
  for (const Json& line : value) {
    if (line.is_string()) text.append(text.empty() ? "" : "\n").append(line.get<std::string>());
  }
  return text;
}

void collect_values(const Json& json, std::set<Json>& values) {
  if (json.is_primitive()) return void(values.insert(json));
  for (const Json& inner : json) collect_values(inner, values);
}

/// How the entries under a key give a rule's cells and number. Those of a group make one constraint: maximum
/// cells, for one, are not compared with each other.
enum class EntryForm { cage, cell_list, cell, cell_of_group, lines, dot, outside, indexer };

struct KeyedRule {
  std::string_view key;
  const char* name;
  EntryForm form;
};

constexpr KeyedRule keyed_rules[]{
    {"SudokuPad sum", "Sum", EntryForm::cage},
    {"betweenline", "Between", EntryForm::lines},
    {"boxindexer", "Indexing", EntryForm::indexer},
    {"columnindexer", "Indexing", EntryForm::indexer},
    {"difference", "Difference", EntryForm::dot},
    {"doublearrow", "DoubleArrow", EntryForm::lines},
    {"entropicline", "Entropic", EntryForm::lines},
    {"even", "Even", EntryForm::cell},
    {"extraregion", "AllDifferent", EntryForm::cell_list},
    {"killercage", "Cage", EntryForm::cage},
    {"lockout", "Lockout", EntryForm::lines},
    {"maximum", "Maximum", EntryForm::cell_of_group},
    {"minimum", "Minimum", EntryForm::cell_of_group},
    {"modularline", "Modular", EntryForm::lines},
    {"odd", "Odd", EntryForm::cell},
    {"palindrome", "Palindrome", EntryForm::lines},
    {"ratio", "Ratio", EntryForm::dot},
    {"regionsumline", "RegionSumLine", EntryForm::lines},
    {"renban", "Renban", EntryForm::lines},
    {"rowindexer", "Indexing", EntryForm::indexer},
    {"sandwichsum", "Sandwich", EntryForm::outside},
    {"skyscraper", "Skyscraper", EntryForm::outside},
    {"thermometer", "Thermo", EntryForm::lines},
    {"whispers", "Whisper", EntryForm::lines},
    {"xsum", "XSum", EntryForm::outside},
    {"zipperline", "Zipper", EntryForm::lines},
};

const KeyedRule* keyed_rule(std::string_view key) {
  const KeyedRule* rule = std::ranges::find(keyed_rules, key, &KeyedRule::key);
  return rule != std::end(keyed_rules) ? rule : nullptr;
}

class FpuzzlesReader {
 public:
  FpuzzlesReader(Json puzzle, Variant more)
      : puzzle_(std::move(puzzle)),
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
    errors.throw_if_any();
    add_absent_dots();
    VariantPuzzle puzzle = builder_.finish();
    puzzle.title = text_of(puzzle_.value("title", Json()));
    puzzle.ruleset = text_of(puzzle_.value("ruleset", Json()));
    puzzle.has_colours = has_colours_;
    puzzle.author = text_of(puzzle_.value("author", Json()));
    return puzzle;
  }

 private:
  Constraint& add(const char* name, CellList cells = {}, int number = 0) {
    builder_.constraints.push_back({name, number, std::move(cells)});
    return builder_.constraints.back();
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
      has_colours_ |= is_set(entry, "c") || is_set(entry, "cArray");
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
    if (key == "nonconsecutive") negatives_.emplace(key);
    if (builder_.constraints.size() == before && key != "nonconsecutive") throw_unsupported(key);
    require(value == true, in_quotes(key), " must be true or false");
  }

  void read_entry(const std::string& key, const Json& entry) {
    if (const KeyedRule* rule = keyed_rule(key)) {
      read_keyed(*rule, entry);
    } else if (key == "negative") {
      const auto kind = entry.get<std::string>();
      if (kind != "xv" && kind != "difference" && kind != "ratio") throw_unsupported("negative " + kind);
      negatives_.insert(kind);
    } else if (key == "xv") {
      const std::string numeral = lower_without_spaces(entry.value("value", ""));
      require(numeral == "x" || numeral == "v", "the value of an xv mark must be X or V");
      add_mark(numeral == "x" ? "X" : "V", entry);
    } else if (key == "arrow") {
      for (const Json& line : lines_of(key, entry)) read_arrow(cells_of(entry.at("cells")), cells_of(line));
    } else if (key == "littlekillersum") {
      read_little_killer(entry);
    } else if (key == "quadruple") {
      read_quadruple(entry);
    } else if (key == "clone") {
      read_clone(cells_of(entry.at("cells")), cells_of(entry.at("cloneCells")));
    } else if (!is_decoration(key, entry)) {
      throw_unsupported(key);
    }
  }

  void read_keyed(const KeyedRule& rule, const Json& entry) {
    const auto& [key, name, form] = rule;
    const int size = builder_.size();
    switch (form) {
      case EntryForm::cage: add(name, cells_of(entry.at("cells")), value_of(entry, 0)); break;
      case EntryForm::cell_list: add(name, cells_of(entry.at("cells"))); break;
      case EntryForm::indexer: add(name, cells_of(entry.at("cells")), std::toupper(key[0])); break;
      case EntryForm::cell:
      case EntryForm::cell_of_group: {
        std::vector<Constraint>& all = builder_.constraints;
        if (form == EntryForm::cell || all.empty() || all.back().name != name) add(name);
        all.back().cells.push_back(cells_of(Json::array({entry.at("cell")}))[0]);
        break;
      }
      case EntryForm::dot: read_dot(name, key == "ratio", entry); break;
      case EntryForm::lines: {
        const int usual = key == "whispers" ? (size + 1) / 2 : key == "lockout" ? size / 2 : 3;
        const int number = rule_named(name).takes_number() ? value_of(entry, usual) : 0;
        for (const Json& line : lines_of(key, entry)) add(name, cells_of(line), number);
        break;
      }
      case EntryForm::outside: {
        const auto place = entry.at("cell").get<std::string>();
        const auto [row, column] = place_of(place);
        const CellList line = row && column ? line_from(*row - 1, *column - 1, size) : CellList();
        require(!line.empty(), in_quotes(place), " is not beside a row or a column");
        if (is_set(entry, "value")) add(name, line, number_of(entry.at("value")));
      }
    }
  }

  static const Json& lines_of(std::string_view key, const Json& entry) {
    if (entry.at("lines").empty()) throw_unsupported(key, " without a line");
    return entry.at("lines");
  }

  /// Whether the entry can be ignored: it is a drawn copy of a rule that has its own key, or metadata in a
  /// cage that is not seen. Any other line or shape may stand for a rule that only the prose states.
  [[nodiscard]] bool is_decoration(std::string_view key, const Json& entry) {
    if (!entry.is_object()) return false;
    if (key == "cage" && !is_shown(entry)) return true;
    // Players' programs do not draw lockout lines, so setters add a line and two diamonds, often unmarked.
    const bool is_marked = is_set(entry, "isNewConstraint") || is_set(entry, "fromConstraint");
    if (key == "line") return has_original(entry.at("lines"), is_marked ? "" : "lockout");
    const bool is_diamond = key == "rectangle" && entry.value("angle", Json()) == 45;
    const std::string original =
        lower_without_spaces(entry.value("fromConstraint", is_diamond ? "lockout" : ""));
    const bool is_shape = key == "cage" || key == "circle" || key == "rectangle" || key == "text";
    if (!is_shape || keyed_rule(original) == nullptr || !is_set(puzzle_, original.c_str())) return false;
    std::set<Json>& named = values_by_key_[original];
    if (named.empty()) collect_values(puzzle_.at(original), named);
    const Json& cells = entry.at("cells");
    return std::all_of(cells.begin(), cells.end(), [&](const Json& cell) { return named.contains(cell); });
  }

  /// Whether a rule has these lines; unless `only_key` is empty, one under that key.
  [[nodiscard]] bool has_original(const Json& lines, std::string_view only_key) const {
    for (const auto& [key, entries] : puzzle_.items()) {
      if (key == "line" || is_metadata(key) || !entries.is_array() ||
          (!only_key.empty() && key != only_key)) {
        continue;
      }
      const auto is_original = [&](const Json& entry) {
        return entry.contains("lines") && entry.at("lines") == lines;
      };
      if (std::any_of(entries.begin(), entries.end(), is_original)) return true;
    }
    return false;
  }

  void add_mark(const char* name, const Json& entry, int number = 0) {
    require(entry.at("cells").size() == 2, name, " needs two cells");
    add(name, cells_of(entry.at("cells")), number);
  }

  void read_dot(const char* name, bool is_ratio, const Json& entry) {
    const int number = value_of(entry, is_ratio ? 2 : 1);
    (is_ratio ? ratios_ : differences_).insert(number);
    if (!is_set(entry, "value")) return add_mark(is_ratio ? "BlackDot" : "WhiteDot", entry);
    add_mark(name, entry, number);
  }

  void read_arrow(CellList circle, const CellList& line) {
    require(!line.empty() && std::ranges::count(circle, line[0]) > 0, "an arrow must begin in its circle");
    const auto length = static_cast<int>(circle.size());
    // The formats disagree about digits above 9 in a pill, and about the order of its cells.
    if (length > 1 && builder_.size() > 9) throw_unsupported("arrow", " with a pill, on a grid above 9x9,");
    require(std::ranges::is_sorted(circle), "the cells of an arrow's pill must be listed in reading order");
    circle.insert(circle.end(), line.begin() + 1, line.end());
    length == 1 ? add("Arrow", circle) : add("PillArrow", circle, length);
  }

  void read_quadruple(const Json& entry) {
    const CellList cells = without_repeats(cells_of(entry.at("cells")));
    require(!cells.empty() && cells == rules::square_from(cells[0], builder_.size()),
            "a quadruple needs the four cells around one corner");
    std::vector<int>& digits = add("Quad", {cells[0]}).digits;
    for (const Json& digit : entry.at("values")) digits.push_back(number_of(digit));
  }

  void read_clone(const CellList& cells, const CellList& copies) {
    require(cells.size() == copies.size(), "a clone must have as many cells as its original");
    for (std::size_t index = 0; index < cells.size(); ++index) {
      if (cells[index] != copies[index]) add("SameValues", {cells[index], copies[index]}, 2);
    }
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
        add("LittleKiller", {end}, total);
        return;
      }
    }
    add("Sum", cells, total);
  }

  /// A negative rule spares neighbours that have a dot. It forbids each difference, or ratio, that some dot
  /// has, or the usual one if none does.
  void add_absent_dots() {
    const bool has_dots = !differences_.empty() || !ratios_.empty();
    if (differences_.empty()) differences_ = {1};
    if (ratios_.empty()) ratios_ = {2};
    if (!negatives_.contains("difference")) differences_.clear();
    if (!negatives_.contains("ratio")) ratios_.clear();
    if (negatives_.contains("nonconsecutive")) differences_.insert(1);
    if (negatives_.contains("xv")) add("StrictXV");
    if (differences_.contains(1) && (ratios_.contains(2) || !has_dots)) {
      differences_.erase(1);
      add(ratios_.erase(2) > 0 ? "StrictKropki" : "AntiConsecutive");
    }
    for (const int number : differences_) add("StrictDifference", {}, number);
    for (const int number : ratios_) add("StrictRatio", {}, number);
  }

  const Json puzzle_;
  VariantBuilder builder_;
  std::set<std::string> negatives_;
  bool has_colours_ = false;
  std::set<int> differences_;
  std::set<int> ratios_;
  /// Every value within each key that a shape has referred to.
  std::map<std::string, std::set<Json>> values_by_key_;
};

}  // namespace

VariantPuzzle read_fpuzzles(std::string_view json, Variant more) {
  try {
    const Json parsed = parse_shallow(json);
    VariantPuzzle puzzle = FpuzzlesReader(as_fpuzzles(parsed), more).read();
    if (is_sudokupad(parsed)) refuse_prose_rules(puzzle);
    return puzzle;
  } catch (const Json::exception&) {
    throw std::invalid_argument("the puzzle's JSON lacks a field, or has one of the wrong type");
  }
}

std::string fpuzzles_solution(std::string_view json) {
  try {
    const Json solution = as_fpuzzles(parse_shallow(json)).value("solution", Json());
    const std::string text = word_of(solution);
    // Editors save an empty one too.
    return text.find_first_of("123456789") == std::string::npos ? "" : text;
  } catch (const Json::exception&) {
    return {};
  }
}

std::string rewrite_fpuzzles(std::string_view json, GridView before, GridView after) {
  Json puzzle = parse_shallow(json);
  std::size_t cell = 0;
  const bool marks_givens = !is_sudokupad(puzzle);
  for (Json& row : puzzle[marks_givens ? "grid" : "cells"]) {
    for (Json& entry : row) {
      const Digit digit = after[cell];
      if (digit == before[cell++]) continue;
      for (const char* key : {"value", "given", "givenPencilMarks"}) entry.erase(key);
      if (digit != blank) entry["value"] = digit;
      if (digit != blank && marks_givens) entry["given"] = true;
    }
  }
  return puzzle.dump(-1, ' ', true);
}

}  // namespace dlx::sudoku
