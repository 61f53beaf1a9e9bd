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

struct Made {
  Puzzles puzzles;
  Answers answers;

  [[nodiscard]] std::vector<std::string> lines() const {
    std::vector<std::string> texts(puzzles.givens.size());
    for (std::size_t index = 0; index < texts.size(); ++index) texts[index] = text_of(puzzles.givens[index]);
    return texts;
  }
};

Made make(const Rules& rules, const GeneratorOptions& options, std::size_t count, std::uint64_t first = 0) {
  Made made;
  Generator(rules, options).generate(first, count, made.puzzles, made.answers);
  BOOST_REQUIRE(made.puzzles.givens.size() == count);
  return made;
}

Answers judge(const Rules& rules, const Puzzles& puzzles) {
  Answers answers;
  Solver(rules, {.engine = Engine::dlx, .search = dlx::Search::links}).solve(puzzles, answers);
  return answers;
}

int clues_in(GridView grid) { return static_cast<int>(std::ssize(grid) - std::ranges::count(grid, blank)); }

void check_proper(const Rules& rules, const Made& made, std::optional<int> clues = {}) {
  const Answers judged = judge(rules, made.puzzles);
  for (std::size_t index = 0; index < judged.outcomes.size(); ++index) {
    BOOST_REQUIRE(made.answers.outcomes[index].status == Status::unique);
    BOOST_REQUIRE(judged.outcomes[index].status == Status::unique);
    BOOST_REQUIRE(std::ranges::equal(judged.solutions[index], made.answers.solutions[index]));
    if (clues) BOOST_REQUIRE_EQUAL(clues_in(made.puzzles.givens[index]), *clues);
  }
}

/// Blanks a clue and all that the moves take it to, each of which must be a clue too.
void remove_orbit(std::span<Digit> grid, GridView givens, int cell, const std::vector<Move>& moves) {
  BOOST_REQUIRE(givens[cell] != blank);
  if (std::exchange(grid[cell], blank) == blank) return;
  for (const Move& move : moves) remove_orbit(grid, givens, move(cell / 9, cell % 9), moves);
}

void check_minimal(const Rules& rules, const Made& made, const std::vector<Move>& moves = {}) {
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
  for (const Outcome& outcome : judge(rules, lesser).outcomes) {
    BOOST_REQUIRE(outcome.status == Status::multiple);
  }
}

}  // namespace

BOOST_AUTO_TEST_SUITE(generator)

BOOST_AUTO_TEST_CASE(puzzles_up_to_9x9_are_minimal) {
  check_minimal(Rules(), make(Rules(), {}, 60));
  for (const Rules& rules : {Rules(4), Rules(6), Rules(BoxShape{4, 2}), Rules(9, Variant::diagonal),
                             Rules(9, Variant::windoku), Rules::jigsaw("aaabbaabbbccceeccddeddeed")}) {
    check_minimal(rules, make(rules, {.seed = 1}, 3));
  }
}

BOOST_AUTO_TEST_CASE(larger_puzzles_have_one_solution) {
  for (const Rules& rules :
       {Rules(10), Rules(12, Variant::diagonal), Rules(16), Rules(16, Variant::windoku)}) {
    const Made made = make(rules, {}, 1);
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

BOOST_AUTO_TEST_CASE(a_puzzle_depends_on_its_seed_and_number_alone) {
  for (GeneratorOptions options :
       {GeneratorOptions{.seed = 7}, {.clues = 23}, {.clues = 27, .symmetry = Symmetry::flip}}) {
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
  BOOST_CHECK_THROW(Generator(Rules(16), {.solver = {.engine = Engine::simd}}), std::invalid_argument);
}

BOOST_AUTO_TEST_CASE(work_ends_where_there_is_nothing_to_find) {
  BOOST_CHECK_THROW(make(Rules(4), {.clues = 3}, 1), std::runtime_error);
  // The first row and the first region share three cells, so r1c4 would have to equal r2c4.
  BOOST_CHECK_THROW(make(Rules::jigsaw("aaabbbbaccccdddd"), {}, 1), std::runtime_error);
}

BOOST_AUTO_TEST_CASE(a_timeout_or_stop_gives_no_puzzle) {
  const std::stop_source source;
  source.request_stop();
  for (const Rules& rules : {Rules(), Rules(16)}) {
    for (const SolverOptions& solver :
         {SolverOptions{.timeout = std::chrono::nanoseconds(1)}, {.stop = source.get_token()}}) {
      for (const Outcome& outcome : make(rules, {.solver = solver}, 3).answers.outcomes) {
        BOOST_CHECK(outcome.status == Status::timeout);
      }
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()
