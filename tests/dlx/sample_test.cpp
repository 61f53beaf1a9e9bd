// Samples are solutions, and every solution is as likely as any other.
#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <cmath>

#include "cover_problems.hpp"
#include "cover_samples.hpp"

namespace dlx::test {

BOOST_AUTO_TEST_SUITE(sample)

BOOST_AUTO_TEST_CASE(many_draws_at_once_are_uniform) {
  for (unsigned seed = 0; seed < 40; ++seed) {
    std::mt19937 random(seed);
    const Problem problem = random_problem(random, 4, 10);
    const Subproblem part = random_subproblem(random, problem);
    const std::vector<Solution> all = brute_force(problem, part);
    const std::vector<Solution> samples = Solver(problem).sample(50 * all.size() + 1, seed, part);
    BOOST_TEST((all.empty() ? samples.empty() : is_uniform(samples, all)), seed);
  }
}

BOOST_AUTO_TEST_CASE(single_draws_from_a_lopsided_tree_are_uniform) {
  Solver solver(problems::set_partitions(6));
  std::vector<Solution> samples;
  for (unsigned seed = 0; seed < 1500; ++seed) samples.push_back(solver.sample(1, seed).at(0));
  BOOST_TEST(is_uniform(samples, sorted(solutions_of(solver))));
}

// A strip of two rows has a Fibonacci number of tilings, here 5.7e20. Of those, 1 / phi start with a domino
// across the strip, and a fair coin at each branch would give a half.
BOOST_AUTO_TEST_CASE(more_solutions_than_64_bits_can_number) {
  constexpr Item length = 100;
  ProblemBuilder builder(2 * length);
  for (Item column = 0; column < length; ++column) builder.add_option({2 * column, 2 * column + 1});
  for (Item cell = 0; cell + 2 < 2 * length; ++cell) builder.add_option({cell, cell + 2});
  Solver solver(builder.build());
  BOOST_REQUIRE(!solver.count().to_uint64());
  constexpr int draws = 500;
  const std::vector<Solution> samples = solver.sample(draws, 1);
  for (const Option end : {Option{0}, length - 1}) {
    const auto has_it = [&](const Solution& tiling) { return std::ranges::binary_search(tiling, end); };
    BOOST_TEST(std::abs(static_cast<double>(std::ranges::count_if(samples, has_it)) / draws - 0.618) < 0.07);
  }
  BOOST_TEST((samples.back().size() == length && solver.count({samples.back()}) == 1));
}

BOOST_AUTO_TEST_CASE(the_seed_alone_decides) {
  const Problem problem = problems::queens(9);
  const std::vector<Solution> samples = Solver(problem).sample(3, 7);
  for (const Search search : every_search) BOOST_CHECK(Solver(problem, {search}).sample(3, 7) == samples);
  BOOST_CHECK(Solver(problem).sample(3, 8) != samples);
  BOOST_CHECK_THROW((void)Solver(problem, {.max_guesses = 100}).sample(1, 7), Interrupted);
}

BOOST_AUTO_TEST_CASE(drawing_keeps_to_the_limits_where_searching_takes_no_time) {
  Solver solver(problems::queens(4), {.timeout = std::chrono::milliseconds(20)});
  BOOST_CHECK_THROW((void)solver.sample(20'000'000, 0), Interrupted);
}

BOOST_AUTO_TEST_CASE(draws_that_would_fill_the_memory_are_refused) {
  BOOST_CHECK_THROW((void)Solver(problems::queens(4)).sample(SIZE_MAX, 0), std::length_error);
  constexpr Item length = 6000;
  ProblemBuilder builder(length);
  for (Item item = 0; item < length; ++item) builder.add_option({item});
  Solver solver(builder.build());
  BOOST_CHECK_THROW((void)solver.sample(100'000, 0), std::length_error);
  BOOST_TEST(solver.sample(2, 0).at(1).size() == length);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace dlx::test
