// Cells that are greater, or less, than each of their neighbours that is not listed too.
#pragma once

#include "variants/borders.hpp"

namespace dlx::sudoku::rules {

/// Each listed cell with each such neighbour; the greater of the two comes first.
template <bool is_maximum>
std::vector<CellPair> falling_pairs(const Constraint& it, const Rules& rules) {
  const CellList cells = without_repeats(it.cells);
  std::vector<CellPair> pairs;
  for (const Cell cell : cells) {
    for (const Cell next : Neighbours(cell, rules.size())) {
      if (!std::ranges::binary_search(cells, next)) {
        pairs.emplace_back(is_maximum ? cell : next, is_maximum ? next : cell);
      }
    }
  }
  return pairs;
}

template <bool is_maximum>
constexpr Rule extreme(std::string_view name, std::string_view caption) {
  Rule rule = pairs_fit<falls, falling_pairs<is_maximum>>(name, Takes::cells, caption);
  rule.draw = [](const Constraint& it, Canvas& canvas) {
    for (const Point middle : canvas.centres(it.cells)) {
      canvas.square(middle, 0.5, "#0002", {"none", 0, Canvas::shading});
    }
    for (const auto& [greater, less] : falling_pairs<is_maximum>(it, canvas.rules())) {
      const Point onward = canvas.centre(less) - canvas.centre(greater);
      canvas.chevron(canvas.between(greater, less) + onward * (is_maximum ? -0.06 : 0.16), onward, 0.1,
                     {"#000", 0.025, Canvas::marks});
    }
  };
  return rule;
}

inline constexpr Rule maximum =
    extreme<true>("Maximum", "A cell with signs that point out is greater than those neighbours.");
inline constexpr Rule minimum =
    extreme<false>("Minimum", "A cell with signs that point in is less than those neighbours.");

}  // namespace dlx::sudoku::rules
