#include "solve/simd/extra_houses.hpp"

#include <algorithm>
#include <span>

#include "core/implied_houses.hpp"

namespace dlx::sudoku::simd {

ExtraHouses extra_houses(const Rules& rules) {
  constexpr std::size_t rows_columns_and_boxes = 27;
  ExtraHouses extra;
  if (rules.classic()) return extra;
  const auto add = [&](std::span<const std::vector<Cell>> houses) {
    for (const std::vector<Cell>& house : houses) std::ranges::copy(house, extra.emplace_back().begin());
  };
  add(std::span(rules.houses()).subspan(rows_columns_and_boxes));
  add(implied_houses(rules));
  return extra;
}

}  // namespace dlx::sudoku::simd
