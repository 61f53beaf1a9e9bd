// Generated puzzles are proper, minimal and repeatable, as judged by plain dancing links.
#include <boost/test/unit_test.hpp>
#include <dlx/sudoku/generator.hpp>
#include <functional>
#include <set>

#include "samples.hpp"

using namespace samples;

namespace {

/// Where a symmetry takes a row and column of a 9x9 grid.
using Move = std::function<int(int, int)>;

struct Generated {
  Puzzles puzzles;
  Answers answers;

  [[nodiscard]] std::vector<std::string> lines() const {
    std::vector<std::string> texts(puzzles.givens.size());
    for (std::size_t index = 0; index < texts.size(); ++index) texts[index] = text_of(puzzles.givens[index]);
    return texts;
  }
};

Generated make(const Rules& rules, const GeneratorOptions& options, std::size_t count,
               std::uint64_t first = 0) {
  Generated made;
  Generator(rules, options).generate(first, count, made.puzzles, made.answers);
  BOOST_REQUIRE(made.puzzles.givens.size() == count);
  return made;
}

Answers solve_by_links(const Rules& rules, const Puzzles& puzzles) {
  Answers answers;
  Solver(rules, {.engine = Engine::dlx, .search = dlx::Search::links}).solve(puzzles, answers);
  return answers;
}

int clues_in(GridView grid) { return static_cast<int>(std::ssize(grid) - std::ranges::count(grid, blank)); }

void check_proper(const Rules& rules, const Generated& made, std::optional<int> clues = {}) {
  const Answers solved = solve_by_links(rules, made.puzzles);
  for (std::size_t index = 0; index < solved.outcomes.size(); ++index) {
    BOOST_REQUIRE(made.answers.outcomes[index].status == Status::unique);
    BOOST_REQUIRE(solved.outcomes[index].status == Status::unique);
    BOOST_REQUIRE(std::ranges::equal(solved.solutions[index], made.answers.solutions[index]));
    if (clues) BOOST_REQUIRE_EQUAL(clues_in(made.puzzles.givens[index]), *clues);
  }
}

/// Blanks a clue and all that the moves take it to, each of which must be a clue too.
void remove_orbit(std::span<Digit> grid, GridView givens, int cell, const std::vector<Move>& moves) {
  BOOST_REQUIRE(givens[cell] != blank);
  if (std::exchange(grid[cell], blank) == blank) return;
  for (const Move& move : moves) remove_orbit(grid, givens, move(cell / 9, cell % 9), moves);
}

void check_minimal(const Rules& rules, const Generated& made, const std::vector<Move>& moves = {}) {
  check_proper(rules, made);
  Puzzles lesser{Grids(rules.cells())};
  for (std::size_t index = 0; index < made.puzzles.givens.size(); ++index) {
    const GridView givens = made.puzzles.givens[index];
    for (int cell = 0; cell < std::ssize(givens); ++cell) {
      if (givens[cell] == blank) continue;
      lesser.givens.push_back(givens);
      remove_orbit(lesser.givens[lesser.givens.size() - 1], givens, cell, moves);
    }
  }
  for (const Outcome& outcome : solve_by_links(rules, lesser).outcomes) {
    BOOST_REQUIRE(outcome.status == Status::multiple);
  }
}

}  // namespace

BOOST_AUTO_TEST_SUITE(generator)

BOOST_AUTO_TEST_CASE(plain_puzzles_up_to_16x16_are_minimal) {
  check_minimal(Rules(12), make(Rules(12), {}, 4));

  // Plain dancing links is too slow to judge these.
  const Generated made = make(Rules(16), {}, 1);
  Solver solver(Rules(16));
  Grid grid(made.puzzles.givens[0].begin(), made.puzzles.givens[0].end());
  BOOST_CHECK(solver.solve(grid).status == Status::unique);
  for (Digit& clue : grid) {
    const Digit removed = std::exchange(clue, blank);
    BOOST_CHECK(removed == blank || solver.solve(grid).status == Status::multiple);
    clue = removed;
  }
}

BOOST_AUTO_TEST_CASE(puzzles_up_to_9x9_are_minimal) {
  check_minimal(Rules(), make(Rules(), {}, 60));
  for (const Rules& rules :
       {Rules(4), Rules(6), Rules(BoxShape{4, 2}), Rules(9, Variant::diagonal), Rules(9, Variant::windoku),
        Rules(9, Variant::diagonal | Variant::windoku), Rules::jigsaw("aaabbaabbbccceeccddeddeed")}) {
    check_minimal(rules, make(rules, {.seed = 1}, 3));
  }
}

BOOST_AUTO_TEST_CASE(the_largest_windoku_have_full_grids) {
  for (const int size : {24, 25}) {
    const Rules rules(size, Variant::windoku);
    const int clues = size * size - 20;
    check_proper(rules, make(rules, {.clues = clues}, 1), clues);
  }
}

BOOST_AUTO_TEST_CASE(larger_puzzles_have_one_solution) {
  for (const Rules& rules :
       {Rules(10), Rules(12, Variant::diagonal), Rules(16), Rules(16, Variant::windoku)}) {
    const Generated made = make(rules, {}, 1);
    check_proper(rules, made);
    BOOST_TEST(2 * clues_in(made.puzzles.givens[0]) < rules.size() * rules.size());
  }
  check_proper(Rules(25), make(Rules(25), {.clues = 350}, 1), 350);
}

BOOST_AUTO_TEST_CASE(a_symmetry_holds_and_no_orbit_can_go) {
  const Move turn = [](int row, int column) { return 9 * column + 8 - row; };
  const Move mirror = [](int row, int column) { return 9 * row + 8 - column; };
  const auto check = [](Symmetry symmetry, const std::vector<Move>& moves) {
    check_minimal(Rules(), make(Rules(), {.symmetry = symmetry}, 8), moves);
  };
  check(Symmetry::rotate180, {[](int row, int column) { return 80 - 9 * row - column; }});
  check(Symmetry::rotate90, {turn});
  check(Symmetry::mirror, {mirror});
  check(Symmetry::flip, {[](int row, int column) { return 9 * (8 - row) + column; }});
  check(Symmetry::diagonal, {[](int row, int column) { return 9 * column + row; }});
  check(Symmetry::dihedral, {turn, mirror});
}

BOOST_AUTO_TEST_CASE(clue_counts_are_exact) {
  for (const int clues : {21, 24, 34, 80, 81}) {
    check_proper(Rules(), make(Rules(), {.clues = clues}, 20), clues);
  }
  for (const Symmetry symmetry :
       {Symmetry::rotate180, Symmetry::rotate90, Symmetry::mirror, Symmetry::dihedral}) {
    for (const int clues : {28, 29, 77}) {
      check_proper(Rules(), make(Rules(), {.clues = clues, .symmetry = symmetry}, 10), clues);
    }
  }
  check_proper(Rules(4), make(Rules(4), {.clues = 4}, 20), 4);
}

BOOST_AUTO_TEST_CASE(clue_counts_spread_over_a_range) {
  const auto counts_of = [](const GeneratorOptions& options) {
    const Generated made = make(Rules(), options, 100);
    check_proper(Rules(), made);
    std::set<int> counts;
    for (std::size_t index = 0; index < 100; ++index) counts.insert(clues_in(made.puzzles.givens[index]));
    return counts;
  };
  BOOST_CHECK(counts_of({.clues = 30, .most_clues = 33}) == (std::set{30, 31, 32, 33}));
  BOOST_CHECK(counts_of({.clues = 30, .symmetry = Symmetry::rotate90, .most_clues = 36}) ==
              (std::set{32, 33, 36}));
  BOOST_CHECK(counts_of({.clues = 80, .most_clues = 99}) == (std::set{80, 81}));
  BOOST_TEST(*counts_of({.clues = 0, .most_clues = 24}).rbegin() == 24);
}

BOOST_AUTO_TEST_CASE(ratings_are_within_the_range) {
  const auto check = [](const Rules& rules, const GeneratorOptions& options, std::size_t count) {
    const Generated made = make(rules, options, count);
    check_proper(rules, made, options.clues);
    std::vector<Difficulty> found;
    Rater(rules).rate(made.puzzles, found);
    for (const Difficulty& difficulty : found) {
      BOOST_TEST(difficulty.rating >= options.rating.value().lowest);
      BOOST_TEST(difficulty.rating <= options.rating.value().highest);
    }
  };
  for (const Grade grade : {Grade::easy, Grade::medium, Grade::hard, Grade::diabolical}) {
    check(Rules(), {.symmetry = Symmetry::rotate180, .rating = ratings_of(grade)}, 20);
  }
  check(Rules(), {.clues = 30, .rating = RatingRange{4.2, 4.2}}, 5);
  check(Rules(6), {.rating = ratings_of(Grade::hard)}, 3);
  check(Rules(12), {.rating = ratings_of(Grade::easy)}, 2);
  check_minimal(Rules(), make(Rules(), {.rating = ratings_of(Grade::hard)}, 10));
}

BOOST_AUTO_TEST_CASE(requests_that_differ_share_no_solution) {
  std::set<std::string> first_rows;
  const auto add = [&](const Rules& rules, const GeneratorOptions& options) {
    const Generated made = make(rules, options, 5);
    for (std::size_t index = 0; index < 5; ++index) {
      BOOST_TEST(first_rows.insert(text_of(made.answers.solutions[index].first(9))).second);
    }
  };
  for (const GeneratorOptions& options : {GeneratorOptions{},
                                          {.clues = 26},
                                          {.clues = 36},
                                          {.clues = 26, .most_clues = 36},
                                          {.symmetry = Symmetry::mirror},
                                          {.symmetry = Symmetry::flip},
                                          {.rating = RatingRange{}},
                                          {.rating = RatingRange{0, 9}},
                                          {.rating = RatingRange{1, 9}}}) {
    add(Rules(), options);
  }
  add(Rules(9, Variant::diagonal), {});
  add(Rules(9, Variant::windoku), {});
}

BOOST_AUTO_TEST_CASE(a_plain_request_gives_what_the_first_release_did) {
  BOOST_TEST(make(Rules(), {.seed = 1}, 1, 2).lines()[0] ==
             "........6......28.25......39.85...6.6....81544...7......9.....7....2.5....61...9.");
  BOOST_TEST(make(Rules(6), {.seed = 1}, 1).lines()[0] == "...5..3....14....6...1.5123....4....");
}

BOOST_AUTO_TEST_CASE(a_puzzle_depends_on_its_seed_and_number_alone) {
  for (GeneratorOptions options : {GeneratorOptions{.seed = 7},
                                   {.clues = 23},
                                   {.clues = 27, .symmetry = Symmetry::flip},
                                   {.clues = 24, .most_clues = 28, .rating = ratings_of(Grade::medium)}}) {
    const std::vector<std::string> lines = make(Rules(), options, 600).lines();
    BOOST_TEST(std::set(lines.begin(), lines.end()).size() == lines.size());
    const std::vector<std::string> part(lines.begin() + 500, lines.begin() + 505);
    BOOST_TEST(make(Rules(), options, 1, 599).lines()[0] == lines[599]);
    for (const std::string_view name : instruction_sets()) {
      use_instruction_set(name);
      BOOST_TEST(make(Rules(), options, 5, 500).lines() == part);
    }
    use_instruction_set(instruction_sets().front());
    options.solver.engine = Engine::dlx;
    BOOST_TEST(make(Rules(), options, 5, 500).lines() == part);
    ++options.seed;
    BOOST_TEST(std::ranges::count(lines, make(Rules(), options, 1).lines()[0]) == 0);
  }
}

BOOST_AUTO_TEST_CASE(impossible_options_are_refused) {
  BOOST_CHECK_THROW(Generator(Rules(), {.clues = 16}), std::invalid_argument);
  BOOST_CHECK_THROW(Generator(Rules(), {.clues = 82}), std::invalid_argument);
  BOOST_CHECK_THROW(Generator(Rules(), {.clues = 30, .symmetry = Symmetry::rotate90}), std::invalid_argument);
  BOOST_CHECK_THROW(Generator(Rules(), {.clues = 30, .most_clues = 29}), std::invalid_argument);
  BOOST_CHECK_THROW(Generator(Rules(), {.most_clues = 29}), std::invalid_argument);
  BOOST_CHECK_THROW(Generator(Rules(), {.rating = RatingRange{3, 2}}), std::invalid_argument);
  for (const RatingRange unused : {RatingRange{1.3, 1.4}, {2.7, 2.7}, {6.61, 6.69}, {11, 12}}) {
    BOOST_CHECK_THROW(Generator(Rules(), {.rating = unused}), std::invalid_argument);
  }
  for (const double used : {1.2, 1.5, 2.6, 4.7, 9.1}) {
    BOOST_CHECK_NO_THROW(Generator(Rules(), {.rating = RatingRange{used, used}}));
  }
  BOOST_CHECK_THROW(Generator(Rules(25), {.rating = RatingRange{}}), std::invalid_argument);
  BOOST_CHECK_THROW(Generator(Rules(25), {.solver = {.engine = Engine::simd}}), std::invalid_argument);
}

BOOST_AUTO_TEST_CASE(work_ends_where_there_is_nothing_to_find) {
  BOOST_CHECK_THROW(make(Rules(4), {.clues = 3}, 1), std::runtime_error);
  BOOST_CHECK_THROW(make(Rules(4), {.clues = 15, .rating = ratings_of(Grade::hard)}, 1), std::runtime_error);
  // The first row and the first region share three cells, so r1c4 would have to equal r2c4.
  BOOST_CHECK_THROW(make(Rules::jigsaw("aaabbbbaccccdddd"), {}, 1), std::runtime_error);
}

BOOST_AUTO_TEST_CASE(a_timeout_or_stop_gives_no_puzzle) {
  std::stop_source source;
  source.request_stop();
  for (const Rules& rules : {Rules(), Rules(16)}) {
    for (const SolverOptions& solver :
         {SolverOptions{.timeout = std::chrono::nanoseconds(1)}, {.stop = source.get_token()}}) {
      for (const Outcome& outcome : make(rules, {.solver = solver}, 3).answers.outcomes) {
        BOOST_CHECK(outcome.status == Status::timeout);
      }
      const Generated rated = make(rules, {.solver = solver, .rating = ratings_of(Grade::hard)}, 1);
      BOOST_CHECK(rated.answers.outcomes[0].status == Status::timeout);
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()
