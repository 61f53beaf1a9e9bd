// Finds the cells of a row or a puzzle in text.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "text/symbols.hpp"

namespace dlx::sudoku::text {

/// Each cell's own text, as a view into the record, so that it can be replaced in place.
using Cells = std::vector<std::string_view>;

/// Collects the words, and an empty view for each empty field. Brackets allow a trailing comma, so
/// among them only empty quotes make an empty field.
void split_words(std::string_view text, Cells& words);

inline bool is_empty_field(std::string_view word) { return word.empty() || word == " "; }

/// Whether `text` is exactly `count` cells: one to a word or field, or else one to a character.
/// Those of a candidates puzzle are its 729 marks. `cells` is overwritten either way.
bool split_cells(std::string_view text, std::size_t count, const Symbols& symbols, Cells& cells);

/// The first blank among `cells`, as it was written.
std::optional<std::string_view> first_blank(const Cells& cells, const Symbols& symbols);

}  // namespace dlx::sudoku::text
