// The formats that hold a puzzle with its rules. Errors are std::invalid_argument, with a message for users.
#pragma once

#include <dlx/sudoku/variants.hpp>

namespace dlx::sudoku {

VariantPuzzle read_notation(std::string_view text, Variant more);  ///< The text begins with a dot.
VariantPuzzle read_fpuzzles(std::string_view json, Variant more);  ///< It reads SudokuPad's JSON too.
VariantPuzzle read_killer_line(std::string_view text, Variant more);

// These return the text, which must be valid, with new givens and everything else unchanged.
std::string rewrite_notation(std::string_view text, GridView before, GridView after);
std::string rewrite_fpuzzles(std::string_view json, GridView before, GridView after);

/// The killer, which must be valid, with another sum for the cage that has these cells.
std::string rewrite_killer_line(std::string_view text, const Constraint& cage);

/// Turns the shortened JSON within SudokuPad's links back into JSON. Any other text stays as it is.
std::string expand_sudokupad(std::string text);

/// The solution that the JSON holds, or nothing.
std::string fpuzzles_solution(std::string_view json);

/// These convert between JSON, in ASCII, and the Base64 encoding of lz-string that links use.
std::string unpack_lz(std::string_view packed);
std::string pack_lz(std::string_view ascii);

}  // namespace dlx::sudoku
