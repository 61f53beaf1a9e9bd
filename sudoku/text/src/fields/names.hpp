// What the names of columns and the labels of grids mean.
#pragma once

#include <cctype>
#include <initializer_list>

#include "text/views.hpp"

namespace dlx::sudoku::text {

/// Lower-case letters and digits only, so that "Puzzle ID" and "puzzle_id" are one name.
std::string normalised(std::string_view name);

/// Whether the normalised name contains one of `words`, and whether it equals one.
bool mentions(std::string_view name, std::initializer_list<std::string_view> words);
bool is_one_of(std::string_view name, std::initializer_list<std::string_view> words);

bool is_puzzle_name(std::string_view name);
bool suggests_puzzle(std::string_view name);
bool is_solution_name(std::string_view name);
bool is_prediction_name(std::string_view name);
bool is_rule_name(std::string_view name);

/// Whether the column was added by an earlier run of dlx.
inline bool is_result_name(std::string_view name) { return name.starts_with("dlx_"); }

inline bool is_letter(char character) { return std::isalpha(static_cast<unsigned char>(character)) != 0; }

/// How many words such as `r1c2` the text has.
std::size_t count_cell_names(std::string_view text);

using WordTest = bool (*)(const std::string& word, std::string_view rest);

/// Whether any word of three letters or more passes `test`, which gets it in lower case, and what follows.
bool any_word(std::string_view text, WordTest test);
bool has_word(std::string_view text);

/// Whether text states a variant's rule, by naming it or by listing cells as in "20 R1C1 R2C1".
bool states_rule(std::string_view content);

}  // namespace dlx::sudoku::text
