// A cell's digit is a place in one of its houses. The cell in that place holds the place of the first cell.
#pragma once

#include "variants/rule.hpp"

namespace dlx::sudoku::rules {

/// The house within which a cell indexes, or null. `C` says that the digit names a column, so that house is
/// the cell's row.
inline const CellList* indexed_house(int letter, Cell cell, const Rules& rules) {
  if (letter == 'B') return region_of(cell, rules);
  return &rules.houses()[rules.houses_of(cell)[letter == 'C' ? 0 : 1]];
}

inline constexpr Rule indexing{
    .name = "Indexing",
    .takes = Takes::letter_and_cells,
    .caption = "R, C, B: the digit names the row, column or box cell that holds this one's number.",
    .model =
        [](const Constraint& it, Primitives& primitives) {
          for (const Cell cell : without_repeats(it.cells)) {
            const CellList& house = *indexed_house(it.number, cell, primitives.rules);
            const auto own = std::ranges::find(house, cell) - house.begin() + 1;
            for (int place = 1; place <= std::ssize(house); ++place) {
              if (place == own) continue;
              primitives.relate(cell, house[place - 1],
                                [&](int digit, int other) { return (digit == place) == (other == own); });
            }
          }
        },
    .holds =
        [](const Constraint& it, const Rules& rules, GridView grid) {
          return std::ranges::all_of(it.cells, [&](Cell cell) {
            const CellList& house = *indexed_house(it.number, cell, rules);
            return house[grid[house[grid[cell] - 1]] - 1] == cell;
          });
        },
    .draw =
        [](const Constraint& it, Canvas& canvas) {
          for (const Cell cell : without_repeats(it.cells)) {
            canvas.corner_clue({cell}, std::string{static_cast<char>(it.number)}, "#167a25");
          }
        },
    .error = [](const Constraint& it, const Rules& rules) -> std::string_view {
      if (it.number != 'R' && it.number != 'C' && it.number != 'B') return "needs R, C or B";
      return indexed_house(it.number, it.cells[0], rules) == nullptr ? "with B needs boxes or regions" : "";
    }};

}  // namespace dlx::sudoku::rules
