#include <boost/test/unit_test.hpp>
#include <dlx/sudoku/rules.hpp>

#include "samples.hpp"

using namespace dlx::sudoku;

BOOST_AUTO_TEST_SUITE(rules)

BOOST_AUTO_TEST_CASE(boxes_are_squarest_and_wide) {
  BOOST_CHECK((Rules(6).box() == BoxShape{2, 3}));
  BOOST_CHECK((Rules(12).box() == BoxShape{3, 4}));
  BOOST_CHECK((Rules(24).box() == BoxShape{4, 6}));
  BOOST_CHECK((Rules(6).houses()[13] == std::vector<Cell>{3, 4, 5, 9, 10, 11}));
}

BOOST_AUTO_TEST_CASE(impossible_grids_are_refused) {
  for (const int size : {-4, 0, 3, 7, 23, 26}) BOOST_CHECK_THROW(Rules{size}, std::invalid_argument);
  BOOST_CHECK_THROW(Rules(BoxShape{1, 9}), std::invalid_argument);
  BOOST_CHECK_THROW(Rules(BoxShape{65536, 65536}), std::invalid_argument);
  BOOST_CHECK_THROW(Rules::jigsaw("aaaabbbbccccddd"), std::invalid_argument);
  BOOST_CHECK_THROW(Rules::jigsaw("aaaabbbbcccccddd"), std::invalid_argument);
}

BOOST_AUTO_TEST_CASE(variants_add_houses) {
  const Rules windoku(9, Variant::windoku);
  BOOST_REQUIRE_EQUAL(windoku.houses().size(), 31U);
  BOOST_CHECK((windoku.houses().back() == std::vector<Cell>{50, 51, 52, 59, 60, 61, 68, 69, 70}));
  BOOST_CHECK((Rules(4, Variant::diagonal).houses().back() == std::vector<Cell>{3, 6, 9, 12}));
  BOOST_CHECK(Rules().classic());
  BOOST_CHECK(!windoku.classic());
}

BOOST_AUTO_TEST_CASE(the_first_clash_is_named) {
  Grid grid = samples::grid_of(samples::puzzle);
  BOOST_CHECK(!Rules().find_clash(grid));
  grid[79] = 9;
  grid[0] = 1;
  const Clash clash = Rules().find_clash(grid).value();
  BOOST_CHECK_EQUAL(clash.first, 0);
  BOOST_CHECK_EQUAL(clash.second, 4);
}

BOOST_AUTO_TEST_SUITE_END()
