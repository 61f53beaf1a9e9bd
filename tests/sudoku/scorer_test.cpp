// Scores of answers, and finding an answer in free text.
#include <boost/test/unit_test.hpp>
#include <dlx/sudoku/scorer.hpp>
#include <dlx/sudoku/text.hpp>

#include "samples.hpp"

using namespace samples;
using dlx::test::with;

namespace {

/// "RIGHT_CELLS RIGHT_BLANKS/BLANKS", for a puzzle that `solution` solves.
std::string score_of(const std::string& givens, bool unique, const std::string& answer) {
  Score score;
  Scorer().score({{grid_of(givens), {}}, grid_of(solution), unique}, grid_of(answer), score);
  BOOST_TEST(score.right() == solves_classic(grid_of(answer), grid_of(givens)));
  return std::to_string(score.right_cells) + ' ' + std::to_string(score.right_blanks) + '/' +
         std::to_string(score.blanks);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(scorer)

BOOST_AUTO_TEST_CASE(cells_and_blanks_are_counted_apart) {
  BOOST_TEST(score_of(puzzle, true, solution) == "81 57/57");
  BOOST_TEST(score_of(puzzle, true, with(solution, 0, '9')) == "80 56/57");
  BOOST_TEST(score_of(puzzle, true, with(solution, 4, '9')) == "80 57/57");
  BOOST_TEST(score_of(puzzle, true, puzzle) == "24 0/57");
  BOOST_TEST(score_of(puzzle, true, empty_grid) == "0 0/57");
}

BOOST_AUTO_TEST_CASE(any_of_several_solutions_is_right) {
  using dlx::test::other_solution;
  using dlx::test::two_solutions;
  BOOST_TEST(score_of(two_solutions, false, other_solution) == "81 4/4");
  BOOST_TEST(score_of(two_solutions, false, with(other_solution, 1, '5')) == "80 3/4");
}

BOOST_AUTO_TEST_CASE(grids_that_do_not_fit_are_refused) {
  BOOST_CHECK_THROW(score_of(puzzle, true, "1234"), std::invalid_argument);
  BOOST_CHECK_THROW(score_of(puzzle, true, with(solution, 0, ':')), std::invalid_argument);
  BOOST_CHECK_THROW(score_of("1234", true, solution), std::invalid_argument);
  BOOST_CHECK_THROW(find_answer(solution, grid_of("1234")), std::invalid_argument);
}

BOOST_AUTO_TEST_CASE(the_answer_is_the_last_grid_that_is_not_the_puzzle) {
  const std::string reply = "Not \"\"" + dlx::test::mistyped_grid + "\"\" but\n```\n" +
                            to_drawing(grid_of(solution)) + "```\nfor " + puzzle;
  BOOST_TEST(text_of(find_answer(reply, grid_of(puzzle)).value_or(Grid())) == solution);
  BOOST_TEST(!find_answer("You gave me " + puzzle, grid_of(puzzle)));
  BOOST_TEST(!find_answer("", grid_of(puzzle)));
  const Grid small = grid_of("..23..411..4...2");
  BOOST_TEST(text_of(find_answer("So 4123 2341 1234 3412.", small, Rules(4)).value_or(Grid())) ==
             "4123234112343412");
}

BOOST_AUTO_TEST_SUITE_END()
