// Canonical forms against a search of every arrangement, and random images.
#include <array>
#include <boost/test/unit_test.hpp>
#include <dlx/sudoku/generator.hpp>
#include <dlx/sudoku/symmetry.hpp>
#include <set>

#include "samples.hpp"

using namespace samples;

namespace {

using LineOrder = std::array<int, 9>;

std::vector<LineOrder> all_line_orders() {
  std::vector<LineOrder> orders;
  LineOrder order{0, 1, 2, 3, 4, 5, 6, 7, 8};
  do {
    bool keeps_chutes = true;
    for (int line = 0; line < 9; ++line) keeps_chutes &= order[line] / 3 == order[line / 3 * 3] / 3;
    if (keeps_chutes) orders.push_back(order);
  } while (std::next_permutation(order.begin(), order.end()));
  return orders;
}

/// Relabels one arrangement in order of appearance, and puts it in `least` if it is less.
void keep_if_less(const Digit* grid, const LineOrder& rows, const LineOrder& columns, Digit* least) {
  std::array<Digit, 10> labels{};
  Digit used = 0;
  bool less = false;
  for (const int row : rows) {
    for (const int column : columns) {
      const Digit digit = grid[9 * row + column];
      if (digit != blank && labels[digit] == blank) labels[digit] = ++used;
      if (!less && labels[digit] > *least) return;
      less = less || labels[digit] < *least;
      *least++ = labels[digit];
    }
  }
}

std::string least_of_all_arrangements(const Grid& grid) {
  static const std::vector<LineOrder> orders = all_line_orders();
  BOOST_REQUIRE_EQUAL(2 * orders.size() * orders.size(), 3'359'232U);
  Grid transposed(81);
  for (int cell = 0; cell < 81; ++cell) transposed[cell] = grid[cell % 9 * 9 + cell / 9];
  Grid least(81, 9);
  for (const Grid& source : {grid, transposed}) {
    for (const LineOrder& rows : orders) {
      for (const LineOrder& columns : orders) keep_if_less(source.data(), rows, columns, least.data());
    }
  }
  return text_of(least);
}

std::string form_of(GridView grid) { return text_of(canonical_form(grid)); }

/// Few digits give repeats and ties; some lines are copies of their neighbours.
Grid random_scribble(std::mt19937& random) {
  const unsigned digits = 1 + random() % 9;
  const unsigned density = 1 + random() % 20;
  Grid grid(81);
  for (Digit& digit : grid) digit = random() % 20 < density ? 1 + random() % digits : blank;
  for (unsigned copies = random() % 4; copies > 0; --copies) {
    const std::size_t from = random() % 9;
    const std::size_t to = from / 3 * 3 + random() % 3;
    const bool rows = random() % 2 == 0;
    for (std::size_t along = 0; along < 9; ++along) {
      grid[rows ? 9 * to + along : 9 * along + to] = grid[rows ? 9 * from + along : 9 * along + from];
    }
  }
  return grid;
}

/// Minimal puzzles, parts of solutions from sparse to full, and scribbles, in turn.
std::vector<Grid> mixed_grids(std::size_t count, std::mt19937& random) {
  Puzzles puzzles;
  Answers answers;
  Generator(Rules(), {.seed = random()}).generate(0, count / 3, puzzles, answers);
  std::vector<Grid> grids;
  for (std::size_t index = 0; index < count / 3; ++index) {
    grids.emplace_back(puzzles.givens[index].begin(), puzzles.givens[index].end());
    const unsigned density = 1 + random() % 20;
    Grid& part = grids.emplace_back();
    for (const Digit digit : answers.solutions[index]) {
      part.push_back(random() % 20 < density ? digit : blank);
    }
    grids.push_back(random_scribble(random));
  }
  return grids;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(symmetry)

BOOST_AUTO_TEST_CASE(stored_forms_never_change) {
  BOOST_TEST(form_of(grid_of(puzzle)) ==
             ".................1..2.34.5......62.7..6.1....35.8..4..1...2.3.66.3......72.6...4.");
  BOOST_TEST(form_of(grid_of(solution)) ==
             "123456789456789132789132546234875961571964823698213475315647298842391657967528314");
  BOOST_TEST(form_of(grid_of("77" + std::string(79, '.'))) == std::string(79, '.') + "11");
  BOOST_TEST(form_of(Grid(81, blank)) == std::string(81, '.'));
  BOOST_TEST(form_of(Grid(81, 5)) == std::string(81, '1'));
}

BOOST_AUTO_TEST_CASE(the_form_is_the_least_of_all_arrangements) {
  std::mt19937 random(1);
  std::vector<Grid> grids = mixed_grids(18, random);
  grids.push_back(grid_of(puzzle));
  grids.push_back(grid_of(solution));
  for (const Grid& grid : grids) BOOST_TEST(form_of(grid) == least_of_all_arrangements(grid), text_of(grid));
}

BOOST_AUTO_TEST_CASE(images_have_the_form_of_their_source) {
  std::mt19937 random(2);
  for (const Grid& grid : mixed_grids(3000, random)) {
    const Grid form = canonical_form(grid);
    const Grid image = samples::random_image(grid, random);
    BOOST_REQUIRE_MESSAGE(canonical_form(image) == form && form <= image, text_of(grid));
    BOOST_REQUIRE_MESSAGE(canonical_form(dlx::sudoku::random_image(grid, random())) == form, text_of(grid));
  }
}

BOOST_AUTO_TEST_CASE(the_image_of_a_solution_solves_the_image_of_its_puzzle) {
  std::set<Grid> images;
  for (std::uint64_t number = 0; number < 200; ++number) {
    const Grid image = dlx::sudoku::random_image(grid_of(puzzle), number % 2, number / 2);
    BOOST_TEST(solves_classic(dlx::sudoku::random_image(grid_of(solution), number % 2, number / 2), image));
    images.insert(image);
  }
  BOOST_TEST(images.size() == 200U);
}

BOOST_AUTO_TEST_CASE(images_reach_every_cell_digit_and_direction) {
  const Grid pair = grid_of("12" + std::string(79, '.'));
  std::set<Grid> images;
  for (std::uint64_t number = 0; number < 300'000; ++number) {
    images.insert(dlx::sudoku::random_image(pair, 0, number));
  }
  // Two cells of one line in one box, and two digits.
  BOOST_TEST(images.size() == 81U * 4 / 2 * 9 * 8);
}

BOOST_AUTO_TEST_CASE(other_grids_are_refused) {
  BOOST_CHECK_THROW(form_of(Grid(16, 1)), std::invalid_argument);
  BOOST_CHECK_THROW(form_of(Grid(81, 10)), std::invalid_argument);
  BOOST_CHECK_THROW(text_of(dlx::sudoku::random_image(Grid(), 0)), std::invalid_argument);
}

BOOST_AUTO_TEST_SUITE_END()
