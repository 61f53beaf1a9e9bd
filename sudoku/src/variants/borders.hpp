// Templates for the rules about cells that share a side, such as dots and XV.
#pragma once

#include "variants/rule.hpp"

namespace dlx::sudoku::rules {

using Fits = bool (*)(int, int);

/// A mark between each two of the listed cells that share a side, which says that their digits fit.
template <Fits fits, void (*draw_mark)(Canvas&, Point place, Point onward)>
constexpr Rule border_mark(std::string_view name, std::string_view caption) {
  return {
      .name = name,
      .takes = Takes::cells,
      .caption = caption,
      .model =
          [](const Constraint& it, Primitives& primitives) {
            for (const auto& [first, second] : neighbours_among(it.cells, primitives.rules.size())) {
              primitives.relate(first, second, fits);
            }
          },
      .holds = [](const Constraint& it, const Rules& rules,
                  GridView grid) { return all_fit(neighbours_among(it.cells, rules.size()), grid, fits); },
      .draw =
          [](const Constraint& it, Canvas& canvas) {
            for (const auto& [first, second] : neighbours_among(it.cells, canvas.rules().size())) {
              draw_mark(canvas, canvas.between(first, second), canvas.centre(second) - canvas.centre(first));
            }
          },
      .error = [](const Constraint& it, const Rules& rules) -> std::string_view {
        return neighbours_among(it.cells, rules.size()).empty() ? "needs two cells that share a side" : "";
      }};
}

/// The neighbours that have no mark of these kinds between them.
inline std::vector<CellPair> unmarked(const Rules& rules, std::initializer_list<std::string_view> marks) {
  std::vector<CellPair> pairs = neighbours(rules.size());
  for (const Constraint& constraint : rules.constraints()) {
    if (std::ranges::find(marks, constraint.name) == marks.end()) continue;
    for (const auto& [first, second] : neighbours_among(constraint.cells, rules.size())) {
      std::erase(pairs, CellPair(std::minmax(first, second)));
    }
  }
  return pairs;
}

/// Throughout the grid, neighbours fit unless one of the `marks` is between them.
template <Fits fits, const Rule&... marks>
constexpr Rule unless_marked(std::string_view name, std::string_view caption) {
  return {.name = name,
          .takes = Takes::nothing,
          .caption = caption,
          .model =
              [](const Constraint&, Primitives& primitives) {
                for (const auto& [first, second] : unmarked(primitives.rules, {marks.name...})) {
                  primitives.relate(first, second, fits);
                }
              },
          .holds = [](const Constraint&, const Rules& rules,
                      GridView grid) { return all_fit(unmarked(rules, {marks.name...}), grid, fits); }};
}

}  // namespace dlx::sudoku::rules
