// One puzzle from text, and one grid as text.
#pragma once

#include <dlx/sudoku/grid.hpp>
#include <dlx/sudoku/rules.hpp>
#include <optional>
#include <string>
#include <string_view>

namespace dlx::sudoku {

/// Reads a line, a drawn grid or an array literal, as the `dlx` command would.
/// Throws std::invalid_argument, with the cause, unless the text holds exactly one puzzle of the rules' size.
Grid parse_grid(std::string_view text, const Rules& rules = Rules());

/// Finds the answer in free text, such as a language model's reply: the last whole grid that is not just
/// `puzzle` again. Text in `<think>` is ignored. If there are answer tags or `\boxed{}`, only the last one is
/// read.
/// Throws std::invalid_argument for a puzzle that does not fit the rules' size.
std::optional<Grid> find_answer(std::string_view text, GridView puzzle, const Rules& rules = Rules());

/// One character for each cell: `.` for a blank, then `1` to `9` and letters from `A`. There is no line end.
/// Throws std::invalid_argument for a grid that does not fit the rules' size, as does `to_drawing`.
std::string to_line(GridView grid, const Rules& rules = Rules());

/// The grid in boxes, with a line end after each line.
std::string to_drawing(GridView grid, const Rules& rules = Rules());

}  // namespace dlx::sudoku
