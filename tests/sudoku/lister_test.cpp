#include <boost/test/unit_test.hpp>
#include <dlx/sudoku/exact_cover.hpp>
#include <dlx/sudoku/lister.hpp>
#include <set>

#include "samples.hpp"

using namespace dlx::sudoku;

BOOST_AUTO_TEST_SUITE(listing)

BOOST_AUTO_TEST_CASE(each_puzzle_of_a_batch_has_its_own_exclusions) {
  const std::string_view empty = "................";
  Puzzles puzzles = samples::batch_of({empty, empty, empty});
  puzzles.exclusions = {{1, 0, 1}, {2, 5, 1}, {2, 5, 2}};
  const Rules rules(4);
  Lister lister(rules);
  for (std::size_t index = 0; index < 3; ++index) {
    const std::size_t expected = 288 - 72 * index;
    std::set<std::string> listed;
    lister.for_each(puzzles, index,
                    [&](GridView grid) { return listed.insert(samples::text_of(grid)).second; });
    BOOST_TEST(listed.size() == expected);
    BOOST_TEST(dlx::Solver(to_exact_cover(puzzles, index, rules)).count_up_to(1000) == expected);
  }
  BOOST_CHECK_THROW(to_exact_cover(puzzles, 3, rules), std::invalid_argument);
  BOOST_CHECK_THROW(to_exact_cover(puzzles, 0, Rules(9)), std::invalid_argument);
}

BOOST_AUTO_TEST_SUITE_END()
