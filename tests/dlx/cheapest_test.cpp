// Bounds for the cheapest solutions. A solver gives the LP tree and its duals no time on a problem that is
// small enough for brute force, so they are also tested on their own.
#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <cstdlib>
#include <set>

#include "costed_problems.hpp"
#include "cover_problems.hpp"
#include "cover_samples.hpp"
#include "optimize/dual_ascent.hpp"
#include "optimize/lp_tree.hpp"

namespace dlx::test {
namespace {

/// Small, huge, a mixture, or differing only in the last bits of 64.
Problem with_awkward_costs(const Problem& problem, std::mt19937& random) {
  const auto kind = random() % 6;
  return problems::with_costs(problem, [&](Option) -> Cost {
    const Cost small = random() % 20;
    const Cost any = Cost{random()} << 32 | random();
    const Cost choices[] = {small, small % 2, any, ~small, any % 3 == 0 ? ~small : small, any >> (small * 3)};
    return choices[kind];
  });
}

std::vector<PricedSolution> cheapest_by_tree(const Problem& problem, std::size_t how_many) {
  const Model& model = Model::of(problem);
  const Limits limits;
  SearchContext context(limits);
  SolutionPool pool(model, how_many, {});
  LpTree tree(model, {{}, model.usable}, pool, context);
  while (!tree.is_finished()) tree.step();
  return pool.solutions();
}

/// Whatever the duals are, dual ascent must not prune a node on the way to a solution, or any option of that
/// solution, when the cutoff is the solution's cost.
bool dual_ascent_keeps(const Problem& problem, const Solution& solution, std::mt19937& random) {
  const Model& model = Model::of(problem);
  std::vector<double> duals(problem.item_count());
  for (double& dual : duals) {
    dual = static_cast<double>(model.costs[random() % model.costs.size()]);
    dual *= static_cast<double>(random() % 9) / 4 - 0.7;
  }
  DualAscent dual_ascent(model);
  dual_ascent.set_duals(duals);
  const auto taken = static_cast<std::ptrdiff_t>(random() % (solution.size() + 1));
  Position node{{solution.begin(), solution.begin() + taken}, model.usable};
  std::erase_if(node.live, [&](Option option) { return std::ranges::binary_search(node.chosen, option); });
  return dual_ascent.may_meet_cutoff(node, SolutionPool(model, 1, {}).cost_of(solution)) &&
         std::ranges::find_first_of(dual_ascent.useless(), solution) == dual_ascent.useless().end();
}

Problem tied(std::size_t options) {
  ProblemBuilder builder(2);
  for (Item option = 0; option < options; ++option) builder.add_option({option % 2}, 3 + option % 2);
  return builder.build();
}

}  // namespace

BOOST_AUTO_TEST_SUITE(cheapest)

// DLX_RANDOM_PROBLEMS=100000 makes it a long test.
BOOST_AUTO_TEST_CASE(small_problems_agree_with_brute_force) {
  const char* const asked = std::getenv("DLX_RANDOM_PROBLEMS");
  const unsigned long rounds = asked != nullptr ? std::stoul(asked) : 600;
  unsigned long solvable = 0;
  unsigned long refuted = 0;
  for (unsigned seed = 0; seed < rounds; ++seed) {
    std::mt19937 random(seed);
    const Problem problem = with_awkward_costs(random_problem(random, 2 + seed % 7, 11), random);
    const std::vector<Solution> all = brute_force(problem);
    const std::size_t how_many = 1 + random() % 4;
    BOOST_REQUIRE_MESSAGE(are_cheapest(problem, cheapest_by_tree(problem, how_many), all, how_many), seed);
    BOOST_REQUIRE_MESSAGE(are_cheapest(problem, Solver(problem).cheapest(how_many), all, how_many), seed);
    if (refute(problem)) {
      BOOST_REQUIRE_MESSAGE(all.empty(), seed);
      ++refuted;
    }
    if (all.empty()) continue;
    BOOST_REQUIRE_MESSAGE(dual_ascent_keeps(problem, all[random() % all.size()], random), seed);
    ++solvable;
  }
  BOOST_TEST_MESSAGE(rounds << " problems: " << solvable << " solvable, " << refuted << " refuted");
  BOOST_TEST((solvable > rounds / 5 && refuted > rounds / 20));
}

BOOST_AUTO_TEST_CASE(larger_problems_agree_with_a_listing) {
  std::mt19937 random(1);
  for (const Problem& family :
       {problems::queens(8), problems::langford(8), problems::tilings(6, 6, {"##/#."}),
        problems::duties(14, 60, 1), problems::regular_matrices(4, 2), problems::graceful_paths(6),
        problems::queen_domination(4, 3)}) {
    const std::vector<Solution> all = sorted(solutions_of(Solver(family)));
    for (const std::size_t how_many : {1, 2, 30}) {
      const Problem problem =
          how_many == 1 ? problems::priced(family, 1) : with_awkward_costs(family, random);
      BOOST_TEST(are_cheapest(problem, cheapest_by_tree(problem, how_many), all, how_many));
      BOOST_TEST(are_cheapest(problem, Solver(problem).cheapest(how_many), all, how_many));
      const Subproblem part{{all[random() % all.size()].front()}, {all.front().back()}};
      BOOST_TEST(are_cheapest(problem, Solver(problem).cheapest(how_many, part),
                              sorted(solutions_of(Solver(problem), part)), how_many));
    }
  }
}

BOOST_AUTO_TEST_CASE(a_strong_bound_needs_few_guesses) {
  for (const Search search : every_search) {
    Solver solver(problems::assignment(60, 2, 1), {.search = search, .max_guesses = 2000});
    const Count least = solver.cheapest(1).at(0).cost;
    BOOST_TEST(solver.cheapest(1, {}, least).empty());
    BOOST_TEST(solver.cheapest(1, {}, Count(least) += 1).at(0).cost == least);
  }
}

// By the rearrangement inequality, the cheapest matches the least factors with the greatest.
BOOST_AUTO_TEST_CASE(duals_converge_where_options_and_costs_are_in_a_regular_order) {
  constexpr Item n = 60;
  ProblemBuilder builder(2 * n);
  for (Item a = 0; a < n; ++a) {
    for (Item b = 0; b < n; ++b) builder.add_option({a, n + b}, (a + 1) * (b + 1));
  }
  Solver solver(builder.build(), {.max_guesses = 5000});
  BOOST_TEST(solver.cheapest(1).at(0).cost == n * (n + 1) * (n + 2) / 6);
}

BOOST_AUTO_TEST_CASE(a_large_set_cover_has_a_good_solution_before_any_dive) {
  constexpr Item items = 300;
  std::mt19937 random(1);
  ProblemBuilder builder;
  for (Item item = 0; item < items; ++item) builder.add_primary({}, {1, 3000});
  for (int option = 0; option < 3000; ++option) {
    std::set<Item> covered;
    while (covered.size() < 12) covered.insert(random() % items);
    builder.add_option(covered, 50 + random() % 50);
  }
  const Problem problem = builder.build();
  const Model& model = Model::of(problem);
  const Limits limits;
  SearchContext context(limits);
  SolutionPool pool(model, 1, {});
  LpTree tree(model, {{}, model.usable}, pool, context);
  while (context.statistics.guesses == 0) tree.step();
  BOOST_CHECK(pool.least().value() < 2 * tree.bound());
  BOOST_TEST(Solver(problem).count_up_to(1, {pool.solutions().at(0).options}) == 1U);
}

BOOST_AUTO_TEST_CASE(the_heuristics_offer_only_solutions_and_keep_a_true_bound) {
  int improved = 0;
  for (unsigned seed = 0; seed < 600; ++seed) {
    std::mt19937 random(seed);
    const Problem problem = seed % 2 == 0 ? problems::set_covering(9, 13, 3, seed)
                                          : with_awkward_costs(random_problem(random, 6, 13), random);
    const Model& model = Model::of(problem);
    const Limits limits;
    SearchContext context(limits);
    SolutionPool pool(model, 3, {});
    NodeEvaluator evaluator(model, pool, context);
    Int128 bound = 0;
    if (!evaluator.enter_root({{}, model.usable}) || !evaluator.evaluate(bound, NodeEvaluator::fine)) {
      continue;
    }
    PrimalHeuristics heuristics(model, evaluator, pool, evaluator.snapshot(bound), context);
    const Int128 cutoff = pool.cutoff();
    for (int step = 0; step < 60 && heuristics.bound() <= pool.cutoff(); ++step) heuristics.step();
    improved += pool.cutoff() < cutoff ? 1 : 0;
    const std::vector<PricedSolution> found = pool.solutions();
    for (const PricedSolution& solution : found) BOOST_REQUIRE(is_solution(problem, {}, solution.options));
    for (const Solution& solution : brute_force(problem)) {
      const bool is_found = std::ranges::count(found, solution, &PricedSolution::options) == 1;
      const Int128 least = std::min(heuristics.bound(), pool.cutoff() + 1);
      BOOST_REQUIRE_MESSAGE(is_found || pool.cost_of(solution) >= least, "seed " << seed);
    }
  }
  BOOST_TEST(improved > 50);
}

BOOST_AUTO_TEST_CASE(a_roster_is_in_hand_as_soon_as_a_plain_search_has_one) {
  const Problem problem = problems::roster(20, 28, 1);
  Solver solver(problem);
  BOOST_REQUIRE(solver.first());
  solver.set_limits({.max_guesses = solver.statistics().guesses + 100});
  BOOST_CHECK_EXCEPTION((void)solver.cheapest(1), Interrupted, [&](const Interrupted& interrupted) {
    return is_solution(problem, {}, interrupted.best().at(0).options);
  });
  solver.set_limits({.max_guesses = 100'000});
  BOOST_TEST(solver.cheapest(1).at(0).cost == 4'103'152);  // As HiGHS finds.
}

// The first dive tries one item's options. To try the other's too, with a bound for each, is quadratic.
BOOST_AUTO_TEST_CASE(ties_are_not_tried_one_by_one) {
  constexpr std::size_t options = 100'000;
  Solver solver(tied(options), {.max_guesses = options / 2 + 20});
  BOOST_TEST(solver.cheapest(1).at(0).cost == 7);
  BOOST_TEST(solver.cheapest(5).at(4).cost == 7);
}

BOOST_AUTO_TEST_CASE(an_interrupted_search_keeps_its_solutions_and_a_true_bound) {
  const Problem problem = problems::priced(problems::queens(16), 1);
  Solver solver(problem);
  const std::vector<PricedSolution> best = solver.cheapest(3);
  const std::uint64_t guesses = solver.statistics().guesses;
  for (const std::uint64_t limit : {guesses / 4, guesses / 2, guesses - 1}) {
    solver.set_limits({.max_guesses = limit});
    BOOST_CHECK_EXCEPTION((void)solver.cheapest(3), Interrupted, [&](const Interrupted& interrupted) {
      const std::vector<PricedSolution> found = interrupted.best();
      const auto is_covered = [&](const PricedSolution& solution) {
        return solution.cost >= interrupted.bound() ||
               std::ranges::count(found, solution.options, &PricedSolution::options) == 1;
      };
      return found.size() == 3 && interrupted.bound() > 0 && std::ranges::all_of(best, is_covered);
    });
  }
}

BOOST_AUTO_TEST_CASE(a_watcher_sees_the_gap_close_and_can_stop_the_search) {
  Solver solver(problems::priced(problems::queens(40), 1));
  std::vector<Standing> seen;
  const auto watch = [&](const Standing& standing) {
    seen.push_back(standing);
    return seen.size() < 8;
  };
  BOOST_CHECK_THROW((void)solver.cheapest(1, {}, {}, watch), Interrupted);
  BOOST_TEST(std::ranges::is_sorted(seen, {}, &Standing::bound));
  BOOST_CHECK(seen.back().bound > 0 && seen.back().best > seen.back().bound);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace dlx::test
