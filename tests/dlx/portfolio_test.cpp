// The restart search against brute force, and the whole portfolio against plain dancing links.
#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <set>

#include "cover_problems.hpp"
#include "cover_samples.hpp"
#include "search/restart_search.hpp"

namespace dlx::test {
namespace {

/// An empty 9x9 jigsaw Sudoku.
Problem jigsaw(std::string_view regions) {
  ProblemBuilder builder(4 * 81);
  for (int cell = 0; cell < 81; ++cell) {
    for (int digit = 0; digit < 9; ++digit) {
      builder.add_option({cell, 81 + cell / 9 * 9 + digit, 162 + cell % 9 * 9 + digit,
                          243 + (regions[cell] - 'a') * 9 + digit});
    }
  }
  return builder.build();
}

}  // namespace

BOOST_AUTO_TEST_SUITE(portfolio)

BOOST_AUTO_TEST_CASE(a_restart_search_that_finishes_has_met_every_solution) {
  for (unsigned seed = 0; seed < 1500; ++seed) {
    std::mt19937 random(seed);
    const Problem problem = random_problem(random, 2 + seed % 5, 4 + seed % 8);
    const Subproblem part{.excluded = random_subproblem(random, problem).excluded};
    const Limits limits;
    SearchContext context(limits);
    std::set<Solution> met;
    Counters root(Model::of(problem));
    const bool is_open = root.start(part) && root.propagate(context);
    for (RestartSearch search(root, context); is_open && !search.finished();) {
      if (std::optional<Solution> solution = search.step()) {
        std::ranges::sort(*solution);
        met.insert(*solution);
      }
    }
    BOOST_REQUIRE_MESSAGE(std::ranges::equal(met, brute_force(problem, part)), "seed " << seed);
  }
}

BOOST_AUTO_TEST_CASE(no_solution_is_shown_twice_or_dropped_whoever_finds_it) {
  int found_by_side_search = 0;
  for (const Option solutions : {2, 5, 70, 300}) {
    for (const Item holes : {6, 7, 8}) {
      const Problem problem = trap_before(solutions, holes);
      Solver plain(problem, {Search::links});
      const std::vector<Solution> expected = sorted(solutions_of(plain));
      const std::uint64_t whole_search = plain.statistics().guesses;
      BOOST_REQUIRE_EQUAL(expected.size(), solutions);
      for (const Search search : {Search::automatic, Search::sparse, Search::bitsets}) {
        Solver solver(problem, {search});
        const std::vector<Solution> listed = solutions_of(solver);
        BOOST_CHECK(sorted(listed) == expected);
        BOOST_CHECK(solutions_of(solver) == listed);
        BOOST_TEST(solver.count_up_to(1000) == solutions);
        BOOST_TEST(solver.count_up_to(solutions - 1) == solutions - 1);
        BOOST_CHECK(solver.first() == listed.front());
        found_by_side_search += solver.statistics().guesses < whole_search / 2 ? 1 : 0;
      }
    }
  }
  BOOST_TEST(found_by_side_search > 5);
}

BOOST_AUTO_TEST_CASE(a_first_few_solutions_rest_on_no_lucky_order) {
  for (unsigned seed = 0; seed < 4; ++seed) {
    Solver solver(problems::shuffled(problems::graceful_paths(26), seed), {.max_guesses = 200'000});
    BOOST_TEST(solver.count_up_to(3) == 3U);
  }
}

BOOST_AUTO_TEST_CASE(jigsaws_that_stall_a_plain_search_are_solved) {
  const auto solutions = [](std::string_view regions) {
    return Solver(jigsaw(regions), {.max_guesses = 100'000}).count_up_to(2);
  };
  BOOST_TEST(solutions("aabbbccccaaaabbcccaadebbbccaddeebfffdddeeffifggdeeeeifggdhhiiifggdhhhhifggghhhiii") ==
             2U);
  BOOST_TEST(solutions("aaabbbcccaaabbbcccaaabbbcccdddeeefffdddeeefffdddeeefffgggggggghhhhhhhhhgiiiiiiiii") ==
             0U);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace dlx::test
