// Clones: the cells divide into a number of sets of one size, which hold the same digits in any order.
#pragma once

#include "variants/rule.hpp"

namespace dlx::sudoku::rules {

inline std::vector<CellList> equal_parts(const Constraint& it) {
  std::vector<CellList> parts;
  const std::ptrdiff_t length = std::ssize(it.cells) / it.number;
  for (auto begin = it.cells.begin(); begin != it.cells.end(); begin += length) {
    parts.emplace_back(begin, begin + length);
  }
  return parts;
}

/// For each cell, a variable that is 2 if it holds the digit, and otherwise 1.
inline std::vector<Variable> indicators(const CellList& cells, int digit, Primitives& primitives) {
  std::vector<Variable> variables;
  for (const Cell cell : cells) {
    variables.push_back(primitives.fit_one_of({cell}, {{~only(digit)}, {only(digit)}}));
  }
  return variables;
}

inline constexpr Rule same_values{
    .name = "SameValues",
    .takes = Takes::number_and_cells,
    .caption = "Red cages with the same letter hold the same digits, in any order.",
    .model =
        [](const Constraint& it, Primitives& primitives) {
          const std::vector<CellList> parts = equal_parts(it);
          const std::span others = std::span(parts).subspan(1);
          if (parts[0].size() == 1) {
            for (const CellList& part : others) primitives.relate(parts[0][0], part[0], std::equal_to());
            return;
          }
          for (const CellList& part : others) primitives.add_up(parts[0], part, 0);
          for (int digit = 1; digit <= primitives.rules.size(); ++digit) {
            const std::vector<Variable> first = indicators(parts[0], digit, primitives);
            for (const CellList& part : others) {
              primitives.add_up(first, indicators(part, digit, primitives), 0);
            }
          }
        },
    .holds =
        [](const Constraint& it, const Rules&, GridView grid) {
          const std::vector<CellList> parts = equal_parts(it);
          const auto are_equal = [&](Cell one, Cell other) { return grid[one] == grid[other]; };
          return std::ranges::all_of(parts, [&](const CellList& part) {
            return std::ranges::is_permutation(part, parts[0], are_equal);
          });
        },
    .draw =
        [](const Constraint& it, Canvas& canvas) {
          const std::string label = canvas.next_label();
          for (const CellList& part : equal_parts(it)) {
            canvas.outline(part, 0.05, {"#d03030", 0.018, Canvas::lines, true});
            canvas.corner_clue(part, label, "#d03030");
          }
        },
    .error = [](const Constraint& it, const Rules&) -> std::string_view {
      return it.number > 0 && it.cells.size() % it.number == 0
                 ? ""
                 : "needs a number of sets that divides its cells evenly";
    }};

}  // namespace dlx::sudoku::rules
