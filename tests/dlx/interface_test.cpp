// What the C++ interface refuses, what it keeps alive, and how its limits act.
#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <cmath>

#include "cover_problems.hpp"
#include "cover_samples.hpp"

namespace dlx::test {
namespace {

using Cause = Interrupted::Cause;

template <class Call>
std::optional<Interrupted> interruption_of(Call call) {
  try {
    static_cast<void>(call());
  } catch (const Interrupted& interrupted) {
    return interrupted;
  }
  return std::nullopt;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(interface)

BOOST_AUTO_TEST_CASE(a_number_that_cannot_be_an_item_colour_or_cost_is_refused) {
  ProblemBuilder builder(2, 1);
  const auto refuses = [&](const auto&... arguments) {
    BOOST_CHECK_THROW(builder.add_option(arguments...), std::invalid_argument);
  };
  refuses(std::vector{std::int64_t{1} << 32});
  refuses(std::vector{1.9});
  refuses(std::vector{std::nan("")});
  refuses(std::vector{false, true});
  refuses(std::vector{0}, -1);
  refuses(std::vector{0}, 2.7);
  refuses(std::vector<Use>{0}, 0x1p64);
  BOOST_CHECK_THROW(builder.add_option({0}, -1), std::invalid_argument);
  BOOST_CHECK_THROW(builder.add_option({0, {2, -1}}), std::invalid_argument);
  BOOST_CHECK_THROW(builder.add_option({0, {2, 0.5}}), std::invalid_argument);
  BOOST_CHECK_THROW(builder.add_option({0, {2, std::int64_t{1} << 32}}), std::invalid_argument);
  static_cast<void>(builder.colour("red"));
  BOOST_CHECK_THROW(builder.add_option({0, {2, 1U << 31}}), std::invalid_argument);
  std::vector<bool> row{false, true};
  BOOST_CHECK_THROW(std::vector<Use>(row.begin(), row.end()), std::invalid_argument);
  BOOST_TEST(builder.build().option_count() == 0U);
}

BOOST_AUTO_TEST_CASE(a_whole_number_of_any_type_is_taken) {
  enum Name { first, second, shared };
  ProblemBuilder builder(2, 1);
  const std::size_t red = builder.colour("red");
  builder.add_option({first, {shared, red}}, 3.0);
  builder.add_option({1.0F, {2, (1U << 31) - 1}}, UINT64_MAX);
  builder.add_option(std::vector<short>{1}, std::integral_constant<int, 7>());
  builder.add_option({0, {2, no_colour}}, {});
  const Problem problem = builder.build();
  BOOST_TEST((problem.cost(0) == 3 && problem.cost(1) == UINT64_MAX && problem.cost(2) == 7));
  BOOST_TEST((problem.uses(1)[0].item == 1 && problem.colour_name(problem.uses(0)[1].colour) == "red"));
  ProblemBuilder copy(2, 1);
  BOOST_CHECK_NO_THROW(copy.add_option(problem.uses(0)));
}

BOOST_AUTO_TEST_CASE(the_views_of_a_temporary_problem_keep_it_alive) {
  const std::string long_name(40, 'n');
  ProblemBuilder builder;
  builder.add_option({builder.add_primary(long_name), {builder.add_secondary(), builder.colour(long_name)}});
  const auto uses = builder.build().uses(0);
  const auto name = builder.build().name(0);
  const auto colour = builder.build().colour_name(uses[1].colour);
  const Problem in_their_place = parse("a b/b a").problem;
  BOOST_TEST((uses.size() == 2 && uses[0].item == 0 && uses[1].item == 1));
  BOOST_TEST((name == long_name && colour == long_name));
  const std::span<const Use> of_a_copy = Problem(in_their_place).uses(0);
  BOOST_TEST(of_a_copy.data() == in_their_place.uses(0).data());
}

BOOST_AUTO_TEST_CASE(each_call_can_have_its_own_limits_and_tells_which_it_met) {
  Solver solver(problems::queens(9));
  const auto cause_under = [&](const Limits& limits) {
    solver.set_limits(limits);
    const auto interruption = interruption_of([&] { return solver.count(); });
    return interruption ? std::optional(interruption->cause()) : std::nullopt;
  };
  std::stop_source stop;
  stop.request_stop();
  BOOST_CHECK(cause_under({.timeout = std::chrono::seconds(0)}) == Cause::timeout);
  BOOST_CHECK(cause_under({.stop = stop.get_token()}) == Cause::stop);
  BOOST_CHECK(cause_under({.max_guesses = 10}) == Cause::guesses);
  BOOST_CHECK(!cause_under({}));
  BOOST_TEST(Interrupted("in its own words").what() == "in its own words");
}

BOOST_AUTO_TEST_CASE(the_limit_on_guesses_is_exact_and_leaves_the_search_alone) {
  for (const Problem& problem : {problems::queens(8), problems::graceful_paths(9)}) {
    for (const Search search : searches_for(problem)) {
      Solver solver(problem, {search});
      const std::vector<Solution> all = solutions_of(solver);
      const std::uint64_t needed = solver.statistics().guesses;
      for (const std::uint64_t most : {std::uint64_t{0}, std::uint64_t{1}, needed / 2, needed - 1}) {
        solver.set_limits({.max_guesses = most});
        BOOST_CHECK_THROW(solutions_of(solver), Interrupted);
        BOOST_TEST(solver.statistics().guesses == most);
      }
      solver.set_limits({.max_guesses = needed});
      BOOST_CHECK(solutions_of(solver) == all);
    }
  }
}

BOOST_AUTO_TEST_CASE(an_interrupted_search_for_the_cheapest_keeps_what_it_found) {
  const Problem problem = problems::queens(8);
  const std::vector<Solution> all = sorted(solutions_of(Solver(problem)));
  Solver solver(problem, {.max_guesses = 100});
  const auto interruption = interruption_of([&] { return solver.cheapest(90); });
  const std::vector<PricedSolution> best = interruption.value().best();
  BOOST_TEST(!best.empty());
  for (const PricedSolution& found : best) BOOST_TEST(std::ranges::binary_search(all, found.options));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace dlx::test
