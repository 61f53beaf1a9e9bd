// `solve --candidates`: how the candidates of a puzzle are written.
#pragma once

#include <dlx/sudoku/solver.hpp>
#include <string>

#include "text/symbols.hpp"

namespace dlx::batch::ops {

/// A character for each digit of each cell, or a dot where the cell does not take it.
inline std::string candidates_line(std::span<const std::uint32_t> cells,
                                   const sudoku::text::Symbols& symbols) {
  const sudoku::text::Symbols& own = symbols.for_grids();
  const std::string characters = (own.are_numbers() ? sudoku::text::Symbols(own.size()) : own).characters();
  std::string line;
  for (const std::uint32_t digits : cells) {
    for (int place = 0; place < own.size(); ++place) {
      line += (digits >> place & 1) != 0 ? characters[place] : '.';
    }
  }
  return line;
}

}  // namespace dlx::batch::ops
