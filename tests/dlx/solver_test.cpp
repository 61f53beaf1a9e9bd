// The solver's small cases, limits and large problems.
#include <boost/test/unit_test.hpp>

#include "cover_problems.hpp"
#include "cover_samples.hpp"

namespace dlx::test {

BOOST_AUTO_TEST_SUITE(solver)

BOOST_AUTO_TEST_CASE(the_example_in_the_header_holds) {
  dlx::ProblemBuilder builder(3);
  builder.add_option({0, 1});
  builder.add_option({1, 2});
  builder.add_option({2});
  dlx::Solver solver(builder.build());
  BOOST_CHECK(solver.first() == dlx::Solution({0, 2}));
  BOOST_CHECK(solver.count() == 1);
}

BOOST_AUTO_TEST_CASE(small_cases) {
  const std::vector<std::pair<std::string, std::vector<Solution>>> cases{
      {"a b c/c/a b", {{0, 1}}},
      {"a b/a b/a/b", {{0}, {1, 2}}},
      {"a b | x y/a x/b x/a/b y", {{0, 3}, {1, 2}, {2, 3}}},
      {"a b c/a/b c/b c/a", {{0, 1}, {0, 2}, {1, 3}, {2, 3}}},
      {"a b c d/a b/b c", {}},
      {"0:2|a/a/a/a", {{}, {0}, {0, 1}, {0, 2}, {1}, {1, 2}, {2}}},
      {"a | x/x/a", {{1}}},
      {"4294967295|a/a", {}},
      {"1:4294967295|a/a/a", {{0}, {0, 1}, {1}}},
  };
  for (const auto& [text, expected] : cases) {
    const Problem problem = parse(text).problem;
    for (const Search search : searches_for(problem)) {
      BOOST_TEST((sorted(solutions_of(Solver(problem, {search}))) == expected), text);
    }
  }
  for (const Search search : every_search) {
    Solver nothing(ProblemBuilder().build(), {search});
    BOOST_CHECK(solutions_of(nothing) == std::vector<Solution>(1));
    BOOST_TEST(nothing.count() == 1);
    BOOST_TEST(nothing.split(4).size() == 1U);
  }
}

BOOST_AUTO_TEST_CASE(named_colours_differ_from_numbered_ones) {
  ProblemBuilder builder(2, 1);
  builder.add_option({0, {2, 0}});
  builder.add_option({1, {2, builder.colour("red")}});
  const Problem problem = builder.build();
  BOOST_TEST(Solver(problem).count() == 0);
  BOOST_TEST((problem.colour_name(0).empty() && problem.colour_name(builder.colour("red")) == "red"));
}

BOOST_AUTO_TEST_CASE(items_may_be_of_any_integer_type) {
  ProblemBuilder builder(2);
  const int twice = static_cast<int>(builder.add_primary("twice", {2}));
  builder.add_option({twice - 2, twice});
  builder.add_option(std::vector<std::size_t>{1, 2});
  builder.add_option(std::vector<Item>{0, 1, 2});
  BOOST_CHECK(solutions_of(Solver(builder.build())) == std::vector<Solution>({{0, 1}}));
  BOOST_CHECK_THROW(builder.add_option({-1}), std::invalid_argument);
}

BOOST_AUTO_TEST_CASE(counts_have_any_size) {
  BOOST_TEST(Solver(problems::tilings(14, 14, {"##"})).count().to_string() == "112202208776036178000000");
  const Count most = UINT64_MAX;
  BOOST_CHECK(most.to_uint64() == UINT64_MAX);
  BOOST_CHECK(!(Count(most) += 1).to_uint64());
  Count nines = *Count::parse("00" + std::string(54, '9'));
  BOOST_TEST(nines > most);
  BOOST_TEST((nines += 1).to_string() == '1' + std::string(54, '0'));
  BOOST_TEST((nines += nines) == *Count::parse('2' + std::string(54, '0')));
  BOOST_TEST(*Count::parse("0") == 0);
  BOOST_CHECK(!Count::parse("") && !Count::parse("-1"));
}

BOOST_AUTO_TEST_CASE(without_a_memo_every_solution_is_visited) {
  Solver solver(problems::tilings(6, 6, {"##"}), {.memo_bytes = 0});
  BOOST_TEST(solver.count() == 6728);
  BOOST_TEST(solver.statistics().guesses == 6727U);
  BOOST_TEST(solver.statistics().memo_hits == 0U);
}

BOOST_AUTO_TEST_CASE(depth_is_not_limited_by_the_call_stack) {
  constexpr Item items = 50'000;
  ProblemBuilder builder(items);
  for (Item item = 0; item < items; ++item) {
    builder.add_option({item});
    if (item % 100 == 0) builder.add_option({item});
  }
  for (const Search search : every_search) {
    BOOST_TEST(Solver(builder.build(), {search}).first().value().size() == items);
  }
}

BOOST_AUTO_TEST_CASE(an_interrupted_solver_can_be_used_again) {
  const Problem problem = pigeons(40);
  const Subproblem quick{.forced = {0, 40}};
  std::stop_source stop;
  stop.request_stop();
  for (const Search search : every_search) {
    Solver timed(problem, {.search = search, .timeout = std::chrono::milliseconds(5)});
    BOOST_CHECK_THROW((void)timed.first(), Interrupted);
    BOOST_CHECK_THROW((void)Solver(problem, {.search = search, .stop = stop.get_token()}).count(),
                      Interrupted);
    Solver limited(problem, {.search = search, .max_guesses = 1000});
    BOOST_CHECK_THROW((void)limited.count(), Interrupted);
    BOOST_TEST(limited.count(quick) == 0);
  }
}

BOOST_AUTO_TEST_CASE(misuse_is_refused) {
  ProblemBuilder builder(2);
  builder.add_secondary("x");
  BOOST_CHECK_THROW(builder.add_option({0, 3}), std::invalid_argument);
  BOOST_CHECK_THROW(builder.add_option({1, 1}), std::invalid_argument);
  BOOST_CHECK_THROW(builder.add_option({Use(0, 5)}), std::invalid_argument);
  BOOST_CHECK_THROW(builder.add_primary("x"), std::invalid_argument);
  BOOST_CHECK_THROW(builder.add_primary("y", {2, 1}), std::invalid_argument);
  BOOST_CHECK_THROW((void)builder.item("y"), std::invalid_argument);
  BOOST_CHECK_THROW(ProblemBuilder(-1), std::invalid_argument);
  const Problem problem = builder.build();
  BOOST_TEST((problem.item_count() == 3 && problem.option_count() == 0));
  BOOST_CHECK_THROW((void)problem.uses(0), std::out_of_range);
  BOOST_CHECK_THROW((void)Solver(problem).first({.forced = {0}}), std::invalid_argument);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace dlx::test
