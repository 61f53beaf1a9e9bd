#include "costed_problems.hpp"

#include <array>
#include <set>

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
      {"crews-80", [] { return crews(80, 3000, 1); }, 17'838},
      {"crews-120", [] { return crews(120, 1500, 1); }, 30'883},
      {"duties-60", [] { return duties(60, 700, 1); }, 27'908},
      {"latin-10", [] { return priced(latin_squares(10), 1); }, 23'493},
      {"queens-24", [] { return priced(queens(24), 1); }, 2701},
      {"regular-60", [] { return priced(regular_matrices(60, 5), 1); }, 15'568},
      {"tromino-12x12", [] { return priced(tilings(12, 12, {"##/#."}), 1); }, 11'738},
      {"none-langford-17", [] { return langford(17); }, {}},
      {"none-mutilated-30", [] { return mutilated_board(30); }, {}},
      {"none-pigeons-60", [] { return pigeonholes(60); }, {}},
      {"none-tetromino-14x14", [] { return tilings(14, 14, {"###/.#."}); }, {}},
  };
}

}  // namespace dlx::problems
