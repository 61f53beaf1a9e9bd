#include "generate/turned_grid.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

namespace dlx::sudoku {
namespace {

/// The placements that stand or fall together. A turn moves digits round in fours, and leaves any that are
/// over.
std::vector<Solution> orbits_under_turns(Option size, Random& random) {
  std::vector<Option> digits(size);
  std::iota(digits.begin(), digits.end(), 0);
  random.shuffle(digits);
  std::vector<Option> turned_digit(size);
  for (Option i = 0; i < size; ++i) {
    turned_digit[digits[i]] = digits[i < size / 4 * 4 ? i / 4 * 4 + (i + 1) % 4 : i];
  }
  const auto turned = [&](Option option) {
    const Option row = option / size / size;
    const Option column = option / size % size;
    return (column * size + size - 1 - row) * size + turned_digit[option % size];
  };

  std::vector<Solution> orbits;
  for (Option first = 0; first < size * size * size; ++first) {
    Solution orbit{first};
    for (Option next = turned(first); next != first; next = turned(next)) orbit.push_back(next);
    if (std::ranges::min(orbit) == first) orbits.push_back(std::move(orbit));
  }
  return orbits;
}

}  // namespace

std::optional<Solution> find_turned_grid(const Problem& model, Option size, const Limits& limits,
                                         Random& random) {
  std::vector<Solution> orbits = orbits_under_turns(size, random);
  random.shuffle(orbits);
  ProblemBuilder builder(model.item_count());
  std::vector<const Solution*> orbit_of;
  for (const Solution& orbit : orbits) {
    std::vector<Item> items;
    for (const Option option : orbit) {
      for (const Use use : model.uses(option)) items.push_back(use.item);
    }
    std::ranges::sort(items);
    if (std::ranges::adjacent_find(items) != items.end()) continue;
    builder.add_option(items);
    orbit_of.push_back(&orbit);
  }

  dlx::Solver solver(builder.build());
  solver.set_limits(limits);
  const std::optional<Solution> chosen = solver.first();
  if (!chosen) return std::nullopt;
  Solution placements;
  for (const Option option : *chosen) {
    placements.insert(placements.end(), orbit_of[option]->begin(), orbit_of[option]->end());
  }
  std::ranges::sort(placements);
  return placements;
}

}  // namespace dlx::sudoku
