// Cells in the same place of their boxes differ. A grid without boxes uses the usual boxes of its size.
#pragma once

#include "variants/rule.hpp"

namespace dlx::sudoku::rules {

inline std::vector<CellList> same_places(const Rules& rules) {
  const int size = rules.size();
  const BoxShape box = rules.box() ? *rules.box() : *usual_box(size);
  std::vector<CellList> sets(size);
  for (int cell = 0; cell < size * size; ++cell) {
    sets[cell / size % box.rows * box.columns + cell % box.columns].push_back(cell);
  }
  return sets;
}

inline constexpr Rule disjoint_sets{
    .name = "DisjointSets",
    .takes = Takes::nothing,
    .caption = "Cells in the same place of their boxes differ.",
    .model =
        [](const Constraint&, Primitives& primitives) {
          for (const CellList& set : same_places(primitives.rules)) {
            primitives.all_differ(set);
          }
        },
    .holds =
        [](const Constraint&, const Rules& rules, GridView grid) {
          return std::ranges::all_of(same_places(rules),
                                     [&](const CellList& set) { return digits_differ(set, grid); });
        },
    .error = [](const Constraint&, const Rules& rules) -> std::string_view {
      return usual_box(rules.size()) ? "" : "needs a size that is not prime";
    },
};

}  // namespace dlx::sudoku::rules
