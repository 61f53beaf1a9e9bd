// Every solution of a puzzle: dlx count, solve --all and export.
#include <boost/test/unit_test.hpp>

#include "puzzles.hpp"
#include "shell.hpp"

namespace dlx::test {

BOOST_FIXTURE_TEST_SUITE(count_command, Shell)

BOOST_AUTO_TEST_CASE(count_gives_the_number_or_the_limit) {
  const std::string input = lines({three_solutions, many_solutions, puzzle, unsolvable, clashing});
  for (const std::string engine : {"simd", "dlx", "backtrack"}) {
    const RunResult ran = run("dlx count --engine " + engine, input);
    BOOST_TEST(ran.out == "3\n74\n1\n0\n0\n");
    BOOST_TEST(ran.code == 0);
    BOOST_TEST(run("dlx count --limit 10 --engine " + engine, input).out == "3\n10+\n1\n0\n0\n");
  }
  BOOST_TEST(run("dlx count", "................\n").out == "288\n");
  BOOST_TEST(run("dlx count --variant diagonal", "................\n").out == "48\n");
  BOOST_TEST(run("dlx count", empty_grid).out == "1000000+\n");
  BOOST_TEST(run("dlx count --limit 0", input).code == 2);
  BOOST_TEST(run("dlx count --limit 10 --format jsonl", many_solutions).out ==
             R"({"puzzle":")" + many_solutions + R"(","dlx_status":"10+","dlx_count":10})" + '\n');

  const RunResult late =
      run("dlx count --limit 99999999999 --timeout 0.02", lines({empty_grid, "1" + puzzle}));
  BOOST_TEST(late.out == "timeout\nmalformed\n");
  BOOST_TEST(late.code == 1);
}

BOOST_AUTO_TEST_CASE(all_lists_each_solution_once_and_in_the_records_order) {
  write("many", many_solutions);
  BOOST_TEST(run("dlx solve --all many | wc -l").out == "74\n");
  BOOST_TEST(run("dlx solve --all many | cut -c1-81 | sort -u | grep -x '" + many_solutions +
                 "' | dlx typo | grep -cx ok")
                 .out == "74\n");
  BOOST_TEST(run("dlx solve --all --format csv | cut -d, -f2",
                 lines({puzzle, two_solutions, "1" + puzzle, unsolvable, three_solutions}))
                 .out == lines({"dlx_status", "unique", "multiple", "multiple", "malformed", "unsolvable",
                                "multiple", "multiple", "multiple"}));
  BOOST_TEST(run("dlx solve --all", puzzle).code == 0);
  BOOST_TEST(run("dlx solve --all --limit 5 many | wc -l").out == "5\n");
  BOOST_TEST(run("dlx solve --all --first many").code == 2);
  BOOST_TEST(run("dlx solve --limit 5 many").code == 2);

  write("mixed", repeated(lines({puzzle, three_solutions, clashing}), 1000));
  BOOST_TEST(run("cmp <(dlx solve --all -j1 mixed) <(dlx solve --all -j3 mixed)").code == 0);
}

BOOST_AUTO_TEST_CASE(all_streams_an_endless_list) {
  BOOST_TEST(run("dlx solve --all | head -5000 | sort -u | wc -l", empty_grid).out == "5000\n");
  BOOST_TEST(run("dlx solve --all --timeout 0.05 | tail -1", empty_grid).out == "timeout\n");
}

BOOST_AUTO_TEST_CASE(an_exported_problem_has_the_puzzles_solutions) {
  const auto count = [&](const std::string& flags, const std::string& input) {
    return run("dlx export " + flags + " | dlx cover --count", input).out;
  };
  BOOST_TEST(count("", many_solutions) == "74\n");
  BOOST_TEST(count("", solution) == "1\n");
  BOOST_TEST(count("", clashing) == "0\n");
  BOOST_TEST(count("", "id,puzzle\n1," + three_solutions) == "3\n");
  BOOST_TEST(count("--variant diagonal", "................") == "48\n");
  BOOST_TEST(run("dlx export | dlx cover | grep -w r1c2", puzzle).out == "r1c2 r1d7 c2d7 b1d7\n");

  for (const std::string& second : {puzzle, '1' + puzzle}) {
    const RunResult several = run("dlx export", lines({puzzle, second}));
    BOOST_TEST(several.code == 2);
    BOOST_TEST(several.out.empty());
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace dlx::test
