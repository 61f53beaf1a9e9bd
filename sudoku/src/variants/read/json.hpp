// The JSON of puzzle editors, and the values in it.
#pragma once

#include <dlx/sudoku/variants.hpp>
#include <nlohmann/json.hpp>

#include "core/validate.hpp"
#include "variants/read/errors.hpp"
#include "variants/read/words.hpp"

namespace dlx::sudoku {

using Json = nlohmann::ordered_json;

inline Json parse_shallow(std::string_view text) {
  const auto check_depth = [](int depth, Json::parse_event_t /*event*/, const Json& /*value*/) {
    constexpr int deepest = 16;  // Copying and writing recurse.
    require(depth <= deepest, "the puzzle's JSON is nested too deeply");
    return true;
  };
  Json json = Json::parse(text, check_depth, false);
  require(json.is_object(), "the puzzle's JSON is cut off or damaged");
  return json;
}

inline bool is_empty_value(const Json& value) {
  return value.is_string() ? value.get_ref<const std::string&>().empty() : value.empty() || value == false;
}

inline bool is_set(const Json& object, const char* key) {
  return object.contains(key) && !is_empty_value(object.at(key));
}

/// Numbers are mostly written as strings, and some programs write whole ones with a point.
inline std::string word_of(const Json& value) {
  const std::string word = value.is_string() ? value.get<std::string>() : value.dump();
  return word.ends_with(".0") ? word.substr(0, word.size() - 2) : word;
}

inline int number_of(const Json& value) {
  const std::string word = word_of(value);
  if (const std::optional<int> number = whole_number(word)) return *number;
  throw std::invalid_argument(in_quotes(word) + " is not a whole number");
}

inline int value_of(const Json& entry, int usual) {
  return is_set(entry, "value") ? number_of(entry.at("value")) : usual;
}

inline bool is_sudokupad(const Json& puzzle) { return puzzle.contains("cells") && !puzzle.contains("grid"); }

/// The same puzzle as f-puzzles has it. What has no counterpart is left under a key that names it, for the
/// reader of f-puzzles to refuse.
Json from_sudokupad(const Json& puzzle);

/// Throws if the prose of a SudokuPad puzzle names a rule that its data lacks.
void refuse_prose_rules(const VariantPuzzle& puzzle);

}  // namespace dlx::sudoku
