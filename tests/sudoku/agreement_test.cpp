// The engines against each other, on seeded puzzles that are damaged at random.
#include <boost/test/unit_test.hpp>
#include <dlx/sudoku/solver.hpp>
#include <map>

#include "samples.hpp"

using namespace dlx::sudoku;
using namespace samples;

namespace {

/// Equivalents of minimal puzzles with one cell changed: a clue is lost, gained or mistyped.
const Puzzles& damaged_puzzles() {
  static const Puzzles puzzles = [] {
    std::mt19937 random(1);
    const auto originals = minimal_puzzles(40, random);
    Puzzles damaged;
    for (std::size_t index = 0; index < 8000; ++index) {
      Grid grid = random_equivalent(originals[index % originals.size()], random);
      const std::size_t cell = random() % 81;
      grid[cell] = random() % 3 == 0 ? blank : 1 + random() % 9;
      damaged.givens.push_back(grid);
    }
    return damaged;
  }();
  return puzzles;
}

Puzzles slice(const Puzzles& puzzles, std::size_t first, std::size_t count) {
  Puzzles part;
  for (std::size_t index = first; index < first + count; ++index) {
    part.givens.push_back(puzzles.givens[index]);
  }
  return part;
}

Answers solve(Engine engine, const Puzzles& puzzles, std::uint64_t limit) {
  Answers answers;
  Solver(Rules(), {.engine = engine}).solve(puzzles, answers, limit);
  return answers;
}

void require_agreement(const Puzzles& puzzles, const Answers& answers, const Answers& oracle) {
  for (std::size_t index = 0; index < puzzles.givens.size(); ++index) {
    const Outcome& outcome = answers.outcomes[index];
    const bool agrees =
        outcome.status == oracle.outcomes[index].status &&
        outcome.solutions == oracle.outcomes[index].solutions &&
        (outcome.solutions == 0 || solves_classic(answers.solutions[index], puzzles.givens[index]));
    BOOST_REQUIRE_MESSAGE(agrees, text_of(puzzles.givens[index]));
  }
}

std::string first_solution(const Answers& answers, std::size_t index) {
  return answers.outcomes[index].solutions == 0 ? "none" : text_of(answers.solutions[index]);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(agreement)

BOOST_AUTO_TEST_CASE(simd_agrees_with_dlx_on_every_instruction_set) {
  const Puzzles& puzzles = damaged_puzzles();
  const Answers oracle = solve(Engine::dlx, puzzles, 20);
  std::map<Status, int> kinds;
  for (const Outcome& outcome : oracle.outcomes) ++kinds[outcome.status];
  for (const Status status : {Status::unique, Status::multiple, Status::unsolvable, Status::invalid}) {
    BOOST_CHECK_GT(kinds[status], 400);
  }

  const Answers best = solve(Engine::simd, puzzles, 20);
  for (const std::string_view name : instruction_sets()) {
    use_instruction_set(name);
    const Answers answers = solve(Engine::simd, puzzles, 20);
    require_agreement(puzzles, answers, oracle);
    for (std::size_t index = 0; index < puzzles.givens.size(); ++index) {
      BOOST_REQUIRE_EQUAL(first_solution(answers, index), first_solution(best, index));
      BOOST_REQUIRE_EQUAL(answers.outcomes[index].guesses, best.outcomes[index].guesses);
    }
  }
  use_instruction_set(instruction_sets().front());
}

BOOST_AUTO_TEST_CASE(simd_agrees_with_dlx_on_extra_houses) {
  std::mt19937 random(3);
  for (const Variant variant : {Variant::diagonal, Variant::windoku, Variant::diagonal | Variant::windoku}) {
    const Rules rules(9, variant);
    const Puzzles puzzles = damaged_grids(rules, 300, 17, 30, random);
    Answers oracle;
    Solver(rules, {.engine = Engine::dlx}).solve(puzzles, oracle, 20);
    for (const Status status : {Status::unique, Status::multiple, Status::unsolvable}) {
      BOOST_CHECK_GT(std::ranges::count(oracle.outcomes, status, &Outcome::status), 10);
    }
    for (const std::string_view name : instruction_sets()) {
      use_instruction_set(name);
      Answers answers;
      Solver(rules, {.engine = Engine::simd}).solve(puzzles, answers, 20);
      require_agreement(puzzles, answers, oracle);
      for (std::size_t index = 0; index < puzzles.givens.size(); ++index) {
        BOOST_REQUIRE(!rules.find_clash(answers.solutions[index]));
      }
    }
    use_instruction_set(instruction_sets().front());
  }
}

BOOST_AUTO_TEST_CASE(backtrack_agrees_with_dlx) {
  const Puzzles sample = slice(damaged_puzzles(), 0, 120);
  require_agreement(sample, solve(Engine::backtrack, sample, 2), solve(Engine::dlx, sample, 2));
}

BOOST_AUTO_TEST_CASE(lanes_that_share_a_puzzle_keep_its_first_solution_and_its_guesses) {
  const Puzzles& puzzles = damaged_puzzles();
  const Answers together = solve(Engine::simd, puzzles, 2);
  Solver solver(Rules(), {.engine = Engine::simd});
  Answers alone;
  for (std::size_t index = 0; index < 1500; ++index) {
    if (together.outcomes[index].status != Status::multiple) continue;
    for (const std::uint64_t limit : {1, 2, 1000}) {
      solver.solve(slice(puzzles, index, 1), alone, limit);
      BOOST_REQUIRE_EQUAL(first_solution(alone, 0), first_solution(together, index));
      if (limit > 1) BOOST_REQUIRE_EQUAL(alone.outcomes[0].guesses, together.outcomes[index].guesses);
    }
  }
}

// Peter Norvig's two sparse puzzles, on which weak propagation takes millions of guesses.
BOOST_AUTO_TEST_CASE(hard_sparse_puzzles_need_few_guesses) {
  const Puzzles sparse = batch_of({
      ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........",
      ".....6....59.....82....8....45........3........6..3.54...325..6..................",
  });
  std::mt19937 random(2);
  Puzzles equivalents;
  for (int index = 0; index < 2000; ++index) {
    equivalents.givens.push_back(random_equivalent(sparse.givens[index % 2], random));
  }
  std::uint64_t guesses = 0;
  int index = 0;
  for (const Outcome& outcome : solve(Engine::simd, equivalents, 2).outcomes) {
    BOOST_REQUIRE_EQUAL(to_string(outcome.status), index++ % 2 == 0 ? "unsolvable" : "multiple");
    guesses += outcome.guesses;
  }
  BOOST_CHECK_LT(guesses, 100U * equivalents.givens.size());
}

BOOST_AUTO_TEST_SUITE_END()
