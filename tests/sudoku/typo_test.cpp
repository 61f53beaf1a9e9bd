#include <boost/test/unit_test.hpp>
#include <dlx/sudoku/typo.hpp>

#include "samples.hpp"

using namespace dlx::sudoku;

BOOST_AUTO_TEST_SUITE(typo)

BOOST_AUTO_TEST_CASE(every_single_typo_of_a_full_grid_is_found) {
  for (const Rules& rules : {Rules(), Rules(6), Rules(9, Variant::diagonal)}) {
    Puzzles grids{Grids(rules.cells())};
    grids.givens.push_back(Grid(rules.cells()));
    Answers answers;
    Solver(rules).solve(grids, answers, 1);
    const GridView correct = answers.solutions[0];

    grids.givens.clear();
    std::vector<Change> mends;
    for (Cell cell = 0; cell != rules.cells(); ++cell) {
      for (Digit digit = 1; digit != rules.size() + 1; ++digit) {
        grids.givens.push_back(correct);
        grids.givens[mends.size()][cell] = digit;
        mends.push_back({cell, digit, correct[cell]});
      }
    }
    std::vector<Diagnosis> diagnoses;
    TypoFinder(rules).diagnose(grids, diagnoses);
    for (std::size_t index = 0; index < mends.size(); ++index) {
      const bool mistyped = mends[index].from != mends[index].to;
      BOOST_REQUIRE_EQUAL(to_string(diagnoses[index].finding), mistyped ? "typo" : "ok");
      BOOST_REQUIRE(diagnoses[index].changes == std::vector(mistyped ? 1 : 0, mends[index]));
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()
