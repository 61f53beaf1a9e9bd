// Digits that are among those of four cells around a corner. Only the top left cell is named.
#pragma once

#include "variants/rule.hpp"

namespace dlx::sudoku::rules {

inline CellList square_from(Cell corner, int size) {
  const Cell below = corner + size;
  return {corner, static_cast<Cell>(corner + 1), below, static_cast<Cell>(below + 1)};
}

/// Appends the cases that complete `begun`. Each next cell holds one of the digits that are still `wanted`,
/// or none of them, so no grid fits two cases.
inline void list_quad_cases(const std::vector<int>& wanted, const Primitives::Case& begun,
                            std::vector<Primitives::Case>& cases) {
  if (begun.size() + wanted.size() > 4) return;
  if (begun.size() == 4) return cases.push_back(begun);
  Primitives::Case longer = begun;
  longer.emplace_back();
  DigitSet others = ~DigitSet{0};
  for (std::ptrdiff_t index = 0; index < std::ssize(wanted); ++index) {
    longer.back() = others & only(wanted[index]);
    others &= ~only(wanted[index]);
    std::vector<int> rest = wanted;
    rest.erase(rest.begin() + index);
    if (longer.back() != 0) list_quad_cases(rest, longer, cases);
  }
  longer.back() = others;
  list_quad_cases(wanted, longer, cases);
}

inline constexpr Rule quad{
    .name = "Quad",
    .takes = Takes::cell_and_digits,
    .caption = "The digits in a small circle are in the four cells around it.",
    .model =
        [](const Constraint& it, Primitives& primitives) {
          std::vector<Primitives::Case> cases;
          list_quad_cases(it.digits, {}, cases);
          primitives.fit_one_of(square_from(it.cells[0], primitives.rules.size()), cases);
        },
    .holds =
        [](const Constraint& it, const Rules& rules, GridView grid) {
          const CellList cells = square_from(it.cells[0], rules.size());
          return std::ranges::all_of(it.digits, [&](int digit) {
            return std::ranges::count(cells, digit, [&](Cell cell) { return grid[cell]; }) >=
                   std::ranges::count(it.digits, digit);
          });
        },
    .draw =
        [](const Constraint& it, Canvas& canvas) {
          const Point corner = canvas.centre(it.cells[0]) + Point{0.5, 0.5};
          canvas.disc(corner, 0.27, "#fff", {"#000", 0.02, Canvas::marks});
          std::string lines[2];
          for (std::size_t index = 0; index < it.digits.size(); ++index) {
            lines[index / 2].append(index % 2, ' ').append(std::to_string(it.digits[index]));
          }
          canvas.text(corner - Point{0, lines[1].empty() ? 0 : 0.1}, lines[0], {0.19});
          if (!lines[1].empty()) canvas.text(corner + Point{0, 0.1}, lines[1], {0.19});
        },
    .error = [](const Constraint& it, const Rules& rules) -> std::string_view {
      const int size = rules.size();
      if (it.cells.size() != 1 || std::max(it.cells[0] / size, it.cells[0] % size) == size - 1) {
        return "needs one cell, the top left of its four";
      }
      const auto is_digit = [&](int digit) { return digit >= 1 && digit <= size; };
      return it.digits.size() <= 4 && std::ranges::all_of(it.digits, is_digit)
                 ? ""
                 : "takes up to four of the grid's digits";
    },
    .has_clue = true};

}  // namespace dlx::sudoku::rules
