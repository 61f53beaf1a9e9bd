// Puzzles on which one search or another takes for ever. Work is bounded in guesses, so no test is timed.
#include <boost/test/unit_test.hpp>
#include <dlx/sudoku/generator.hpp>
#include <dlx/sudoku/puzzle_view.hpp>
#include <dlx/sudoku/solver.hpp>
#include <dlx/sudoku/text.hpp>
#include <fstream>

#include "samples.hpp"

using namespace dlx::sudoku;
using namespace samples;

namespace {

std::vector<Grid> stalls() {
  std::vector<Grid> grids;
  std::ifstream file(DLX_DATASETS "/stalls.txt");
  for (std::string line; std::getline(file, line);) grids.push_back(grid_of(line));
  return grids;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(worst_case)

BOOST_AUTO_TEST_CASE(stalls_are_refuted_in_few_guesses) {
  Puzzles puzzles;
  for (const Grid& grid : stalls()) puzzles.givens.push_back(grid);
  BOOST_REQUIRE_EQUAL(puzzles.givens.size(), 108U);
  for (const std::uint64_t limit : {1, 2, 1'000'000}) {
    Answers answers;
    Solver().solve(puzzles, answers, limit);
    for (const Outcome& outcome : answers.outcomes) {
      BOOST_CHECK(outcome.status == Status::unsolvable);
      BOOST_CHECK_LE(outcome.guesses, 4096U);
    }
  }
}

// Of 1.6 million random sparse puzzles, the lanes handed over only these.
BOOST_AUTO_TEST_CASE(answers_after_a_change_of_search_depend_on_the_puzzle_alone) {
  const Puzzles puzzles = batch_of({
      "......9..2..........59....7......2.........8..34.7.............5.1.4...36.......4",
      "..1...4..6.....1.....89....9..2..5..3....7....15......4....5......9...8....3....7",
      "........6..7..2........8.........................2..9...2................9.......",
      "......7..........6....8............8..7........2..9.......2.......8.........1....",
      "...4......3..7....9.................2.......6......1....3........4...............",
  });
  Answers together;
  Solver().solve(puzzles, together);
  for (const Outcome& outcome : together.outcomes) BOOST_CHECK_GT(outcome.guesses, 512U);
  BOOST_CHECK(together.outcomes[0].status == Status::unsolvable);

  for (std::size_t index = 1; index < puzzles.givens.size(); ++index) {
    BOOST_CHECK(solves_classic(together.solutions[index], puzzles.givens[index]));
    for (const std::string_view name : instruction_sets()) {
      use_instruction_set(name);
      for (const std::uint64_t limit : {1, 2, 3000}) {
        const Answer alone = Solver().solve(puzzles.givens[index], limit);
        BOOST_CHECK_EQUAL(alone.solutions, limit);
        BOOST_CHECK_EQUAL(text_of(alone.solution), text_of(together.solutions[index]));
        if (limit == 2) BOOST_CHECK_EQUAL(alone.guesses, together.outcomes[index].guesses);
      }
    }
    use_instruction_set(instruction_sets().front());
  }
}

BOOST_AUTO_TEST_CASE(exact_cover_finishes_a_large_grid_that_outlasts_the_lanes) {
  const Rules rules(16);
  const Grid givens = parse_grid(
      "E....2...4.....5......BF........1.3......8.G......C....D.6.BG..."
      ".3..A..6...D....6.9.7.....8C....D..B..........9.C5.E..4.9.6..7.2"
      "..8.3.A...5...1.....4...67.......E5..G....3F...4.C...D...1......"
      "......F...A4.32G...........6A5.....9D..4......8.8..D1.C....9....",
      rules);
  const Answer answer = Solver(rules).solve(givens);
  BOOST_CHECK(answer.status == Status::multiple);
  BOOST_CHECK_GT(answer.guesses, 4096U);
  BOOST_CHECK(answer.solution == Solver(rules, {.engine = Engine::dlx}).solve(givens).solution);
  BOOST_CHECK(Solver(rules, {.max_guesses = 4100}).solve(givens).status == Status::timeout);
}

BOOST_AUTO_TEST_CASE(awkward_jigsaws_need_few_guesses) {
  struct Case {
    std::string_view regions;
    std::string_view givens;
    Status status;
  };
  const Case cases[]{
      {"aabbbccccaaaabbcccaadebbbccaddeebfffdddeeffifggdeeeeifggdhhiiifggdhhhhifggghhhiii", empty_grid,
       Status::multiple},
      {"aaabbbcccaaabbbcccaaabbbcccdddeeefffdddeeefffdddeeefffgggggggghhhhhhhhhgiiiiiiiii", empty_grid,
       Status::unsolvable},
      {"aabbbbbbcaabbbccccdaaaaffccddaddeffcddddeeficeeeeeefiiggghhhffighhhhhifiggggghiii", empty_grid,
       Status::unsolvable},
      {"aaaabbbbbaabbbccccaaabccffcdddeeeffcdgdeeeffcggdeeeiffggdhhhifigddhhiiiiggghhhhii",
       "........1.....1.......4.......1...5..........8.....1...1.....8......9............",
       Status::unsolvable},
      {"aaaabccccadabbcbccddabbbbccdaaebffffddeeeefffdddgeefifgggggeeiiggghhhhhihhhhiiiii", empty_grid,
       Status::unsolvable},
      {"aaabbbcccaaabbbcccaaddbbfccdadeebffcdddeeffffdhheeeeifdhhheiiifgghhhhiiigggggggii",
       ".8................................2.....2......64....................5...5.......",
       Status::unsolvable},
      {"abbbbccccaaaabccccadaabbbbcaddeeefffdddeeefifddgeeeiifdgghhhiffgghhhhifigggghhiii",
       "......1...9..................8............9..2.................................69",
       Status::unsolvable},
      {"daaabbcccdabbbccccdaabbbbcfdaaeeefcfdadeeefffdddeeefifgggiiiiifghhhhhiiiggggghhhh",
       "...................3....................6.........7..............................",
       Status::unsolvable},
      {"aaaabbcccadbbbcccfadbdbbcffaddddbccfaaddeeeffgggeeefffgeeehhhhhggghhiiiigghhiiiii", empty_grid,
       Status::unsolvable},
      {"aaabbbcccadabbbeccadabeeeecadgbefeecadgbefffcddgfffhfcdgghhfhiidgghhhhiidgghiiiii", empty_grid,
       Status::unsolvable},
      {"daabbccccdabbbbcfcdaabbbcfcdaaaeeefcddaeeieffgdddeiiifgggeeiihfgghhiiihfggghhhhhf",
       "................8..........6......4.4.....................6.........57....9......", Status::multiple},
      {"aaabbbcccadaabccfcadbbbecffadbbeeccfadggeeeffddgeeiiffdgggehiifdghghhhiidghhhhiii",
       "..........................2.........9.....6.7.9...............6......1...........", Status::multiple},
  };
  for (const auto& [regions, givens, status] : cases) {
    Solver solver(Rules::jigsaw(regions), {.max_guesses = 10'000});
    const Grid puzzle = grid_of(givens);
    const Answer answer = solver.solve(puzzle);
    BOOST_CHECK_EQUAL(to_string(answer.status), to_string(status));
    if (status == Status::unsolvable) continue;
    BOOST_CHECK((PuzzleView{puzzle, {}}.allows(answer.solution)) &&
                !solver.rules().find_clash(answer.solution));
  }
  BOOST_CHECK_EQUAL(Solver(Rules::jigsaw(cases[0].regions)).solve(Grid(81), 3000).solutions, 3000U);
}

BOOST_AUTO_TEST_CASE(the_generator_refutes_a_layout_that_plain_exact_cover_cannot) {
  Generator generator(
      Rules::jigsaw("aabbbbbbcaabbbccccdaaaaffccddaddeffcddddeeficeeeeeefiiggghhhffighhhhhifiggggghiii"));
  Puzzles puzzles;
  Answers answers;
  BOOST_CHECK_EXCEPTION(
      generator.generate(0, 1, puzzles, answers), std::runtime_error,
      [](const auto& error) { return std::string_view(error.what()) == "no grid obeys these rules"; });
}

BOOST_AUTO_TEST_SUITE_END()
