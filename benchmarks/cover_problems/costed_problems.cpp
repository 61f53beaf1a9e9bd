#include "costed_problems.hpp"

#include <array>
#include <set>
#include <utility>

#include "cover_problems.hpp"
#include "random.hpp"

namespace dlx::problems {

Problem with_costs(const Problem& problem, const std::function<std::optional<Cost>(Option)>& cost_of) {
  ProblemBuilder builder;
  for (Item item = 0; item < problem.item_count(); ++item) {
    problem.is_primary(item) ? builder.add_primary({}, problem.multiplicity(item)) : builder.add_secondary();
  }
  std::vector<Use> uses;
  for (Option option = 0; option < problem.option_count(); ++option) {
    uses.assign(problem.uses(option).begin(), problem.uses(option).end());
    for (Use& use : uses) {
      if (!problem.colour_name(use.colour).empty()) {
        use.colour = builder.colour(problem.colour_name(use.colour));
      }
    }
    if (const auto cost = cost_of(option)) builder.add_option(std::span<const Use>(uses), *cost);
  }
  return builder.build();
}

Problem priced(const Problem& problem, std::uint64_t seed) {
  Random random(seed);
  return with_costs(problem, [&](Option) { return 1 + random.below(1000); });
}

Problem assignment(Item n, Item sides, std::uint64_t seed) {
  ProblemBuilder builder(n * sides);
  Item choices = 1;
  for (Item side = 0; side < sides; ++side) choices *= n;
  for (Item choice = 0; choice < choices; ++choice) {
    std::vector<Item> items(sides);
    for (Item side = 0, rest = choice; side < sides; ++side, rest /= n) items[side] = side * n + rest % n;
    builder.add_option(items);
  }
  return priced(builder.build(), seed);
}

Problem duties(Item trips, std::size_t count, std::uint64_t seed) {
  Random random(seed);
  ProblemBuilder builder(trips);
  for (Item trip = 0; trip < trips; ++trip) builder.add_option({trip}, 5000);
  for (std::size_t made = trips; made < count; ++made) {
    std::vector<std::size_t> chain;
    const std::size_t length = 3 + random.below(6);
    for (std::size_t trip = random.below(trips); trip < trips && chain.size() < length;
         trip += 1 + random.below(trips / 6)) {
      chain.push_back(trip);
    }
    builder.add_option(chain, 1000 + 150 * chain.size() + random.below(900));
  }
  return builder.build();
}

Problem crews(Item flights, std::size_t count, std::uint64_t seed) {
  constexpr Item aircraft = 12;  // Flight f + 12 is flown by the same aircraft as flight f.
  Random random(seed);
  std::vector<std::array<std::size_t, 3>> connections(flights);
  for (Item flight = 0; flight < flights; ++flight) {
    connections[flight] = {flight + aircraft, flight + 4 + random.below(16), flight + 4 + random.below(30)};
  }
  ProblemBuilder builder(flights);
  for (Item flight = 0; flight < flights; ++flight) builder.add_option({flight}, 2000);
  for (std::set<std::vector<std::size_t>> pairings; flights + pairings.size() < count;) {
    std::vector<std::size_t> pairing;
    const std::size_t length = 2 + random.below(6);
    for (std::size_t flight = random.below(flights); flight < flights && pairing.size() < length;
         flight = connections[flight][random.below(3)]) {
      pairing.push_back(flight);
    }
    if (pairing.size() < 2 || !pairings.insert(pairing).second) continue;
    builder.add_option(pairing, 600 + 10 * (pairing.back() - pairing.front()) + random.below(300));
  }
  return builder.build();
}

Problem roster(Item nurses, Item days, std::uint64_t seed) {
  enum Shift : Item { early, late, night, shifts };
  Random random(seed);
  ProblemBuilder builder;
  for (Item slot = 0; slot < days * shifts; ++slot) {
    builder.add_primary({}, {slot % shifts == night ? nurses / 10 : nurses / 4});
  }
  for (Item nurse = 0; nurse < nurses; ++nurse) {
    const Item load = builder.add_primary({}, {days * 3 / 7, days * 5 / 7});
    const Item nights = builder.add_primary({}, {0, days * 2 / 7});
    const Cost wage = 4 * (1800 + random.below(1500));
    Item rest = builder.add_secondary();
    for (Item day = 0; day < days; ++day) {
      const Item today = builder.add_secondary();
      const Item morning = std::exchange(rest, builder.add_secondary());
      if (random.below(7) == 0) continue;
      const Cost pay = day % 7 < 5 ? wage : wage * 3 / 2;
      builder.add_option({day * shifts + early, load, today, morning}, pay);
      builder.add_option({day * shifts + late, load, today}, pay);
      builder.add_option({day * shifts + night, load, today, rest, nights}, pay * 5 / 4);
    }
  }
  return builder.build();
}

Problem set_covering(Item rows, std::size_t columns, std::size_t length, std::uint64_t seed) {
  Random random(seed);
  ProblemBuilder builder;
  for (Item row = 0; row < rows; ++row) builder.add_primary({}, {1, static_cast<std::uint32_t>(columns)});
  for (std::size_t column = 0; column < columns; ++column) {
    std::set<std::size_t> covered;
    while (covered.size() < length) covered.insert(random.below(rows));
    builder.add_option(covered, 1 + random.below(100));
  }
  return builder.build();
}

Problem mutilated_board(Item side) {
  const Item last = side * side - 1;
  ProblemBuilder builder(last - 1);
  for (Item cell = 1; cell < last; ++cell) {
    if ((cell + 1) % side != 0 && cell + 1 < last) builder.add_option({cell - 1, cell});
    if (cell + side < last) builder.add_option({cell - 1, cell + side - 1});
  }
  return builder.build();
}

Problem pigeonholes(Item holes) {
  ProblemBuilder builder(holes + 1, holes);
  for (Item pigeon = 0; pigeon <= holes; ++pigeon) {
    for (Item hole = 0; hole < holes; ++hole) builder.add_option({pigeon, holes + 1 + hole});
  }
  return builder.build();
}

std::vector<CostedInstance> costed_catalogue() {
  return {
      {"assignment-200", [] { return assignment(200, 2, 1); }, 1517},
      {"assignment-22x3", [] { return assignment(22, 3, 1); }, 110},
      {"covering-400x4000", [] { return set_covering(400, 4000, 8, 1); }, 240},
      {"crews-80", [] { return crews(80, 3000, 1); }, 17'838},
      {"crews-120", [] { return crews(120, 1500, 1); }, 30'883},
      {"duties-60", [] { return duties(60, 700, 1); }, 27'908},
      {"latin-10", [] { return priced(latin_squares(10), 1); }, 23'493},
      {"queens-24", [] { return priced(queens(24), 1); }, 2701},
      {"regular-60", [] { return priced(regular_matrices(60, 5), 1); }, 15'568},
      {"roster-20x28", [] { return roster(20, 28, 1); }, 4'103'152},
      {"roster-40x28", [] { return roster(40, 28, 2); }, 7'689'631},
      {"tromino-12x12", [] { return priced(tilings(12, 12, {"##/#."}), 1); }, 11'738},
      {"none-langford-17", [] { return langford(17); }, {}},
      {"none-mutilated-30", [] { return mutilated_board(30); }, {}},
      {"none-pigeons-60", [] { return pigeonholes(60); }, {}},
      {"none-tetromino-14x14", [] { return tilings(14, 14, {"###/.#."}); }, {}},
  };
}

}  // namespace dlx::problems
