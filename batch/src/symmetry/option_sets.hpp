// Small questions about the options of a problem, which the methods that use symmetry share.
#pragma once

#include <algorithm>
#include <dlx/problem.hpp>
#include <map>
#include <optional>
#include <span>
#include <vector>

namespace dlx::batch {

/// For each item, the options that have it.
inline std::vector<std::vector<Option>> options_by_item(const Problem& problem) {
  std::vector<std::vector<Option>> options(problem.item_count());
  for (Option option = 0; option < problem.option_count(); ++option) {
    for (const Use use : problem.uses(option)) options[use.item].push_back(option);
  }
  return options;
}

/// The first of `options` from each orbit that they meet.
inline std::vector<Option> one_of_each_orbit(std::vector<Option> options, std::span<const int> orbits) {
  const auto orbit_of = [&](Option option) { return orbits[option]; };
  std::ranges::stable_sort(options, {}, orbit_of);
  const auto are_equivalent = [&](Option a, Option b) { return orbits[a] == orbits[b]; };
  options.erase(std::unique(options.begin(), options.end(), are_equivalent), options.end());
  return options;
}

struct Coverage {
  Colour colour = no_colour;
  std::uint32_t times = 0;  ///< Uses with the same colour count once.
};

/// What the options cover together, or nothing if no solution can have them all.
inline std::optional<std::map<Item, Coverage>> coverage_of(const Problem& problem,
                                                           std::span<const Option> options) {
  std::map<Item, Coverage> covered;
  for (const Option option : options) {
    for (const auto [item, colour] : problem.uses(option)) {
      Coverage& coverage = covered[item];
      if (colour != no_colour && colour == coverage.colour) continue;
      coverage.colour = colour;
      if (++coverage.times > problem.multiplicity(item).max) return std::nullopt;
    }
  }
  return covered;
}

}  // namespace dlx::batch
