// Cells that are a chess piece's move apart differ.
#pragma once

#include "variants/rule.hpp"

namespace dlx::sudoku::rules {

template <Offset... moves>
constexpr Rule no_equal_digits_at(std::string_view name, std::string_view caption) {
  return {.name = name,
          .takes = Takes::nothing,
          .caption = caption,
          .model =
              [](const Constraint&, Primitives& primitives) {
                for (const auto& [one, other] : pairs_apart(primitives.rules.size(), {moves...})) {
                  primitives.all_differ({one, other});
                }
              },
          .holds =
              [](const Constraint&, const Rules& rules, GridView grid) {
                return all_fit(pairs_apart(rules.size(), {moves...}), grid, std::not_equal_to());
              }};
}

inline constexpr Rule anti_knight =
    no_equal_digits_at<Offset{1, -2}, Offset{1, 2}, Offset{2, -1}, Offset{2, 1}>(
        "AntiKnight", "Cells a knight's move apart differ.");

// The king's other moves stay within a row or a column.
inline constexpr Rule anti_king =
    no_equal_digits_at<Offset{1, -1}, Offset{1, 1}>("AntiKing", "Cells that touch at a corner differ.");

}  // namespace dlx::sudoku::rules
