// Canonical forms against a search of every arrangement, and random equivalent grids.
#include <array>
#include <boost/test/unit_test.hpp>
#include <dlx/sudoku/generator.hpp>
#include <dlx/sudoku/lister.hpp>
#include <dlx/sudoku/symmetry.hpp>
#include <set>

#include "samples.hpp"

using namespace samples;

namespace {

using LineOrder = std::vector<int>;

std::vector<LineOrder> all_line_orders(int size, int width) {
  std::vector<LineOrder> orders;
  LineOrder order(size);
  std::iota(order.begin(), order.end(), 0);
  do {
    bool keeps_chutes = true;
    for (int line = 0; line < size; ++line) {
      keeps_chutes &= order[line] / width == order[line / width * width] / width;
    }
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
      const Digit digit = grid[rows.size() * row + column];
      if (digit != blank && labels[digit] == blank) labels[digit] = ++used;
      if (!less && labels[digit] > *least) return;
      less = less || labels[digit] < *least;
      *least++ = labels[digit];
    }
  }
}

class Arrangements {
 public:
  explicit Arrangements(BoxShape box)
      : size_(box.rows * box.columns),
        transposes_(box.rows == box.columns),
        rows_(all_line_orders(size_, box.rows)),
        columns_(all_line_orders(size_, box.columns)) {}

  [[nodiscard]] std::size_t count() const { return (transposes_ ? 2 : 1) * rows_.size() * columns_.size(); }

  [[nodiscard]] std::string least_of(const Grid& grid) const {
    std::vector<Grid> sources(transposes_ ? 2 : 1, grid);
    for (int cell = 0; transposes_ && cell < size_ * size_; ++cell) {
      sources[1][cell] = grid[cell % size_ * size_ + cell / size_];
    }
    Grid least(grid.size(), 9);
    for (const Grid& source : sources) {
      for (const LineOrder& rows : rows_) {
        for (const LineOrder& columns : columns_) keep_if_less(source.data(), rows, columns, least.data());
      }
    }
    return text_of(least);
  }

 private:
  int size_;
  bool transposes_;
  std::vector<LineOrder> rows_;
  std::vector<LineOrder> columns_;
};

std::string canonical_text(GridView grid) { return text_of(canonical_form(grid)); }

/// Few digits give repeats and ties; some lines are copies of their neighbours.
Grid random_digits(std::size_t size, std::mt19937& random) {
  const unsigned digits = 1 + random() % size;
  const unsigned density = 1 + random() % 20;
  Grid grid(size * size);
  for (Digit& digit : grid) digit = random() % 20 < density ? 1 + random() % digits : blank;
  for (unsigned copies = random() % 4; copies > 0; --copies) {
    const std::size_t from = random() % size;
    const std::size_t to = std::min(from / 3 * 3 + random() % 3, size - 1);
    const bool rows = random() % 2 == 0;
    for (std::size_t along = 0; along < size; ++along) {
      grid[rows ? size * to + along : size * along + to] =
          grid[rows ? size * from + along : size * along + from];
    }
  }
  return grid;
}

/// Minimal puzzles, parts of solutions, random digits, solutions, and Latin squares without boxes, in turn.
std::vector<Grid> mixed_grids(std::size_t count, std::mt19937& random, BoxShape box = {3, 3}) {
  const Rules rules(box);
  Puzzles puzzles;
  Answers answers;
  Generator(rules, {.seed = random()}).generate(0, count / 5, puzzles, answers);
  std::vector<Grid> grids;
  for (std::size_t index = 0; index < count / 5; ++index) {
    const GridView full = answers.solutions[index];
    grids.emplace_back(puzzles.givens[index].begin(), puzzles.givens[index].end());
    const unsigned density = 1 + random() % 20;
    Grid& part = grids.emplace_back();
    for (const Digit digit : full) part.push_back(random() % 20 < density ? digit : blank);
    grids.push_back(random_digits(rules.size(), random));
    grids.emplace_back(full.begin(), full.end());
    Grid& square = grids.emplace_back();
    for (const int row : shuffled_numbers(rules.size(), random)) {
      std::ranges::copy(full.subspan(row * rules.size(), rules.size()), std::back_inserter(square));
    }
  }
  return grids;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(symmetry)

BOOST_AUTO_TEST_CASE(stored_canonical_forms_never_change) {
  BOOST_TEST(canonical_text(grid_of(puzzle)) ==
             ".................1..2.34.5......62.7..6.1....35.8..4..1...2.3.66.3......72.6...4.");
  BOOST_TEST(canonical_text(grid_of(solution)) ==
             "123456789456789132789132546234875961571964823698213475315647298842391657967528314");
  BOOST_TEST(canonical_text(grid_of("77" + std::string(79, '.'))) == std::string(79, '.') + "11");
  BOOST_TEST(canonical_text(Grid(81, blank)) == std::string(81, '.'));
  BOOST_TEST(canonical_text(Grid(81, 5)) == std::string(81, '1'));
}

BOOST_AUTO_TEST_CASE(the_canonical_form_is_the_least_of_all_arrangements) {
  std::mt19937 random(1);
  std::vector<Grid> grids = mixed_grids(20, random);
  grids.push_back(grid_of(puzzle));
  grids.push_back(grid_of(solution));
  // This one has the most symmetries of any correct grid, and so the most ties.
  grids.push_back(
      grid_of("123456789456789123789123456231564897564897231897231564312645978645978312978312645"));
  const Arrangements all({3, 3});
  BOOST_TEST(all.count() == 3'359'232U);
  for (const Grid& grid : grids) BOOST_TEST(canonical_text(grid) == all.least_of(grid), text_of(grid));
}

BOOST_AUTO_TEST_CASE(small_canonical_forms_are_the_least_of_all_arrangements) {
  std::mt19937 random(3);
  for (const BoxShape box : {BoxShape{2, 2}, BoxShape{2, 3}, BoxShape{3, 2}}) {
    const Arrangements all(box);
    BOOST_TEST(all.count() == (box.rows == box.columns ? 128U : 3456U));
    for (const Grid& grid : mixed_grids(500, random, box)) {
      const std::string least = all.least_of(grid);
      BOOST_TEST_INFO(text_of(grid));
      BOOST_REQUIRE_EQUAL(text_of(canonical_form(grid, box)), least);
      BOOST_REQUIRE_EQUAL(text_of(canonical_form(dlx::sudoku::random_image(grid, random(), 0, box), box)),
                          least);
    }
  }
}

// The counts are Russell and Jarvis's.
BOOST_AUTO_TEST_CASE(small_full_grids_have_the_known_number_of_canonical_forms) {
  for (const auto& [box, known] : {std::pair{BoxShape{2, 2}, 2U}, std::pair{BoxShape{2, 3}, 49U}}) {
    // Every grid has an equivalent that begins like this.
    const std::string start = box.columns == 2 ? "1234" : "1234564.....2";
    Puzzles puzzles = batch_of({(start + std::string(36, '.')).substr(0, Rules(box).cells())});
    std::set<Grid> forms;
    Lister(Rules(box)).for_each(puzzles, 0, [&, shape = box](GridView grid) {
      forms.insert(canonical_form(grid, shape));
      return true;
    });
    BOOST_TEST(forms.size() == known);
  }
}

BOOST_AUTO_TEST_CASE(equivalent_grids_have_the_same_canonical_form) {
  std::mt19937 random(2);
  for (const Grid& grid : mixed_grids(3000, random)) {
    const Grid form = canonical_form(grid);
    const Grid equivalent = samples::random_equivalent(grid, random);
    BOOST_REQUIRE_MESSAGE(canonical_form(equivalent) == form && form <= equivalent, text_of(grid));
    BOOST_REQUIRE_MESSAGE(canonical_form(dlx::sudoku::random_image(grid, random())) == form, text_of(grid));
  }
}

BOOST_AUTO_TEST_CASE(one_transformation_keeps_a_puzzle_and_its_solution_together) {
  std::set<Grid> equivalents;
  for (std::uint64_t number = 0; number < 200; ++number) {
    const Grid equivalent = dlx::sudoku::random_image(grid_of(puzzle), number % 2, number / 2);
    BOOST_TEST(
        solves_classic(dlx::sudoku::random_image(grid_of(solution), number % 2, number / 2), equivalent));
    equivalents.insert(equivalent);
  }
  BOOST_TEST(equivalents.size() == 200U);
}

BOOST_AUTO_TEST_CASE(transformations_reach_every_cell_digit_and_direction) {
  const Grid pair = grid_of("12" + std::string(79, '.'));
  std::set<Grid> equivalents;
  for (std::uint64_t number = 0; number < 300'000; ++number) {
    equivalents.insert(dlx::sudoku::random_image(pair, 0, number));
  }
  // Two cells of one line in one box, and two digits.
  BOOST_TEST(equivalents.size() == 81U * 4 / 2 * 9 * 8);
}

BOOST_AUTO_TEST_CASE(other_grids_are_refused) {
  BOOST_CHECK_THROW(canonical_text(Grid(16, 1)), std::invalid_argument);
  BOOST_CHECK_THROW(text_of(canonical_form(Grid(64, 1), {2, 4})), std::invalid_argument);
  BOOST_CHECK_THROW(text_of(canonical_form(Grid(36, 7), {2, 3})), std::invalid_argument);
  BOOST_CHECK_THROW(canonical_text(Grid(81, 10)), std::invalid_argument);
  BOOST_CHECK_THROW(text_of(dlx::sudoku::random_image(Grid(), 0)), std::invalid_argument);
}

BOOST_AUTO_TEST_SUITE_END()
