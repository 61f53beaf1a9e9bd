// Independent components, and problems whose only difficulty is their size.
#include <boost/test/unit_test.hpp>

#include "cover_problems.hpp"
#include "cover_samples.hpp"

namespace dlx::test {
namespace {

Problem separate_choices(Item items, Option options_each) {
  ProblemBuilder builder(items);
  for (Option option = 0; option < items * options_each; ++option) {
    builder.add_option({option / options_each});
  }
  return builder.build();
}

}  // namespace

BOOST_AUTO_TEST_SUITE(components)

BOOST_AUTO_TEST_CASE(multiplication_agrees_with_addition) {
  std::mt19937 random(1);
  for (const std::size_t digits : {1, 9, 18, 19, 170, 400}) {
    const Count nines = *Count::parse(std::string(digits, '9'));
    std::string text(1 + random() % 400, '9');
    for (std::size_t i = 0; digits != 400 && i < text.size(); ++i) {
      text[i] = static_cast<char>('0' + random() % 10);
    }
    const Count other = *Count::parse(text);
    Count product = nines;
    BOOST_TEST(((product *= other) += other) == *Count::parse(text + std::string(digits, '0')));
    BOOST_TEST((product *= 0) == 0);
  }
  Count square = UINT64_MAX;
  BOOST_TEST((square *= square).to_string() == "340282366920938463426481119284349108225");
}

BOOST_AUTO_TEST_CASE(counts_of_independent_parts_multiply) {
  int products = 0;
  for (unsigned seed = 0; products < 150; ++seed) {
    std::mt19937 random(seed);
    std::vector<Problem> parts;
    Count expected = 1;
    for (unsigned left = 2 + seed % 3; left > 0; --left) {
      parts.push_back(random_problem(random, 2 + random() % 4, 4 + random() % 16));
      expected *= Solver(parts.back(), {Search::links}).count_up_to(UINT64_MAX);
    }
    products += expected > 1 ? 1 : 0;
    const Problem problem = side_by_side(parts);
    const std::vector<Search> searches = searches_for(problem);
    Solver solver(problem, {searches[seed % searches.size()]});
    BOOST_REQUIRE_EQUAL(solver.count(), expected);
    const std::vector<Problem> factors = solver.factor(3);
    BOOST_REQUIRE_LE(factors.size(), 3U);
    Count product = 1;
    for (const Problem& factor : factors) product *= Solver(factor).count();
    BOOST_REQUIRE_EQUAL(product, expected);
  }
}

BOOST_AUTO_TEST_CASE(work_adds_up_and_limits_cover_all_parts) {
  Solver solver(side_by_side(std::vector(20, problems::queens(8))), {.max_guesses = 20'000});
  BOOST_TEST(solver.count().to_string() == "1886933291627965536395870951737944702976");
  BOOST_TEST(solver.factor(100).size() == 20U);
  solver.set_limits({.max_guesses = 2000});
  BOOST_CHECK_THROW((void)solver.count(), Interrupted);
  BOOST_TEST(solver.statistics().guesses == 2000U);
}

BOOST_AUTO_TEST_CASE(a_part_without_a_solution_spares_the_others_count) {
  const Problem problem = side_by_side({problems::queens(22), problems::queens(22), pigeons(5)});
  BOOST_TEST(Solver(problem, {.max_guesses = 100'000}).count() == 0);
}

// A quadratic search would need minutes for each of these.
BOOST_AUTO_TEST_CASE(large_easy_problems_are_quick) {
  constexpr Item size = 200'000;
  ProblemBuilder builder(size, 1);
  for (Option option = 0; option < 2 * size; ++option) builder.add_option({option / 2, {size, option % 2}});
  Solver shared_colour(builder.build());
  BOOST_TEST(shared_colour.first().value().size() == size);
  BOOST_TEST(shared_colour.count() == 2);

  Solver one_item(separate_choices(1, size));
  Option next = 0;
  BOOST_TEST(one_item.for_each([&](SolutionView solution) { return solution[0] == next++; }) == size);
  BOOST_TEST(one_item.count() == size);

  Solver independent(separate_choices(size / 10, 10));
  BOOST_TEST(independent.first().value().size() == size / 10);
  BOOST_TEST((independent.count().to_string() == '1' + std::string(size / 10, '0')));
  BOOST_TEST(independent.statistics().guesses == 0U);
}

BOOST_AUTO_TEST_CASE(much_used_colours_and_wide_last_levels_agree_with_links) {
  for (unsigned seed = 0; seed < 2; ++seed) {
    std::mt19937 random(seed);
    ProblemBuilder builder(3, 2);
    for (Option option = 0; option < 1250; ++option) {
      const Item item = option < 6 ? option % 2 : 2;
      const Use crowded{3, option % 50 == 49 ? no_colour : static_cast<Colour>(random() % 8 / 7)};
      const Use other{4, random() % 30 / 29};
      option % 200 == 99 ? builder.add_option({0, 2, crowded}) : builder.add_option({item, crowded, other});
    }
    const Problem problem = builder.build();
    const std::vector<Solution> expected = sorted(solutions_of(Solver(problem, {Search::links})));
    for (const Search search : {Search::automatic, Search::sparse}) {
      Solver solver(problem, {search});
      BOOST_CHECK(sorted(solutions_of(solver)) == expected);
      BOOST_TEST(solver.count() == expected.size());
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace dlx::test
