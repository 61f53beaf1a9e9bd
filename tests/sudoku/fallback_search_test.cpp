// The fallback search and its models, against plain backtracking on grids that are small enough for it.
#include "solve/fallback_search.hpp"

#include <boost/test/unit_test.hpp>

#include "core/implied_houses.hpp"
#include "samples.hpp"
#include "solve/template_model.hpp"

using namespace dlx::sudoku;
using namespace samples;

namespace {

/// The rows, with a few cells traded between neighbours. Many of these allow no grid.
Rules random_jigsaw(std::size_t size, std::mt19937& random) {
  std::string regions;
  for (std::size_t cell = 0; cell < size * size; ++cell) regions += static_cast<char>('a' + cell / size);
  for (auto trades = random() % 12; trades > 0; --trades) {
    const std::size_t row = random() % (size - 1);
    const std::size_t above = row * size + random() % size;
    std::swap(regions[above], regions[(row + 1) * size + random() % size]);
  }
  return Rules::jigsaw(regions, random() % 4 == 0 ? Variant::diagonal : Variant::none);
}

/// A few clues and perhaps an exclusion, so that some digits are interchangeable. Clues may clash.
Puzzles sparse_puzzle(const Rules& rules, std::mt19937& random) {
  Puzzles puzzles{Grids(rules.cells())};
  puzzles.givens.push_back(Grid(rules.cells()));
  const auto digits = 1 + random() % rules.size();
  for (auto clues = random() % 6; clues > 0; --clues) {
    const Digit digit = 1 + random() % digits;
    puzzles.givens[0][random() % rules.cells()] = digit;
  }
  if (random() % 3 == 0) puzzles.exclusions.push_back({0, static_cast<Cell>(random() % rules.cells()), 1});
  return puzzles;
}

std::uint64_t true_count(const Rules& rules, const Puzzles& puzzles, std::uint64_t limit) {
  Answers answers;
  Solver(rules, {.engine = Engine::backtrack}).solve(puzzles, answers, limit);
  return answers.outcomes[0].solutions;
}

bool solves(const Rules& rules, PuzzleView puzzle, GridView grid) {
  return puzzle.allows(grid) && !rules.find_clash(grid);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(fallback_search)

BOOST_AUTO_TEST_CASE(templates_and_implied_houses_keep_the_count) {
  constexpr std::uint64_t limit = 3000;
  std::mt19937 random(6);
  int solvable = 0;
  for (int trial = 0; trial < 150; ++trial) {
    const Rules rules = random_jigsaw(5, random);
    const Puzzles puzzles = sparse_puzzle(rules, random);
    const PuzzleView puzzle = puzzle_at(puzzles, 0);
    const std::uint64_t count = true_count(rules, puzzles, limit);
    solvable += count > 0 ? 1 : 0;
    Grid grid(rules.cells());
    CoverSearch implied(Model(rules, dlx::Search::automatic, implied_houses(rules)));
    BOOST_REQUIRE_EQUAL(implied.solve(puzzle, limit, {}, grid).outcome.solutions, count);

    const TemplateModel model = TemplateModel::of(rules, puzzle, 1000).value();
    dlx::Solver solver(model.problem());
    BOOST_REQUIRE_EQUAL(solve_cover(solver, {}, model, limit, {}, grid).outcome.solutions, count);
    BOOST_REQUIRE(count == 0 || solves(rules, puzzle, grid));
  }
  BOOST_CHECK(solvable > 20 && solvable < 130);
}

BOOST_AUTO_TEST_CASE(any_budget_gives_the_right_count_or_says_that_it_ran_out) {
  std::mt19937 random(8);
  int finished = 0;
  for (int trial = 0; trial < 200; ++trial) {
    const Rules rules = random_jigsaw(5, random);
    const Puzzles puzzles = sparse_puzzle(rules, random);
    const std::uint64_t limit = std::uint64_t{1} << random() % 9;
    const std::uint64_t budget = random() % (trial % 2 == 0 ? 20 : 400);
    Grid grid(rules.cells());
    const auto [outcome, interruption] =
        FallbackSearch(rules).solve(puzzle_at(puzzles, 0), limit, {.max_guesses = budget}, grid);
    const std::uint64_t count = true_count(rules, puzzles, limit);
    BOOST_REQUIRE(interruption ? outcome.solutions <= count : outcome.solutions == count);
    BOOST_REQUIRE(outcome.solutions == 0 || solves(rules, puzzle_at(puzzles, 0), grid));
    BOOST_REQUIRE_LE(outcome.guesses, budget);
    finished += interruption ? 0 : 1;
  }
  BOOST_CHECK(finished > 100 && finished < 200);
}

BOOST_AUTO_TEST_CASE(hidden_windows_hold_every_digit) {
  for (const auto& [size, count] : {std::pair<int, std::size_t>{4, 3}, {9, 5}, {16, 7}}) {
    const Rules rules(size, Variant::windoku);
    const Grid grid = Solver(rules, {.engine = Engine::dlx}).solve(Grid(rules.cells()), 1).solution;
    const std::vector<std::vector<Cell>> houses = implied_houses(rules);
    BOOST_CHECK_EQUAL(houses.size(), count);
    for (const std::vector<Cell>& house : houses) {
      DigitSet digits = 0;
      for (const Cell cell : house) digits ^= only(grid[cell]);
      BOOST_CHECK(std::ssize(house) == size && digits == all_digits(size));
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()
