// Templates for the rules about cells that share a side, such as dots and XV.
#pragma once

#include "variants/rule.hpp"

namespace dlx::sudoku::rules {

/// Whether two digits fit a constraint that has this number.
using Fits = bool (*)(int one, int other, int number);

constexpr bool falls(int first, int second, int /*number*/) { return first > second; }

/// A rule that the digits of each of some pairs of cells fit.
template <Fits fits, std::vector<CellPair> (*pairs_of)(const Constraint&, const Rules&)>
constexpr Rule pairs_fit(std::string_view name, Takes takes, std::string_view caption) {
  return {.name = name,
          .takes = takes,
          .caption = caption,
          .model =
              [](const Constraint& it, Primitives& primitives) {
                for (const auto& [first, second] : pairs_of(it, primitives.rules)) {
                  primitives.relate(first, second,
                                    [&](int one, int other) { return fits(one, other, it.number); });
                }
              },
          .holds =
              [](const Constraint& it, const Rules& rules, GridView grid) {
                return all_fit(pairs_of(it, rules), grid,
                               [&](int one, int other) { return fits(one, other, it.number); });
              }};
}

/// Every two of the listed cells that share a side. The one that is listed first comes first.
inline std::vector<CellPair> marked(const Constraint& it, const Rules& rules) {
  std::vector<CellPair> pairs;
  CellList earlier;
  for (const Cell cell : it.cells) {
    if (std::ranges::find(earlier, cell) != earlier.end()) continue;
    for (const Cell other : earlier) {
      if (share_a_side(other, cell, rules.size())) pairs.emplace_back(other, cell);
    }
    earlier.push_back(cell);
  }
  return pairs;
}

/// A mark between each two of the listed cells that share a side, which says that their digits fit.
template <Fits fits, void (*draw_mark)(Canvas&, Point place, Point onward, int number)>
constexpr Rule border_mark(std::string_view name, Takes takes, std::string_view caption) {
  Rule rule = pairs_fit<fits, marked>(name, takes, caption);
  rule.has_clue = rule.takes_number();
  rule.draw = [](const Constraint& it, Canvas& canvas) {
    for (const auto& [first, second] : marked(it, canvas.rules())) {
      draw_mark(canvas, canvas.between(first, second), canvas.centre(second) - canvas.centre(first),
                it.number);
    }
  };
  rule.error = [](const Constraint& it, const Rules& rules) -> std::string_view {
    return marked(it, rules).empty() ? "needs two cells that share a side" : "";
  };
  return rule;
}

/// The neighbours that have none of the `marks` between them.
template <const Rule&... marks>
std::vector<CellPair> unmarked(const Constraint& /*it*/, const Rules& rules) {
  std::vector<CellPair> pairs = neighbours(rules.size());
  for (const Constraint& constraint : rules.constraints()) {
    if (((constraint.name != marks.name) && ...)) continue;
    for (const auto& [first, second] : marked(constraint, rules)) {
      std::erase(pairs, CellPair(std::minmax(first, second)));
    }
  }
  return pairs;
}

}  // namespace dlx::sudoku::rules
