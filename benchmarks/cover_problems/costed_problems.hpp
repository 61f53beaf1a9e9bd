// Problems that ask for the cheapest solution, or have none.
#pragma once

#include <cstdint>
#include <dlx/problem.hpp>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

namespace dlx::problems {

/// The same items and options, with new costs. Options for which `cost_of` gives none are left out.
Problem with_costs(const Problem& problem, const std::function<std::optional<Cost>(Option)>& cost_of);

/// With random costs from 1 to 1000.
Problem priced(const Problem& problem, std::uint64_t seed);

/// Matches up `sides` sets of n things, at random costs.
Problem assignment(Item n, Item sides, std::uint64_t seed);

/// Covers trips by `count` random chains of nearby ones. Its linear bound is weak.
Problem duties(Item trips, std::size_t count, std::uint64_t seed);

/// Covers flights by `count` pairings, which follow the few connections that each flight has.
Problem crews(Item flights, std::size_t count, std::uint64_t seed);

/// Staffs three shifts a day. Nurses have wages, days off and limits on their shifts, and rest after a night.
Problem roster(Item nurses, Item days, std::uint64_t seed);

/// Covers each row at least once, by columns of `length` random rows.
Problem set_covering(Item rows, std::size_t columns, std::size_t length, std::uint64_t seed);

/// Dominoes on a board of even side, without two opposite corners.
Problem mutilated_board(Item side);

/// One more pigeon than holes.
Problem pigeonholes(Item holes);

struct CostedInstance {
  std::string_view name;
  std::function<Problem()> make;
  std::optional<Cost> least;  ///< Nothing if there is no solution.
};

std::vector<CostedInstance> costed_catalogue();

}  // namespace dlx::problems
