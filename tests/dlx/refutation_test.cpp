// Proofs that there is no solution. cheapest_test.cpp checks them against brute force.
#include <boost/test/unit_test.hpp>

#include "costed_problems.hpp"
#include "cover_problems.hpp"
#include "cover_samples.hpp"

namespace dlx::test {

BOOST_AUTO_TEST_SUITE(refutation)

BOOST_AUTO_TEST_CASE(the_classic_arguments_are_found) {
  const std::pair<Problem, std::uint32_t> cases[] = {{problems::mutilated_board(14), 0},
                                                     {problems::pigeonholes(20), 0},
                                                     {problems::langford(17), 2},
                                                     {problems::langford(18), 2},
                                                     {problems::tilings(8, 8, {"##/#."}), 3},
                                                     {problems::tilings(10, 10, {"###/.#."}), 8},
                                                     {problems::tilings(10, 10, {"###/#.."}), 4}};
  for (const auto& [problem, modulus] : cases) {
    const std::optional<Refutation> found = refute(problem);
    BOOST_REQUIRE(found);
    // Weights alone refute nothing that has a solution in fractions, but a modulus may refute a board.
    BOOST_TEST((found->modulus == modulus || modulus == 0));
    BOOST_CHECK_NO_THROW((void)explain(problem, *found));
  }
  BOOST_TEST(!refute(problems::langford(16)));
  BOOST_TEST(!refute(problems::tilings(8, 8, {"###/.#."})));
}

BOOST_AUTO_TEST_CASE(a_limit_on_guesses_bounds_the_work_of_a_proof) {
  const Problem problem = problems::tilings(10, 10, {"###/.#."});
  BOOST_CHECK_EXCEPTION((void)refute(problem, {.max_guesses = 1}), Interrupted, [](const Interrupted& error) {
    return error.cause() == Interrupted::Cause::guesses;
  });
  BOOST_CHECK(refute(problem, {.max_guesses = 1'000'000}));
}

BOOST_AUTO_TEST_CASE(every_goal_ends_by_a_proof) {
  for (const Problem& problem :
       {problems::mutilated_board(14), problems::pigeonholes(20), problems::langford(17)}) {
    for (const Search search : searches_for(problem)) {
      const SolverOptions options{.search = search, .max_guesses = 1'000'000};
      BOOST_TEST(!Solver(problem, options).first());
      BOOST_TEST(Solver(problem, options).count() == 0);
      BOOST_TEST(Solver(problem, options).count_up_to(2, {.excluded = {0}}) == 0);
      BOOST_TEST(Solver(problems::priced(problem, 1), options).cheapest(2).empty());
    }
  }
}

BOOST_AUTO_TEST_CASE(the_reason_names_the_items) {
  const auto reason_for = [](const std::string& text) {
    const Problem problem = parse(text).problem;
    return explain(problem, refute(problem).value());
  };
  BOOST_TEST(reason_for("p q r s | x y/p x/q x/q y/r y/s") ==
             "These 3 items must be covered: 'p', 'q', 'r'.\n"
             "But covering each of them uses up one of these 2: 'x', 'y'.\n"
             "Each of those can be used only once, so there are not enough.\n");
  BOOST_TEST(
      reason_for("p q | x/p x/q x").ends_with("its own option with 'x', which can be used only once.\n"));
  BOOST_TEST(reason_for("a b/a") == "A solution must cover 'b', but no option does.\n");
  BOOST_TEST(reason_for("3|a/a/a") ==
             "A solution needs 3 options that cover 'a', but the problem has only 2.\n");
  BOOST_TEST(reason_for("a b c/a b/b c/a c") ==
             "To see why there is no solution, give these weights to the items, and 0 to all others:\n"
             "  1 for 'a', 'b', 'c'\n"
             "Add up the items of each option: every option weighs a multiple of 2.\n"
             "But a solution's options must add up to 3 to cover the items, and that is no multiple of 2.\n");
  const Problem uneven = parse("3|a :2|b/a b/a b/a b").problem;
  BOOST_TEST(explain(uneven, {{1, -1}})
                 .ends_with("no option weighs more than 0.\n"
                            "But a solution's options must add up to at least 1 to cover the items.\n"));
}

BOOST_AUTO_TEST_CASE(a_false_proof_is_refused) {
  const Problem solvable = parse("a b 0:1|c/a b/a c/b c").problem;
  for (const Refutation& claim : {Refutation{{1, 1, 1}, 0}, Refutation{{1, 1, 1}, 2},
                                  Refutation{{1, 0, 0}, 2}, Refutation{{0, 0, 0}, 0}, Refutation{{1}, 0}}) {
    BOOST_CHECK_THROW((void)explain(solvable, claim), std::invalid_argument);
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace dlx::test
