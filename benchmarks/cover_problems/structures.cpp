// Problems on sparse graphs, and designs, whose solutions are far too many to visit.
#include <algorithm>
#include <numeric>
#include <set>

#include "cover_problems.hpp"
#include "random.hpp"

namespace dlx::problems {
namespace {

/// Numbers the pairs with a < b from 0.
Item pair_number(Item a, Item b) { return b * (b - 1) / 2 + a; }

}  // namespace

Problem shuffled(const Problem& problem, std::uint64_t seed) {
  Random random(seed);
  ProblemBuilder builder;
  std::vector<Item> numbers(problem.item_count());
  for (const Item item : random_order(problem.item_count(), random)) {
    numbers[item] = problem.is_primary(item) ? builder.add_primary({}, problem.multiplicity(item))
                                             : builder.add_secondary();
  }
  for (const Option option : random_order(problem.option_count(), random)) {
    std::vector<Use> uses;
    for (const Use use : problem.uses(option)) uses.emplace_back(numbers[use.item], use.colour);
    builder.add_option(uses);
  }
  return builder.build();
}

Problem cubic_matchings(Item vertices, std::uint64_t seed) {
  Random random(seed);
  std::set<std::set<Item>> edges;
  while (edges.size() < 3 * vertices / 2) {
    edges.clear();
    const std::vector<Item> ends = random_order(3 * vertices, random);
    for (std::size_t i = 0; i < ends.size(); i += 2) {
      if (ends[i] / 3 != ends[i + 1] / 3) edges.insert({ends[i] / 3, ends[i + 1] / 3});
    }
  }
  ProblemBuilder builder(vertices);
  for (const std::set<Item>& edge : edges) builder.add_option(edge);
  return builder.build();
}

Problem network_parts(Item vertices, Item extra, std::size_t size, std::uint64_t seed) {
  Random random(seed);
  std::vector<std::vector<Item>> neighbours(vertices);
  const auto join = [&](Item a, Item b) {
    neighbours[a].push_back(b);
    neighbours[b].push_back(a);
  };
  for (Item vertex = 1; vertex < vertices; ++vertex) join(vertex, static_cast<Item>(random.below(vertex)));
  for (Item added = 0; added < extra; ++added) {
    const auto start = static_cast<Item>(random.below(vertices));
    Item end = start;
    for (int step = 0; step < 4; ++step) end = neighbours[end][random.below(neighbours[end].size())];
    join(start, end);
  }
  std::set<std::set<Item>> parts;
  for (Item vertex = 0; vertex < vertices; ++vertex) parts.insert({vertex});
  for (std::size_t grown = 1; grown < size; ++grown) {
    for (const std::set<Item>& part : std::set(parts)) {
      for (const Item vertex : part) {
        for (const Item neighbour : neighbours[vertex]) {
          std::set<Item> larger = part;
          larger.insert(neighbour);
          parts.insert(larger);
        }
      }
    }
  }
  ProblemBuilder builder(vertices);
  for (const std::set<Item>& part : parts) builder.add_option(part);
  return builder.build();
}

Problem rooms(Item count, Item side) {
  const Item hall = count * side * side;
  ProblemBuilder builder(hall + 1);
  builder.add_option({hall});
  for (Item cell = 0; cell < hall; ++cell) {
    builder.add_option({cell});
    if (cell % (side * side) == 0) builder.add_option({cell, hall});
    if (cell % side + 1 < side) builder.add_option({cell, cell + 1});
    if (cell / side % side + 1 < side) builder.add_option({cell, cell + side});
  }
  return builder.build();
}

Problem steiner_triples(Item n) {
  ProblemBuilder builder(pair_number(0, n));
  for (Item c = 0; c < n; ++c) {
    for (Item b = 0; b < c; ++b) {
      for (Item a = 0; a < b; ++a) {
        builder.add_option({pair_number(a, b), pair_number(a, c), pair_number(b, c)});
      }
    }
  }
  return builder.build();
}

Problem all_latin_squares(Item n) {
  ProblemBuilder builder(3 * n * n);
  for (Item cell = 0; cell < n * n; ++cell) {
    for (Item symbol = 0; symbol < n; ++symbol) {
      builder.add_option({cell, (n + cell / n) * n + symbol, (2 * n + cell % n) * n + symbol});
    }
  }
  return builder.build();
}

Problem one_factorisations(Item n) {
  const Item edges = pair_number(0, n);
  ProblemBuilder builder(edges + n * (n - 1));
  for (Item b = 0; b < n; ++b) {
    for (Item a = 0; a < b; ++a) {
      for (Item colour = 0; colour + 1 < n; ++colour) {
        builder.add_option({pair_number(a, b), edges + colour * n + a, edges + colour * n + b});
      }
    }
  }
  return builder.build();
}

}  // namespace dlx::problems
