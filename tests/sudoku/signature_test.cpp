// Each engine's number of guesses on fixed puzzles. A change that is not meant to alter a search must not
// alter these numbers.
#include <boost/test/unit_test.hpp>
#include <dlx/sudoku/solver.hpp>

#include "samples.hpp"

using namespace dlx::sudoku;

namespace {

std::uint64_t guesses_of(const SolverOptions& options) {
  const Puzzles puzzles = samples::batch_of({
      samples::puzzle,
      ".3....4..7...2...129..1.3.....8..1.9.............94.32...5.1....2.9....53...4..7.",
      "7...3......5.84....1...9.5...48.27...7..4.5..2..1......8....4.........16.913.....",
      ".21.8..9....6...18.4..........2....5..9..53....51...8....8....656..2........7..2.",
  });
  Answers answers;
  Solver(Rules(), options).solve(puzzles, answers);
  std::uint64_t guesses = 0;
  for (const Outcome& outcome : answers.outcomes) guesses += outcome.guesses;
  return guesses;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(signature)

BOOST_AUTO_TEST_CASE(search_signatures) {
  BOOST_CHECK_EQUAL(guesses_of({.engine = Engine::backtrack}), 378277U);
  BOOST_CHECK_EQUAL(guesses_of({.engine = Engine::dlx, .search = dlx::Search::links}), 42U);
  BOOST_CHECK_EQUAL(guesses_of({.engine = Engine::dlx}), 45U);
  for (const std::string_view name : instruction_sets()) {
    use_instruction_set(name);
    BOOST_CHECK_EQUAL(guesses_of({.engine = Engine::simd}), 26U);
  }
  use_instruction_set(instruction_sets().front());
}

BOOST_AUTO_TEST_SUITE_END()
