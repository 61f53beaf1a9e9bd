#include <boost/test/unit_test.hpp>
#include <dlx/sudoku/text.hpp>

#include "cli/bench/bench.hpp"
#include "puzzles.hpp"
#include "shell.hpp"

using namespace dlx;
using namespace dlx::batch;
using namespace dlx::test;

BOOST_FIXTURE_TEST_SUITE(bench, dlx::test::Shell)

BOOST_AUTO_TEST_CASE(every_engine_runs_the_built_in_sets) {
  const auto ran =
      run("dlx bench -j1 --budget 0.05 --format csv | cut -d, -f1-3 | grep -v '^\\(easy\\|min\\)'");
  BOOST_CHECK_EQUAL(ran.out,
                    "set,job,engine\nhard,first solution,backtrack\nhard,first solution,dlx-links\n"
                    "hard,first solution,dlx\nhard,first solution,simd\n");
}

BOOST_AUTO_TEST_CASE(an_engine_that_runs_out_of_time_gives_a_bound) {
  Workload workload{"slow", sudoku::Rules(), {}};
  for (int copy = 0; copy < 20; ++copy) workload.puzzles.givens.push_back(sudoku::parse_grid(slow_puzzle));
  const Comparison comparison = compare_engines(workload, {2, std::chrono::milliseconds(300)}, 2);
  BOOST_REQUIRE_EQUAL(comparison.rows.size(), 5U);
  const Measurement& backtrack = comparison.rows[0];
  const Measurement& simd = comparison.rows[3];
  BOOST_CHECK(backtrack.rate_is_bound && backtrack.finished < 20 && !backtrack.percentiles);
  BOOST_CHECK(!simd.rate_is_bound && simd.speedup_is_bound && simd.finished == 20);
  BOOST_CHECK_EQUAL(comparison.rows[4].threads, 2);
  BOOST_CHECK(has(to_table({&comparison, 1}), "slow: 20 puzzles, uniqueness proof"));
  BOOST_CHECK(has(to_table({&comparison, 1}), "mark bounds"));
}

BOOST_AUTO_TEST_CASE(wrong_answers_are_caught) {
  Workload workload{"one", sudoku::Rules(), {}};
  workload.puzzles.givens.push_back(sudoku::parse_grid(puzzle));
  sudoku::Answers answers;
  sudoku::Solver().solve(workload.puzzles, answers);
  std::vector<sudoku::Status> statuses;
  check_answers(workload, "right", answers, statuses);

  std::vector other_statuses{sudoku::Status::multiple};
  BOOST_CHECK_THROW(check_answers(workload, "wrong", answers, other_statuses), std::runtime_error);
  std::swap(answers.solutions[0][0], answers.solutions[0][1]);
  BOOST_CHECK_THROW(check_answers(workload, "wrong", answers, statuses), std::runtime_error);
}

BOOST_AUTO_TEST_CASE(names_stay_text_and_bad_records_are_reported) {
  write("a,\"<&>\".txt", puzzle + "\n" + puzzle.substr(1) + "\n");
  const auto ran = run("dlx bench -q --budget 0.02 --format jsonl --plot chart.svg *.txt");
  BOOST_CHECK_EQUAL(ran.code, 1);
  BOOST_CHECK(has(ran.err, ".txt:2: "));
  BOOST_CHECK(has(ran.out, R"({"set":"a,\"<&>\".txt","job":"first solution","engine":"simd")"));
  BOOST_CHECK(has(read("chart.svg"), "a,\"&lt;&amp;&gt;\".txt"));
  BOOST_CHECK(has(run("dlx bench --budget 0.02 --format csv *.txt").out, R"("a,""<&>"".txt",)"));
}

BOOST_AUTO_TEST_SUITE_END()
