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

BOOST_AUTO_TEST_CASE(variants_combine) {
  const Rules both(9, Variant::windoku | Variant::diagonal);
  BOOST_CHECK_EQUAL(both.houses().size(), 33U);
  BOOST_CHECK(both.has(Variant::diagonal) && both.has(Variant::windoku) && both.houses_suffice());
  BOOST_CHECK(!Rules(9, Variant::diagonal).has(Variant::windoku | Variant::diagonal));
  BOOST_CHECK_THROW(Rules(9, static_cast<Variant>(1 << 20)), std::invalid_argument);

  // The centre of this grid is in a window and on both diagonals.
  const Rules crowded(15, Variant::windoku | Variant::diagonal);
  BOOST_REQUIRE_EQUAL(crowded.houses_of(112).size(), 6U);
  Grid grid(crowded.cells());
  grid[80] = grid[112] = 1;
  BOOST_CHECK(Solver(crowded, {.engine = Engine::backtrack}).solve(grid).status == Status::invalid);
}

BOOST_AUTO_TEST_CASE(equal_rules_ask_the_same) {
  BOOST_CHECK((Rules() == Rules(BoxShape{3, 3})));
  BOOST_CHECK(Rules::jigsaw("aaaabbbbccccdddd") == Rules::jigsaw("4444333322221111"));
  BOOST_CHECK(Rules::jigsaw("aaaabbbbccccdddd") != Rules::jigsaw("aaababbbccccdddd"));
  BOOST_CHECK((Rules(6) != Rules(BoxShape{3, 2})));
  BOOST_CHECK(Rules(9, Variant::diagonal) != Rules(9, Variant::windoku));
}

BOOST_AUTO_TEST_CASE(temporaries_leave_nothing_dangling) {
  static_assert(!std::is_reference_v<decltype(Rules().houses())>);
  static_assert(!std::is_reference_v<decltype(Solver().rules())>);
  std::size_t cells = 0;
  for (const auto& house : Rules().houses()) cells += house.size();
  for (const auto& house : Solver().rules().houses()) cells += house.size();
  BOOST_CHECK_EQUAL(cells, 2U * 27 * 9);
  std::vector<int> houses;
  for (const int house : Rules().houses_of(80)) houses.push_back(house);
  BOOST_CHECK((houses == std::vector{8, 17, 26}));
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
