// What the JSON of f-puzzles holds besides its grid and rules, and where SudokuPad keeps the same.
#pragma once

#include <algorithm>
#include <array>
#include <cctype>
#include <cstring>

#include "variants/read/json.hpp"

namespace dlx::sudoku {

/// Keys that say nothing about the solutions. `ruleset` is prose, for people.
inline bool is_metadata(std::string_view key) {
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

inline std::string lower_without_spaces(std::string_view text) {
  std::string word;
  for (const unsigned char character : text) {
    if (character != ' ') word += static_cast<char>(std::tolower(character));
  }
  return word;
}

/// A cage that only holds metadata has no cells, or a colon in its value and a transparent outline.
inline bool is_shown(const Json& cage) {
  const std::string colour = cage.contains("outlineC") ? cage.at("outlineC").dump() : "";
  const bool is_transparent = colour.size() == std::strlen(R"("#rrggbbaa")") && colour.ends_with("00\"");
  return is_set(cage, "cells") &&
         !(is_transparent && cage.value("value", Json()).dump().find(':') != std::string::npos);
}

/// The key and value of a text such as `title: Mine` in such a cage. The key is empty otherwise.
inline std::pair<std::string, std::string> cage_metadata(const Json& cage) {
  if (!cage.contains("value") || !cage.at("value").is_string() || is_shown(cage)) return {};
  const auto& text = cage.at("value").get_ref<const std::string&>();
  const std::size_t colon = text.find(':');
  if (colon == std::string::npos) return {};
  const std::string value = text.substr(0, text.find_last_not_of(" \r\n") + 1);
  return {lower_without_spaces(text.substr(0, colon)),
          value.substr(std::min(value.find_first_not_of(' ', colon + 1), value.size()))};
}

/// SudokuPad adds keys of its own, in `metadata` or in cages. This copies those that matter to the top level:
/// the title, the rules in prose, the solution, and each switch that is on, since it may be a rule.
inline Json with_metadata_as_keys(Json puzzle) {
  std::vector<std::pair<std::string, Json>> found;
  const auto add = [&](const std::string& key, const Json& value) {
    const bool is_switch =
        lower_without_spaces(word_of(value)) == "true" || (key.starts_with("anti") && value == 1);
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

}  // namespace dlx::sudoku
