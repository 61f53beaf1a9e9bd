// Large, sparse problems whose dead ends each have a few nearby causes, so that clause learning suits them.
#include <algorithm>
#include <array>
#include <numeric>
#include <optional>
#include <tuple>

#include "cover_problems.hpp"
#include "random.hpp"

namespace dlx::problems {
namespace {

using Edges = std::vector<std::pair<Item, Item>>;

/// The ends of the first edge get the first two colours, which loses no generality.
Problem colouring_of(Item vertices, const Edges& edges, Item colours) {
  ProblemBuilder builder(vertices, edges.size() * colours);
  std::vector<std::vector<Item>> edges_at(vertices);
  for (Item edge = 0; edge < edges.size(); ++edge) {
    for (const Item end : {edges[edge].first, edges[edge].second}) edges_at[end].push_back(edge);
  }
  for (Item vertex = 0; vertex < vertices; ++vertex) {
    for (Item colour = 0; colour < colours; ++colour) {
      if ((vertex == edges[0].first && colour != 0) || (vertex == edges[0].second && colour != 1)) continue;
      std::vector<Item> items{vertex};
      for (const Item edge : edges_at[vertex]) items.push_back(vertices + edge * colours + colour);
      builder.add_option(items);
    }
  }
  return builder.build();
}

}  // namespace

/// A machine has an item for each moment. So has the gap between two steps of a job: the earlier step takes
/// the moments before its end, and the later one those from its start.
Problem job_shop(Item jobs, Item machines, Item horizon, std::uint64_t seed) {
  Random random(seed);
  const Item steps = jobs * machines;
  ProblemBuilder builder(steps, std::size_t{machines + steps} * horizon);
  const auto moment = [&](Item resource, Item time) { return steps + resource * horizon + time; };
  for (Item job = 0; job < jobs; ++job) {
    const std::vector<Item> route = random_order(machines, random);
    std::vector<Item> lengths(machines);
    for (Item& length : lengths) length = static_cast<Item>(1 + random.below(9));
    const Item total = std::accumulate(lengths.begin(), lengths.end(), Item{0});
    for (Item place = 0, earliest = 0; place < machines; earliest += lengths[place++]) {
      const Item step = job * machines + place;
      const Item latest = earliest + horizon - std::min(total, horizon);
      for (Item start = earliest; start <= latest && total <= horizon; ++start) {
        std::vector<Item> items{step};
        const Item end = start + lengths[place];
        for (Item time = start; time < end; ++time) items.push_back(moment(route[place], time));
        for (Item time = earliest + lengths[place]; time < end; ++time) {
          items.push_back(moment(machines + step, time));
        }
        for (Item time = start; time <= latest && place > 0; ++time) {
          items.push_back(moment(machines + step - 1, time));
        }
        builder.add_option(items);
      }
    }
  }
  return builder.build();
}

Problem holey_board(int side, std::uint64_t seed) {
  Random random(seed);
  const Problem whole = tilings(side, side, {"##/#."});
  std::vector<bool> packed(whole.item_count());
  std::vector<std::optional<Item>> numbers(whole.item_count());
  ProblemBuilder builder;
  for (const Option option : random_order(whole.option_count(), random)) {
    if (std::ranges::any_of(whole.uses(option), [&](Use use) -> bool { return packed[use.item]; })) continue;
    const bool is_hole = random.below(100) < 3;
    for (const Use use : whole.uses(option)) {
      packed[use.item] = true;
      if (!is_hole) numbers[use.item] = builder.add_primary();
    }
  }
  for (Option option = 0; option < whole.option_count(); ++option) {
    std::vector<Item> items;
    for (const Use use : whole.uses(option)) {
      if (numbers[use.item]) items.push_back(*numbers[use.item]);
    }
    if (items.size() == whole.uses(option).size()) builder.add_option(items);
  }
  return builder.build();
}

Problem map_colouring(Item points, Item degree, Item colours, std::uint64_t seed) {
  Random random(seed);
  std::vector<std::array<std::int64_t, 3>> places(points);  // With a hidden colour, so there is a solution.
  for (auto& [x, y, colour] : places) {
    x = static_cast<std::int64_t>(random.below(1 << 20));
    y = static_cast<std::int64_t>(random.below(1 << 20));
    colour = static_cast<std::int64_t>(random.below(colours));
  }
  std::vector<std::tuple<std::int64_t, Item, Item>> pairs;
  for (Item a = 0; a < points; ++a) {
    for (Item b = 0; b < a; ++b) {
      const std::int64_t dx = places[a][0] - places[b][0];
      const std::int64_t dy = places[a][1] - places[b][1];
      if (places[a][2] != places[b][2]) pairs.emplace_back(dx * dx + dy * dy, a, b);
    }
  }
  std::ranges::sort(pairs);
  Edges edges;
  for (const auto& [distance, a, b] : std::span(pairs).first(std::size_t{points} * degree)) {
    if (random.below(2) == 0) edges.emplace_back(a, b);
  }
  return colouring_of(points, edges, colours);
}

Problem random_colouring(Item vertices, std::size_t edge_count, Item colours, std::uint64_t seed) {
  Random random(seed);
  Edges edges;
  while (edges.size() < edge_count) {
    const auto a = static_cast<Item>(random.below(vertices));
    const auto b = static_cast<Item>(random.below(vertices));
    if (a < b && std::ranges::count(edges, std::pair(a, b)) == 0) edges.emplace_back(a, b);
  }
  return colouring_of(vertices, edges, colours);
}

}  // namespace dlx::problems
