// A number of the digits in a row or column are visible: they are greater than all those before them.
#pragma once

#include "variants/outside_clues.hpp"

namespace dlx::sudoku::rules {

/// What an observer has seen, up to and including one cell.
struct Skyline {
  int tallest;
  int visible;
  bool rises;  ///< That cell is visible.
};

/// The skylines over the first `length` cells that can still end with `goal` visible digits.
inline std::vector<Skyline> list_skylines(int length, int goal, int size) {
  std::vector<Skyline> skylines;
  for (int tallest = length; tallest <= size; ++tallest) {
    for (int visible = 1; visible <= length; ++visible) {
      if (goal - visible < (tallest < size ? 1 : 0) || goal - visible > size - tallest) continue;
      if (visible > 1 || length == 1) skylines.push_back({tallest, visible, true});
      if (visible < length) skylines.push_back({tallest, visible, false});
    }
  }
  return skylines;
}

inline constexpr Rule skyscraper{
    .name = "Skyscraper",
    .takes = Takes::line_and_two_numbers,
    .caption = "A boxed number outside counts the digits that are greater than all before them.",
    .model =
        [](const Constraint& it, Primitives& primitives) {
          // An automaton along the line. Each cell has a variable for the state after it.
          std::vector<Skyline> before;
          Variable previous = 0;
          for (int length = 1; length <= primitives.rules.size(); ++length) {
            std::vector<Skyline> after = list_skylines(length, it.number, primitives.rules.size());
            const Variable state = primitives.add_variable(after.size());
            primitives.relate(it.cells[length - 1], state, [&](int digit, int value) {
              return after[value - 1].rises ? digit == after[value - 1].tallest
                                            : digit < after[value - 1].tallest;
            });
            const auto follows = [&](int old_value, int value) {
              const Skyline& old = before[old_value - 1];
              const Skyline& next = after[value - 1];
              return next.rises ? next.tallest > old.tallest && next.visible == old.visible + 1
                                : next.tallest == old.tallest && next.visible == old.visible;
            };
            if (length > 1) primitives.relate(previous, state, follows);
            before = std::move(after);
            previous = state;
          }
        },
    .holds =
        [](const Constraint& it, const Rules&, GridView grid) {
          int visible = 0;
          Digit tallest = 0;
          for (const Cell cell : it.cells) {
            visible += grid[cell] > tallest ? 1 : 0;
            tallest = std::max(tallest, grid[cell]);
          }
          return visible == it.number;
        },
    .draw =
        [](const Constraint& it, Canvas& canvas) {
          canvas.square(draw_outside_clue(it, canvas), 0.32, "none", {"#000", 0.02});
        },
    .error = needs_row_or_column,
    .has_clue = true};

}  // namespace dlx::sudoku::rules
