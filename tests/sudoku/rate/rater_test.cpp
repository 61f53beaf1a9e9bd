// Ratings agree with the reference and belong to the puzzle, and every step is right.
#include <boost/test/unit_test.hpp>
#include <cmath>
#include <dlx/sudoku/generator.hpp>
#include <fstream>
#include <set>

#include "replay.hpp"

namespace {

/// Sudoku Explainer rates it 9.6.
constexpr std::string_view beyond_the_techniques =
    "....9..42.....83...3......91.....8...7...3.....4.5..6...542.........1.....963...4";

struct Reference {
  Puzzles puzzles;
  std::vector<double> ratings;
};

/// rated.txt has puzzles from `dlx generate`, with the ratings of Sudoku Explainer 1.2.1.3.
Reference reference(int one_in = 1) {
  Reference rated;
  std::ifstream file(DLX_RATED);
  std::string givens;
  double rating = 0;
  for (int line = 0; file >> givens >> rating; ++line) {
    if (line % one_in != 0) continue;
    rated.puzzles.givens.push_back(grid_of(givens));
    rated.ratings.push_back(rating);
  }
  BOOST_REQUIRE_GE(std::ssize(rated.ratings), 800 / one_in);
  return rated;
}

std::vector<Difficulty> rate(const Rules& rules, const Puzzles& puzzles, const SolverOptions& options = {}) {
  std::vector<Difficulty> difficulties;
  Rater(rules, options).rate(puzzles, difficulties);
  return difficulties;
}

Puzzles generated(const Rules& rules, const GeneratorOptions& options, std::size_t count) {
  Puzzles puzzles;
  Answers answers;
  Generator(rules, options).generate(0, count, puzzles, answers);
  return puzzles;
}

template <class Transform>
void check_equivalents(const Rules& rules, const Puzzles& puzzles, Transform transform) {
  Puzzles equivalents{Grids(rules.cells())};
  for (std::size_t index = 0; index < puzzles.givens.size(); ++index) {
    equivalents.givens.push_back(transform(puzzles.givens[index]));
  }
  const auto are_alike = [](const Difficulty& a, const Difficulty& b) {
    return a.status == Status::unique && a.rating == b.rating && a.technique == b.technique;
  };
  BOOST_TEST(std::ranges::equal(rate(rules, puzzles), rate(rules, equivalents), are_alike));
}

}  // namespace

BOOST_AUTO_TEST_SUITE(rater)

BOOST_AUTO_TEST_CASE(ratings_are_sudoku_explainers) {
  const auto [puzzles, expected] = reference();
  const std::vector<Difficulty> found = rate(Rules(), puzzles);
  std::size_t equal = 0;
  std::size_t close = 0;
  for (std::size_t index = 0; index < found.size(); ++index) {
    if (expected[index] <= 4.4) BOOST_TEST(found[index].rating == expected[index]);
    equal += static_cast<std::size_t>(found[index].rating == expected[index]);
    close += static_cast<std::size_t>(std::abs(found[index].rating - expected[index]) < 0.25);
  }
  BOOST_TEST(equal * 1000 >= found.size() * 990);
  BOOST_TEST(close * 1000 >= found.size() * 995);
}

BOOST_AUTO_TEST_CASE(equivalent_puzzles_have_the_same_rating) {
  std::mt19937 random(1);
  const auto any_equivalent = [&](GridView grid) { return random_equivalent(grid, random); };
  check_equivalents(Rules(), reference(2).puzzles, any_equivalent);
  check_equivalents(Rules(), generated(Rules(), {.rating = RatingRange{8.8}}, 5), any_equivalent);

  // A half turn with the digits reversed keeps every rule here.
  for (const Rules& rules : {Rules(8), Rules(9, Variant::diagonal), Rules(9, Variant::windoku)}) {
    check_equivalents(rules, generated(rules, {}, 20), [&](GridView grid) {
      Grid equivalent(grid.rbegin(), grid.rend());
      for (Digit& digit : equivalent) digit = digit == blank ? blank : rules.size() + 1 - digit;
      return equivalent;
    });
  }
}

BOOST_AUTO_TEST_CASE(equivalents_of_a_symmetric_puzzle_have_the_same_rating) {
  // Each is unchanged by a half turn with the digits reversed.
  const Puzzles puzzles =
      batch_of({"2......7..95.......4.9.8.......243..4..1.9..6..768.......2.1.6.......51..3......8",
                ".....9...35...79.....6...839.....36.8..9.1..2.47.....172...4.....13...57...1.....",
                "..1....43....321.......58.9..42....13.......79....86..1.25.......987....76....9..",
                ".9...5.....2..6.45...9..2.7.2.1.46.............46.9.8.3.8..1...56.4..8.....5...1."});
  std::mt19937 random(2);
  for (int round = 0; round < 5; ++round) {
    check_equivalents(Rules(), puzzles, [&](GridView grid) { return random_equivalent(grid, random); });
  }
}

BOOST_AUTO_TEST_CASE(classic_steps_are_right) { explain_and_replay(Rules(), reference(3).puzzles); }

bool a_file_is_given(boost::unit_test::test_unit_id /*test*/) {
  return boost::unit_test::framework::master_test_suite().argc == 2;
}

// Run by name, with a file of classic puzzles after "--".
BOOST_AUTO_TEST_CASE(steps_are_right_for_a_whole_file, *boost::unit_test::precondition(a_file_is_given)) {
  std::ifstream file(boost::unit_test::framework::master_test_suite().argv[1]);
  Solver solver;
  Rater rater;
  Answers answers;
  std::vector<Explanation> explanations;
  std::size_t puzzles = 0;
  std::size_t steps = 0;
  while (file) {
    Puzzles batch;
    for (std::string line; batch.givens.size() < 256 && file >> line;) batch.givens.push_back(grid_of(line));
    solver.solve(batch, answers);
    rater.explain(batch, explanations);
    for (std::size_t index = 0; index < explanations.size(); ++index, ++puzzles) {
      replay(solver.rules(), puzzle_at(batch, index), answers.solutions[index], explanations[index]);
      steps += explanations[index].steps.size();
    }
  }
  BOOST_TEST(steps > 0U);
  BOOST_TEST_MESSAGE(puzzles << " puzzles, " << steps << " steps");
}

BOOST_AUTO_TEST_CASE(steps_are_right_for_other_rules) {
  std::set<Technique> used;
  for (const Rules& rules :
       {Rules(4), Rules(6), Rules(6, Variant::diagonal), Rules(BoxShape{4, 2}), Rules(9, Variant::diagonal),
        Rules(9, Variant::windoku), Rules::jigsaw("aaabbaabbbccceeccddeddeed")}) {
    for (const Explanation& explanation : explain_and_replay(rules, generated(rules, {}, 25))) {
      for (const Step& step : explanation.steps) used.insert(step.technique);
    }
  }
  BOOST_TEST(used.size() >= 20U);
  explain_and_replay(Rules(12), generated(Rules(12), {}, 2));
  explain_and_replay(Rules(16), generated(Rules(16), {.rating = RatingRange{6.5, 8.4}}, 1));
}

BOOST_AUTO_TEST_CASE(steps_are_right_for_pencil_marks) {
  // No cell is given, so more than 64 are open. A clue becomes a cell with one mark, and some marks are gone.
  const Puzzles classic = reference(20).puzzles;
  Answers answers;
  Solver().solve(classic, answers);
  std::mt19937 random(3);
  Puzzles marked;
  for (std::size_t index = 0; index < classic.givens.size(); ++index) {
    marked.givens.push_back(Grid(81));
    for (Cell cell = 0; cell < 81; ++cell) {
      for (Digit digit = 1; digit <= 9; ++digit) {
        const bool is_gone = classic.givens[index][cell] != blank || random() % 30 == 0;
        if (is_gone && digit != answers.solutions[index][cell]) {
          marked.exclusions.push_back({index, cell, digit});
        }
      }
    }
  }
  explain_and_replay(Rules(), marked);
}

BOOST_AUTO_TEST_CASE(past_the_techniques_the_rating_is_a_lower_bound) {
  const Explanation explanation = explain_and_replay(Rules(), batch_of({beyond_the_techniques}))[0];
  BOOST_CHECK(explanation.technique == Technique::nested_chains);
  BOOST_TEST(explanation.rating >= 9.0);
  BOOST_TEST(explanation.rating <= 9.6);
}

BOOST_AUTO_TEST_CASE(only_a_proper_puzzle_is_rated) {
  using namespace dlx::test;
  const std::vector<Difficulty> found =
      rate(Rules(), batch_of({two_solutions, unsolvable, clashing, solution}));
  BOOST_CHECK(found[0].status == Status::multiple);
  BOOST_CHECK(found[1].status == Status::unsolvable);
  BOOST_CHECK(found[2].status == Status::invalid);
  BOOST_CHECK(found[3].status == Status::unique && found[3].technique == Technique::none);
  BOOST_TEST(found[3].rating == 0);
}

BOOST_AUTO_TEST_CASE(a_timeout_gives_no_rating) {
  const SolverOptions hasty{.timeout = std::chrono::nanoseconds(1)};
  BOOST_CHECK(rate(Rules(), batch_of({puzzle}), hasty)[0].status == Status::timeout);
}

BOOST_AUTO_TEST_CASE(text_uses_the_given_symbols) {
  std::vector<Explanation> explanations;
  Rater four(Rules(4));
  four.explain(batch_of({"123434122143432."}), explanations, "WXYZ");
  BOOST_TEST(explanations[0].steps.at(0).text == "In row 4, only W is missing, so r4c4 is W.");
  BOOST_CHECK_THROW(four.explain(batch_of({"123434122143432."}), explanations, "WX"), std::invalid_argument);
}

BOOST_AUTO_TEST_CASE(misuse_is_refused) {
  BOOST_CHECK_THROW(Rater(Rules(25)), std::invalid_argument);
  BOOST_CHECK_THROW(rate(Rules(4), batch_of({puzzle})), std::invalid_argument);
}

BOOST_AUTO_TEST_CASE(grades_divide_the_scale) {
  for (const auto& [rating, name] : {std::pair(0.0, "easy"),
                                     {1.2, "easy"},
                                     {1.5, "medium"},
                                     {2.3, "medium"},
                                     {2.5, "hard"},
                                     {4.9, "hard"},
                                     {5.0, "diabolical"},
                                     {9.9, "diabolical"}}) {
    BOOST_TEST(to_string(grade_of(rating)) == name);
    const RatingRange range = ratings_of(grade_of(rating));
    BOOST_CHECK(range.lowest <= rating && rating <= range.highest);
  }
}

BOOST_AUTO_TEST_SUITE_END()
