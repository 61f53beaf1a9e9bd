// Closed and unlimited items, restrictions, random orders, objectives and conflicts, against brute force.
#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <set>
#include <sstream>

#include "cover_samples.hpp"

namespace dlx::test {
namespace {

/// Whether some set of options obeys the rules of these items, and `part`.
bool rules_can_hold(const Problem& problem, const Subproblem& part, std::span<const Item> items) {
  ProblemBuilder builder;
  for (Item item = 0; item < problem.item_count(); ++item) {
    const Multiplicity times = std::ranges::count(items, item) > 0 ? problem.multiplicity(item)
                                                                   : Multiplicity{0, Multiplicity::unlimited};
    problem.is_primary(item) ? builder.add_primary({}, times) : builder.add_secondary();
  }
  for (Option option = 0; option < problem.option_count(); ++option) {
    std::vector<Use> uses(problem.uses(option).begin(), problem.uses(option).end());
    std::erase_if(uses, [&](Use use) {
      return !problem.is_primary(use.item) && std::ranges::count(items, use.item) == 0;
    });
    builder.add_option(uses);
  }
  return !brute_force(builder.build(), part).empty();
}

}  // namespace

BOOST_AUTO_TEST_SUITE(modelling)

BOOST_AUTO_TEST_CASE(closed_and_unlimited_items_suit_every_goal) {
  std::mt19937 random(1);
  std::size_t solutions = 0;
  for (std::uint64_t round = 0; round < 300; ++round) {
    const Problem problem = with_open_and_closed_items(random, random_problem(random, 5, 11));
    const Subproblem part = round % 2 == 0 ? Subproblem() : random_subproblem(random, problem);
    const std::vector<Solution> expected = brute_force(problem, part);
    solutions += expected.size();
    for (const Search search : searches_for(problem)) {
      Solver solver(problem, {search});
      BOOST_REQUIRE(sorted(solutions_of(solver, part)) == expected);
      BOOST_REQUIRE(solver.usage(part).of_option == usage_in(problem, expected));
      BOOST_REQUIRE(are_cheapest(problem, solver.cheapest(3, part), expected, 3));
    }
    BOOST_REQUIRE(sorted(solutions_of(Solver(restricted(problem, part)))) == expected);
    BOOST_REQUIRE(sorted(solutions_of(Solver(shuffled(problem, round)), part)) == expected);
    BOOST_REQUIRE(expected.empty() || !refute(problem));
  }
  BOOST_TEST(solutions > 1000);
}

BOOST_AUTO_TEST_CASE(seeds_reach_every_solution_of_a_small_problem) {
  const Problem problem = parse("a b c/a |9/b/c/a b/b c/a b c").problem;
  for (const Search search : {Search::automatic, Search::links, Search::sparse, Search::bitsets}) {
    std::set<Solution> found;
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
      found.insert(Solver(shuffled(problem, seed), {search}).first().value());
    }
    BOOST_TEST(found.size() == 4U);
  }
}

BOOST_AUTO_TEST_CASE(any_decimal_costs_are_optimised_exactly) {
  std::mt19937 random(2);
  for (int round = 0; round < 300; ++round) {
    const Problem problem = with_open_and_closed_items(random, random_problem(random, 5, 10));
    const Subproblem part = round % 3 == 0 ? random_subproblem(random, problem) : Subproblem();
    Objective objective{.constant = "0.25", .maximize = round % 2 == 0};
    std::vector<int> quarters;
    for (Option option = 0; option < problem.option_count(); ++option) {
      objective.costs.push_back(
          std::to_string(25 * quarters.emplace_back(static_cast<int>(random() % 41) - 20)) + "e-2");
    }
    const auto total = [&](const Solution& solution) {
      int sum = 1;
      for (const Option option : solution) sum += option < quarters.size() ? quarters[option] : 0;
      return sum;
    };
    std::vector<int> expected;
    for (const Solution& solution : brute_force(problem, part)) expected.push_back(total(solution));
    std::ranges::sort(expected, [&](int a, int b) { return objective.maximize ? a > b : a < b; });
    expected.resize(std::min<std::size_t>(expected.size(), 4));

    const ParsedProblem converted = with_objective(problem, objective);
    std::vector<int> found;
    for (const auto& [cost, options] : Solver(converted.problem).cheapest(4, part)) {
      BOOST_REQUIRE(4 * std::stod(converted.objective(cost)) == found.emplace_back(total(options)));
    }
    BOOST_REQUIRE(found == expected);
  }
}

BOOST_AUTO_TEST_CASE(the_text_keeps_open_bounds_and_decimal_costs) {
  const ParsedProblem parsed = parse("1:|a 0|b :|c | x/a x:red |18.5/a c |-2 |0.25/b |1e2");
  const auto [problem, objective] = parsed.unconverted();
  std::ostringstream out;
  write_problem(out, problem, objective);
  BOOST_TEST(out.str() == "1:|a 0|b 0:|c | x\na x:red |18.5\na c |-1.75\nb |100\n");
  BOOST_TEST(parsed.objective(Solver(parsed.problem).cheapest(1).at(0).cost) == "-1.75");
  BOOST_CHECK_THROW(write_problem(out, problem, {.maximize = true}), std::invalid_argument);
  BOOST_CHECK_THROW(with_objective(problem, {{"1e30", "0.1", "0"}}), CostError);
  BOOST_CHECK_THROW(with_objective(problem, {{"1"}}), std::invalid_argument);
}

BOOST_AUTO_TEST_CASE(a_conflict_is_one_and_is_minimal) {
  std::mt19937 random(3);
  int large_conflicts = 0;
  for (int round = 0; round < 500; ++round) {
    const Problem problem = with_open_and_closed_items(random, random_problem(random, 7, 9));
    const Subproblem part = round % 2 == 0 ? Subproblem() : random_subproblem(random, problem);
    const std::optional<Conflict> conflict = find_conflict(problem, part);
    BOOST_REQUIRE(conflict.has_value() == brute_force(problem, part).empty());
    if (!conflict) continue;
    BOOST_REQUIRE(conflict->is_minimal && !rules_can_hold(problem, part, conflict->items));
    for (const Item dropped : conflict->items) {
      std::vector<Item> rest = conflict->items;
      std::erase(rest, dropped);
      BOOST_REQUIRE(rules_can_hold(problem, part, rest));
    }
    large_conflicts += conflict->items.size() > 2 ? 1 : 0;
  }
  BOOST_TEST(large_conflicts > 10);
}

BOOST_AUTO_TEST_CASE(a_limit_leaves_a_conflict_that_may_not_be_minimal) {
  const Problem problem = pigeons(4);
  Solver solver(problem);
  BOOST_REQUIRE(!solver.first());
  const Conflict conflict =
      find_conflict(problem, {}, {.max_guesses = solver.statistics().guesses + 1}).value();
  BOOST_TEST(!conflict.is_minimal);
  BOOST_TEST(conflict.items.size() == problem.item_count());
  BOOST_CHECK_THROW(std::ignore = find_conflict(problem, {}, {.max_guesses = 1}), Interrupted);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace dlx::test
