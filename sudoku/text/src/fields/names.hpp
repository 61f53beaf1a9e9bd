// What the names of columns and the labels of grids mean.
#pragma once

#include <cctype>
#include <initializer_list>

#include "text/views.hpp"

namespace dlx::sudoku::text {

/// These name a rule both in prose and within the name of a field.
inline constexpr std::array<std::string_view, 15> rule_words{
    "cage",   "cages",  "killer",  "thermo", "thermometer", "thermometers", "knight",        "antiknight",
    "kropki", "renban", "windoku", "jigsaw", "diagonal",    "diagonals",    "nonconsecutive"};

/// Lower-case letters and digits only, so that "Puzzle ID" and "puzzle_id" are one name.
inline std::string normalised(std::string_view name) {
  std::string result;
  for (const unsigned char character : name) {
    if (character >= 0x80 || std::isalnum(character) != 0) {
      result += static_cast<char>(std::tolower(character));
    }
  }
  return result;
}

/// Whether the normalised name contains one of `words`.
inline bool mentions(std::string_view name, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(words, [text = normalised(name)](auto word) { return contains(text, word); });
}

/// Whether the normalised name equals one of `words`.
inline bool is_one_of(std::string_view name, std::initializer_list<std::string_view> words) {
  return std::ranges::count(words, normalised(name)) > 0;
}

inline bool is_puzzle_name(std::string_view name) {
  return is_one_of(name, {"puzzle", "puzzles", "quiz", "quizzes", "question", "questions", "sudoku",
                          "sudokus", "board", "boards", "grid", "grids", "problem", "input", "inputs"});
}

inline bool suggests_puzzle(std::string_view name) {
  return is_puzzle_name(name) ||
         mentions(name, {"puzzle", "quiz", "question", "unsolved", "given", "initial"});
}

inline bool is_solution_name(std::string_view name) {
  return !mentions(name, {"unsolved"}) &&
         mentions(name, {"solution", "solved", "answer", "target", "label", "output", "truth"});
}

/// In data sets for reinforcement learning, `reward_model` holds the right answer.
inline bool is_prediction_name(std::string_view name) {
  return mentions(name, {"pred", "guess", "model", "attempt"}) && !mentions(name, {"rewardmodel"});
}

inline bool is_rule_name(std::string_view name) {
  const auto is_in_name = [text = normalised(name)](std::string_view word) { return contains(text, word); };
  // The words listed here could mean anything in prose.
  return std::ranges::any_of(rule_words, is_in_name) ||
         mentions(name, {"arrow", "region", "constraint", "variant", "rule", "visualelement", "antiking",
                         "consecutive", "disjoint", "whisper", "palindrome", "sandwich", "skyscraper",
                         "inequalit"});
}

/// Whether the column was added by an earlier run of dlx.
inline bool is_result_name(std::string_view name) { return name.starts_with("dlx_"); }

inline bool is_letter(char character) { return std::isalpha(static_cast<unsigned char>(character)) != 0; }

/// How many words such as `r1c2` the text has.
inline std::size_t count_cell_names(std::string_view text) {
  std::size_t count = 0;
  for (std::size_t start = 0; start + 4 <= text.size(); ++start) {
    if (text[start] != 'r' && text[start] != 'R') continue;
    const bool begins_word = start == 0 || std::isalnum(static_cast<unsigned char>(text[start - 1])) == 0;
    const bool ends_word = start + 4 == text.size() || !is_letter(text[start + 4]);
    const bool is_name =
        is_digit(text[start + 1]) && contains("Cc", text[start + 2]) && is_digit(text[start + 3]);
    count += begins_word && is_name && ends_word;
  }
  return count;
}

/// Whether any word of three letters or more passes `test`, which gets it in lower case, and what follows.
inline bool any_word(std::string_view text, auto test) {
  for (auto begin = text.begin(); (begin = std::find_if(begin, text.end(), is_letter)) != text.end();) {
    const auto end = std::find_if_not(begin, text.end(), is_letter);
    if (end - begin >= 3 && test(normalised({begin, end}), std::string_view(end, text.end()))) return true;
    begin = end;
  }
  return false;
}

inline bool has_word(std::string_view text) {
  return any_word(text, [](const std::string& /*word*/, std::string_view /*rest*/) { return true; });
}

/// Whether text states a variant's rule, by naming it or by listing cells as in "20 R1C1 R2C1".
inline bool states_rule(std::string_view content) {
  if (std::ranges::none_of(content, is_letter)) return false;
  if (content.size() < 32 && mentions(content, {"sudokux", "xsudoku"})) return true;
  const std::size_t cells = count_cell_names(content);
  const bool lists_cells =
      cells > 1 && std::cmp_less_equal(std::ranges::count_if(content, is_letter), 4 * cells);
  // With `=` or `->`, a list of cells is a list of moves.
  if (lists_cells && !contains(content, '=') && !contains(content, "->")) return true;
  return any_word(content, [](const std::string& word, std::string_view /*rest*/) {
    return word == "hyper" || std::ranges::count(rule_words, word) > 0;
  });
}

}  // namespace dlx::sudoku::text
