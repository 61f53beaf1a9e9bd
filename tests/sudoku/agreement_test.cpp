// The engines against each other, on seeded puzzles that are damaged at random.
#include <boost/test/unit_test.hpp>
#include <dlx/sudoku/generator.hpp>
#include <dlx/sudoku/solver.hpp>
#include <dlx/sudoku/text.hpp>

#include "samples.hpp"

using namespace dlx::sudoku;
using namespace samples;

namespace {

const std::initializer_list<Status> every_status{Status::unique, Status::multiple, Status::unsolvable,
                                                 Status::invalid};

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

/// The rows, columns and boxes of a 9x9 grid are also checked without the library's help.
bool solves(const Rules& rules, GridView grid, GridView givens) {
  const auto keeps = [](Digit given, Digit digit) {
    return digit != blank && (given == blank || given == digit);
  };
  return std::ranges::equal(givens, grid, keeps) && !rules.find_clash(grid) &&
         (rules.size() != 9 || solves_classic(grid, givens));
}

void require_agreement(const Rules& rules, const Puzzles& puzzles, const Answers& answers,
                       const Answers& oracle) {
  for (std::size_t index = 0; index < puzzles.givens.size(); ++index) {
    const Outcome& outcome = answers.outcomes[index];
    const bool agrees =
        outcome.status == oracle.outcomes[index].status &&
        outcome.solutions == oracle.outcomes[index].solutions &&
        (outcome.solutions == 0 || solves(rules, answers.solutions[index], puzzles.givens[index]));
    BOOST_REQUIRE_MESSAGE(agrees, to_line(puzzles.givens[index], rules));
  }
}

std::string first_solution(const Answers& answers, std::size_t index) {
  return answers.outcomes[index].solutions == 0 ? "none" : text_of(answers.solutions[index]);
}

/// Holds the simd engine to exact cover, and every instruction set to the best one. Returns the outcomes.
std::vector<Outcome> check_simd(const Rules& rules, const Puzzles& puzzles) {
  constexpr std::uint64_t limit = 20;
  Answers oracle;
  Answers best;
  Solver(rules, {.engine = Engine::dlx}).solve(puzzles, oracle, limit);
  for (const std::string_view name : instruction_sets()) {
    BOOST_TEST_INFO_SCOPE(name);
    use_instruction_set(name);
    Answers answers;
    Solver(rules, {.engine = Engine::simd}).solve(puzzles, answers, limit);
    if (best.outcomes.empty()) best = answers;
    require_agreement(rules, puzzles, answers, oracle);
    for (std::size_t index = 0; index < puzzles.givens.size(); ++index) {
      BOOST_REQUIRE(std::ranges::equal(answers.solutions[index], best.solutions[index]));
      BOOST_REQUIRE_EQUAL(answers.outcomes[index].guesses, best.outcomes[index].guesses);
    }
  }
  use_instruction_set(instruction_sets().front());
  return oracle.outcomes;
}

void check_statuses_occur(const std::vector<Outcome>& outcomes, std::initializer_list<Status> statuses,
                          int more_than) {
  for (const Status status : statuses) {
    BOOST_CHECK_MESSAGE(std::ranges::count(outcomes, status, &Outcome::status) > more_than,
                        to_string(status));
  }
}

/// Proper puzzles that exact cover generated. Most of the copies lose a few clues or many, get a wrong or
/// clashing digit, or have one candidate excluded.
Puzzles mixed_puzzles(const Rules& rules, std::mt19937& random) {
  Puzzles proper;
  Answers solved;
  GeneratorOptions options{.seed = 1, .solver = {.engine = Engine::dlx}};
  if (rules.size() > 12) options.clues = static_cast<int>(rules.cells() * 11 / 25);
  Generator(rules, options).generate(0, 2, proper, solved);

  Puzzles puzzles{Grids(rules.cells())};
  for (std::size_t index = 0; index < 120; ++index) {
    puzzles.givens.push_back(proper.givens[index % 2]);
    const std::span<Digit> grid = puzzles.givens[index];
    const auto cell = static_cast<Cell>(random() % grid.size());
    const auto digit = static_cast<Digit>(1 + random() % rules.size());
    const std::size_t kind = index / 2 % 10;
    if (kind == 1) puzzles.exclusions.push_back({index, cell, digit});
    if (kind == 2) puzzles.exclusions.push_back({index, cell, solved.solutions[index % 2][cell]});
    if (kind == 3 || kind == 4) {
      const std::size_t losses = kind == 3 ? 4 : random() % grid.size();
      for (std::size_t lost = 0; lost < losses; ++lost) grid[random() % grid.size()] = blank;
    }
    if (kind > 4) grid[cell] = digit;
  }
  return puzzles;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(agreement)

BOOST_AUTO_TEST_CASE(simd_agrees_with_dlx_on_every_instruction_set) {
  check_statuses_occur(check_simd(Rules(), damaged_puzzles()), every_status, 400);
}

BOOST_AUTO_TEST_CASE(simd_agrees_with_dlx_on_every_shape_of_box) {
  std::mt19937 random(4);
  for (int rows = 2; rows <= 8; ++rows) {
    for (int columns = 2; rows * columns <= 16; ++columns) {
      BOOST_TEST_CONTEXT(rows << 'x' << columns) {
        const Rules rules(BoxShape{rows, columns});
        check_statuses_occur(check_simd(rules, mixed_puzzles(rules, random)), every_status, 2);
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(simd_agrees_with_dlx_on_extra_houses) {
  std::mt19937 random(3);
  for (const Variant variant : {Variant::diagonal, Variant::windoku, Variant::diagonal | Variant::windoku}) {
    const Rules rules(9, variant);
    check_statuses_occur(check_simd(rules, damaged_grids(rules, 300, 17, 30, random)),
                         {Status::unique, Status::multiple, Status::unsolvable}, 10);
  }
  for (const Rules& rules : {Rules(6, Variant::diagonal), Rules(BoxShape{4, 2}, Variant::windoku),
                             Rules(BoxShape{4, 3}, Variant::diagonal)}) {
    check_statuses_occur(check_simd(rules, mixed_puzzles(rules, random)), every_status, 2);
  }
}

// Four digits fit only one segment of the top band, so it looks open though no digit has a choice in it.
BOOST_AUTO_TEST_CASE(a_segment_with_too_many_digits_is_a_dead_end) {
  Puzzles puzzles = batch_of({std::string(81, '.')});
  for (Cell cell = 0; cell < 27; ++cell) {
    for (Digit digit = 1; digit <= 9; ++digit) {
      const int line = digit <= 4 ? 0 : digit <= 7 ? 1 : 2;
      if (cell / 9 != (line + cell % 9 / 3) % 3) puzzles.exclusions.push_back({0, cell, digit});
    }
  }
  const Outcome outcome = solve(Engine::simd, puzzles, 2).outcomes[0];
  BOOST_CHECK(outcome.status == Status::unsolvable && outcome.guesses == 0);
}

BOOST_AUTO_TEST_CASE(large_grids_keep_to_a_limit_on_guesses) {
  const Rules rules(16);
  const Grid empty(rules.cells());
  BOOST_CHECK(Solver(rules, {.max_guesses = 10}).solve(empty).status == Status::timeout);
  BOOST_CHECK(Solver(rules, {.max_guesses = 1000}).solve(empty).status == Status::multiple);
}

BOOST_AUTO_TEST_CASE(backtrack_agrees_with_dlx) {
  const Puzzles sample = slice(damaged_puzzles(), 0, 120);
  require_agreement(Rules(), sample, solve(Engine::backtrack, sample, 2), solve(Engine::dlx, sample, 2));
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
