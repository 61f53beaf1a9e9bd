// A line holds a run of consecutive digits, in any order.
#pragma once

#include "variants/rule.hpp"

namespace dlx::sudoku::rules {

inline constexpr Rule renban{
    .name = "Renban",
    .takes = Takes::cells,
    .caption = "A purple line holds a run of consecutive digits, in any order.",
    .model =
        [](const Constraint& it, Primitives& primitives) {
          const auto length = static_cast<int>(it.cells.size());
          std::vector<DigitSet> runs;
          for (int below = 0; below + length <= primitives.rules.size(); ++below) {
            runs.push_back(all_digits(length) << below);
          }
          primitives.hold_one_of(it.cells, std::move(runs));
        },
    .holds =
        [](const Constraint& it, const Rules&, GridView grid) {
          const auto [low, high] = std::ranges::minmax(it.cells, {}, [&](Cell cell) { return grid[cell]; });
          return digits_differ(it.cells, grid) && grid[high] - grid[low] + 1 == std::ssize(it.cells);
        },
    .draw =
        [](const Constraint& it, Canvas& canvas) {
          canvas.line(canvas.centres(it.cells), {"#e0a8f0", 0.17});
        },
    .error = [](const Constraint& it, const Rules&) -> std::string_view {
      return without_repeats(it.cells).size() < it.cells.size() ? "lists a cell twice" : "";
    }};

}  // namespace dlx::sudoku::rules
