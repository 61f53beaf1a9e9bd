// The search on masks and clause learning, with and without sums, against brute force.
#include <algorithm>
#include <boost/test/unit_test.hpp>

#include "cover_samples.hpp"
#include "search/side_searches.hpp"

namespace dlx::test {
namespace {

/// By the definition: how many of the item's options come before the one in the solution.
std::int64_t value_in(const Solution& solution, Item item, const Problem& problem) {
  std::int64_t value = 0;
  for (Option option = 0;; ++option) {
    if (std::ranges::count(problem.uses(option), item, &Use::item) == 0) continue;
    if (std::ranges::binary_search(solution, option)) return value;
    ++value;
  }
}

std::int64_t total_in(const Solution& solution, const Sum& sum, const Problem& problem) {
  std::int64_t total = 0;
  for (const Item item : sum.added) total += value_in(solution, item, problem);
  for (const Item item : sum.subtracted) total -= value_in(solution, item, problem);
  return total;
}

/// Variables whose values differ within each of two random groups.
Problem differing_values(std::mt19937& random, Item variables, Item values) {
  ProblemBuilder builder(variables, std::size_t{2} * values);
  for (Item variable = 0; variable < variables; ++variable) {
    const auto groups = random() % 4;
    for (Item value = 0; value < values; ++value) {
      std::vector<Use> uses{variable};
      if (groups % 2 == 1) uses.emplace_back(variables + value);
      if (groups >= 2) uses.emplace_back(variables + values + value);
      builder.add_option(uses, random() % 9);
    }
  }
  return builder.build();
}

/// Most are met by one of the solutions.
std::vector<Sum> random_sums(std::mt19937& random, const Problem& problem, const std::vector<Solution>& all) {
  std::vector<Item> primary;
  for (Item item = 0; item < problem.item_count(); ++item) {
    if (problem.is_primary(item)) primary.push_back(item);
  }
  std::vector<Sum> sums(primary.empty() || all.empty() ? 0 : random() % 3);
  for (Sum& sum : sums) {
    for (auto terms = random() % 7; terms > 0; --terms) {
      std::vector<Item>& side = random() % 4 == 0 ? sum.subtracted : sum.added;
      const std::size_t copies = random() % 8 == 0 ? 1 + random() % 12 : 1;
      side.insert(side.end(), copies, primary[random() % primary.size()]);
    }
    sum.total = total_in(all[random() % all.size()], sum, problem) + (random() % 8 == 0 ? 1 : 0);
  }
  return sums;
}

/// With no work for the restart search, only clause learning runs.
std::vector<Solution> learned_solutions(const Problem& problem, const std::vector<Sum>& sums,
                                        Subproblem part) {
  std::ranges::sort(part.forced);
  part.forced.erase(std::unique(part.forced.begin(), part.forced.end()), part.forced.end());
  const Limits limits;
  SearchContext context(limits);
  std::vector<Solution> found;
  for (SideSearches searches(Model::of(problem), sums, part, context); !searches.finished();) {
    searches.take_turn(1e9, 0, [&](const Solution& solution) {
      std::ranges::sort(found.emplace_back(solution));
      return true;
    });
  }
  return sorted(found);
}

/// Returns how many solutions the sums leave.
std::size_t check_with_sums(const Problem& problem, const Subproblem& part, std::vector<Solution> expected,
                            std::mt19937& random) {
  const std::vector<Sum> sums = random_sums(random, problem, expected);
  for (const Sum& sum : sums) {
    std::erase_if(expected,
                  [&](const Solution& solution) { return total_in(solution, sum, problem) != sum.total; });
  }
  Solver solver(problem, {.search = Search::masks, .sums = sums});
  const std::vector<Solution> found = solutions_of(solver, part);
  BOOST_REQUIRE(sorted(found) == expected);
  BOOST_REQUIRE(learned_solutions(problem, sums, part) == expected);
  BOOST_REQUIRE(solver.first(part) == (found.empty() ? std::nullopt : std::optional(found.front())));
  BOOST_REQUIRE_EQUAL(solver.count(part), expected.size());
  BOOST_REQUIRE(are_cheapest(problem, solver.cheapest(2, part), expected, 2));
  Count total;
  for (const Subproblem& piece : solver.split(5, part)) total += solver.count(piece);
  BOOST_REQUIRE_EQUAL(total, expected.size());
  return expected.size();
}

}  // namespace

BOOST_AUTO_TEST_SUITE(sums)

BOOST_AUTO_TEST_CASE(random_problems_agree_with_brute_force) {
  int solvable = 0;
  for (unsigned seed = 0; seed < 4000; ++seed) {
    std::mt19937 random(seed);
    const Problem problem = random_problem(random, 2 + seed % 5, 4 + seed % 8);
    if (std::ranges::count(searches_for(problem), Search::masks) == 0) continue;
    const Subproblem part = seed % 3 == 0 ? random_subproblem(random, problem) : Subproblem{};
    BOOST_TEST_CONTEXT("seed " << seed)
    solvable += check_with_sums(problem, part, brute_force(problem, part), random) > 0 ? 1 : 0;
  }
  BOOST_TEST(solvable > 500);
}

BOOST_AUTO_TEST_CASE(values_that_must_differ_agree_with_links) {
  int solvable = 0;
  for (unsigned seed = 0; seed < 400; ++seed) {
    std::mt19937 random(seed);
    const Problem problem = seed % 40 == 0 ? differing_values(random, 2, 32)
                                           : differing_values(random, 3 + seed % 3, 3 + seed % 4);
    const Subproblem part = random_subproblem(random, problem);
    const std::vector<Solution> all = sorted(solutions_of(Solver(problem, {.search = Search::links}), part));
    BOOST_TEST_CONTEXT("seed " << seed) solvable += check_with_sums(problem, part, all, random) > 0 ? 1 : 0;
  }
  BOOST_TEST(solvable > 150);
}

BOOST_AUTO_TEST_CASE(what_cannot_follow_a_sum_refuses_it) {
  std::mt19937 random(1);
  const Problem problem = differing_values(random, 2, 3);
  BOOST_CHECK_THROW(Solver(problem, {.search = Search::links, .sums = {{{0, 1}}}}), std::invalid_argument);
  BOOST_CHECK_THROW(Solver(problem, {.sums = {{{2}}}}), std::invalid_argument);
  BOOST_CHECK_THROW(Solver(problem, {.sums = {{{99}}}}), std::invalid_argument);
  BOOST_CHECK_THROW(Solver(differing_values(random, 1, 33), {.sums = {{{0}}}}), std::invalid_argument);
  BOOST_CHECK_THROW(Solver(differing_values(random, 1, 65), {.search = Search::masks}),
                    std::invalid_argument);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace dlx::test
