// Known answers, which every engine must give on every instruction set.
#include <boost/test/unit_test.hpp>
#include <dlx/sudoku/exact_cover.hpp>
#include <dlx/sudoku/lister.hpp>
#include <dlx/sudoku/solver.hpp>
#include <set>

#include "samples.hpp"

using namespace dlx::sudoku;
using namespace samples;
using namespace std::chrono_literals;

namespace {

constexpr std::uint64_t no_limit = -1;

template <class Check>
void for_each_engine(Check check, SolverOptions options = {}) {
  const auto run = [&](Engine engine, std::string_view name) {
    options.engine = engine;
    Solver solver(Rules(), options);
    BOOST_TEST_CONTEXT(name) { check(solver); }
  };
  run(Engine::backtrack, "backtrack");
  run(Engine::dlx, "dlx");
  for (const std::string_view name : instruction_sets()) {
    use_instruction_set(name);
    run(Engine::simd, name);
  }
  use_instruction_set(instruction_sets().front());
}

Answers answers_of(Solver& solver, const Puzzles& puzzles, std::uint64_t limit = 2) {
  Answers answers;
  solver.solve(puzzles, answers, limit);
  return answers;
}

std::string statuses_of(const Answers& answers) {
  std::string words;
  for (const Outcome& outcome : answers.outcomes) words.append(to_string(outcome.status)).append(" ");
  return words;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(solver)

BOOST_AUTO_TEST_CASE(every_status) {
  const Puzzles puzzles = batch_of({
      puzzle,
      solution,
      "2.85.39464.96.2358356894127841367295927158463635429871193745682782936514564281739",
      empty_grid,
      "4...1...6.1...2...3..8....7841..7.....71....3.3...9...1...4..8.7...36....6......9",
      "1...1...6.1...2...3..8....7841..7.....71....3.3...9...1...4..8.7...36....6......9",
      "...............................................................................77",
      "278513946419672358356894127841367295927158463635429871193745682782936514564281793",
  });
  for_each_engine([&](Solver& solver) {
    const Answers proved = answers_of(solver, puzzles);
    BOOST_CHECK_EQUAL(statuses_of(proved),
                      "unique unique multiple multiple unsolvable invalid invalid invalid ");
    BOOST_CHECK_EQUAL(text_of(proved.solutions[0]), solution);
    const Answers first = answers_of(solver, puzzles, 1);
    BOOST_CHECK_EQUAL(statuses_of(first), "solved solved solved solved unsolvable invalid invalid invalid ");
    for (int index = 0; index < 4; ++index) {
      BOOST_CHECK(solves_classic(proved.solutions[index], puzzles.givens[index]));
      BOOST_CHECK_EQUAL(text_of(first.solutions[index]), text_of(proved.solutions[index]));
    }
  });
}

BOOST_AUTO_TEST_CASE(a_puzzle_without_a_solution_gets_a_blank_grid) {
  for_each_engine([](Solver& solver) {
    Answers reused = answers_of(solver, batch_of({puzzle}));
    solver.solve(batch_of({dlx::test::unsolvable}), reused);
    BOOST_CHECK_EQUAL(text_of(reused.solutions[0]), empty_grid);
  });
}

BOOST_AUTO_TEST_CASE(one_puzzle_needs_no_batch) {
  const Answer answer = Solver().solve(grid_of(puzzle));
  BOOST_CHECK(answer.status == Status::unique && text_of(answer.solution) == solution);
  BOOST_CHECK_EQUAL(Solver(Rules(4)).solve(Grid(16), no_limit).solutions, 288U);
  BOOST_CHECK_THROW((void)Solver().solve(Grid(16)), std::invalid_argument);
}

BOOST_AUTO_TEST_CASE(counts_stop_at_the_limit) {
  const Puzzles puzzles = batch_of({
      "........6.1...2...3..8....7841..7.....71....3.3...9...1...4..8.7...36....6......9",
      "....1...6.1...2...3..8....7841..7.....71....3.3...9...1...4..8.7...36....6.......",
  });
  for_each_engine([&](Solver& solver) {
    BOOST_CHECK_EQUAL(answers_of(solver, puzzles, no_limit).outcomes[0].solutions, 3U);
    BOOST_CHECK_EQUAL(answers_of(solver, puzzles, no_limit).outcomes[1].solutions, 74U);
    BOOST_CHECK_EQUAL(answers_of(solver, puzzles, 10).outcomes[1].solutions, 10U);
    BOOST_CHECK_EQUAL(answers_of(solver, batch_of({empty_grid}), 5000).outcomes[0].solutions, 5000U);
  });
}

BOOST_AUTO_TEST_CASE(exclusions_bind_only_their_own_puzzle) {
  Puzzles puzzles = batch_of({puzzle, puzzle, puzzle, puzzle, puzzle, puzzle});
  puzzles.exclusions = {{0, 0, 4}, {1, 0, 2}, {3, 80, 9}};
  for (Digit digit = 1; digit <= 9; ++digit) puzzles.exclusions.push_back({4, 1, digit});
  for_each_engine([&](Solver& solver) {
    BOOST_CHECK_EQUAL(statuses_of(answers_of(solver, puzzles)),
                      "unique unsolvable unique unsolvable unsolvable unique ");
  });
}

BOOST_AUTO_TEST_CASE(running_out_of_time_spares_other_puzzles) {
  const auto check = [&](Solver& solver) {
    const Puzzles puzzles = batch_of({solution, empty_grid, solution});
    BOOST_CHECK_EQUAL(statuses_of(answers_of(solver, puzzles, no_limit)), "unique timeout unique ");
  };
  for_each_engine(check, {.timeout = 50ms});
}

BOOST_AUTO_TEST_CASE(a_stop_ends_the_batch) {
  std::stop_source source;
  source.request_stop();
  const auto check = [&](Solver& solver) {
    const Puzzles puzzles = batch_of({empty_grid, empty_grid});
    BOOST_CHECK_EQUAL(statuses_of(answers_of(solver, puzzles, no_limit)), "timeout timeout ");
  };
  for_each_engine(check, {.stop = source.get_token()});
}

BOOST_AUTO_TEST_CASE(each_call_can_have_its_own_limits) {
  for_each_engine([](Solver& solver) {
    const Grid empty = grid_of(empty_grid);
    solver.set_limits({.timeout = 1ms});
    BOOST_CHECK(solver.solve(empty, no_limit).status == Status::timeout);
    std::stop_source source;
    source.request_stop();
    solver.set_limits({.stop = source.get_token()});
    BOOST_CHECK(solver.solve(empty, no_limit).status == Status::timeout);
    solver.set_limits({});
    BOOST_CHECK_EQUAL(solver.solve(empty, 20'000).solutions, 20'000U);
  });
}

BOOST_AUTO_TEST_CASE(a_limit_on_guesses_is_exact) {
  for_each_engine([](Solver& solver) {
    const Grid empty = grid_of(empty_grid);
    for (const std::uint64_t limit : {1, 2, 50}) {
      solver.set_limits({.max_guesses = 100'000});
      const std::uint64_t needed = solver.solve(empty, limit).guesses;
      for (const std::uint64_t allowed : {std::uint64_t{0}, needed - 1, needed}) {
        solver.set_limits({.max_guesses = allowed});
        const Answer answer = solver.solve(empty, limit);
        BOOST_CHECK_EQUAL(answer.status == Status::timeout, allowed < needed);
        BOOST_CHECK_EQUAL(answer.guesses, allowed);
      }
    }
    solver.set_limits({.max_guesses = 0});
    BOOST_CHECK(solver.solve(grid_of(solution)).status == Status::unique);
  });
}

BOOST_AUTO_TEST_CASE(other_rules_have_their_known_counts) {
  const std::pair<Rules, std::uint64_t> cases[]{
      {Rules(4), 288},
      {Rules(4, Variant::diagonal), 48},
      {Rules::jigsaw("aaaabbbbccccdddd"), 576},  // Regions that repeat the rows leave the Latin squares.
  };
  for (const auto& [rules, count] : cases) {
    for (const Engine engine : {Engine::automatic, Engine::backtrack}) {
      Solver solver(rules, {.engine = engine});
      BOOST_CHECK_EQUAL(answers_of(solver, batch_of({"................"}), no_limit).outcomes[0].solutions,
                        count);
    }
  }
}

BOOST_AUTO_TEST_CASE(misuse_is_refused) {
  Solver solver;
  BOOST_CHECK(answers_of(solver, Puzzles{}).outcomes.empty());
  BOOST_CHECK_THROW(Solver(Rules(18), {.engine = Engine::simd}), std::invalid_argument);
  BOOST_CHECK_THROW(use_instruction_set("abacus"), std::invalid_argument);
  BOOST_CHECK_THROW(answers_of(solver, batch_of({"................"})), std::invalid_argument);
  Puzzles puzzles = batch_of({puzzle, puzzle});
  BOOST_CHECK_THROW(answers_of(solver, puzzles, 0), std::invalid_argument);
  puzzles.exclusions = {{1, 0, 1}, {0, 0, 1}};
  BOOST_CHECK_THROW(answers_of(solver, puzzles), std::invalid_argument);
  puzzles.exclusions.clear();
  puzzles.givens[1][80] = 10;
  BOOST_CHECK_THROW(answers_of(solver, puzzles), std::invalid_argument);
}

BOOST_AUTO_TEST_CASE(each_puzzle_of_a_batch_has_its_own_exclusions) {
  const std::string_view empty = "................";
  Puzzles puzzles = samples::batch_of({empty, empty, empty});
  puzzles.exclusions = {{1, 0, 1}, {2, 5, 1}, {2, 5, 2}};
  const Rules rules(4);
  Lister lister(rules);
  for (std::size_t index = 0; index < 3; ++index) {
    const std::size_t expected = 288 - 72 * index;
    std::set<std::string> listed;
    lister.for_each(puzzles, index,
                    [&](GridView grid) { return listed.insert(samples::text_of(grid)).second; });
    BOOST_TEST(listed.size() == expected);
    BOOST_TEST(dlx::Solver(to_exact_cover(puzzles, index, rules)).count_up_to(1000) == expected);
  }
  BOOST_CHECK_THROW(to_exact_cover(puzzles, 3, rules), std::invalid_argument);
  BOOST_CHECK_THROW(to_exact_cover(puzzles, 0, Rules(9)), std::invalid_argument);
}

BOOST_AUTO_TEST_SUITE_END()
