// dlx typo, and the records that --fix writes back.
#include <boost/test/unit_test.hpp>

#include "puzzles.hpp"
#include "shell.hpp"

namespace dlx::test {

BOOST_FIXTURE_TEST_SUITE(typo_command, Shell)

BOOST_AUTO_TEST_CASE(typo_prints_each_status) {
  const RunResult ran =
      run("dlx typo", solution + '\n' + puzzle + '\n' + mistyped_grid + '\n' + two_solutions + "\n?\n");
  BOOST_TEST(ran.out == "ok\nok\ntypo r1c1 9->2\nmultiple\nmalformed\n");
  BOOST_TEST(ran.code == 1);
  BOOST_TEST(run("dlx typo --max-typos 0", mistyped_grid).out == "unrepairable\n");
  BOOST_TEST(run("dlx typo --format csv", mistyped_grid).out ==
             "puzzle,dlx_status,dlx_repairs\n" + mistyped_grid + ",typo,r1c1 9->2\n");
}

BOOST_AUTO_TEST_CASE(typo_lists_every_smallest_repair_and_fixes_only_a_sole_one) {
  const std::string doubtful = with(puzzle, 18, '5');
  const std::string swapped = with(with(solution, 1, '1'), 4, '7');
  const std::string input =
      lines({unsolvable, doubtful, swapped, two_solutions, with(mistyped_grid, 80, '1')});
  BOOST_TEST(
      run("dlx typo --slips digit", input).out ==
      lines({"typo r1c1 4->2", "ambiguous r2c6 2->3 | r2c6 2->4 | r3c1 5->3",
             "ambiguous r1c2 1->7 r1c5 7->1 | r2c2 1->7 r2c5 7->1", "multiple", "typo r1c1 9->2 r9c9 1->9"}));
  BOOST_TEST(run("dlx typo --slips digit --fix --guess", input).out ==
             lines({with(puzzle, 0, '2'), doubtful, swapped, two_solutions, solution}));
  BOOST_TEST(run("dlx typo --max-typos 1", swapped).out == "unrepairable\n");
}

BOOST_AUTO_TEST_CASE(fix_changes_only_the_wrong_cells) {
  const auto table = [](const std::string& grid) {
    return "Grids, 2026\nid;\"grid\";note\n# checked\n1;\"" + grid + "\";\"a;\nb\"\n2;short;\n\n3;" +
           solution + ";\n";
  };
  write("t.csv", table(mistyped_grid));
  BOOST_TEST(run("dlx typo --fix t.csv -o t.csv").code == 1);
  BOOST_TEST(read("t.csv") == table(solution));

  const RunResult arrays =
      run(R"(dlx typo --fix "$FORMATS/reference/typos.txt" -o f && dlx typo f --format line | uniq &&
                            { cmp -l f "$FORMATS/reference/typos.txt" 2>&1 | grep -c '^ *[0-9]'; })");
  BOOST_TEST(arrays.out == "ok\n5\n");
  BOOST_TEST(run("dlx solve --format grid | sed '2s/2/9/' | dlx typo --fix", puzzle).out ==
             run("dlx solve --format grid", puzzle).out);
  BOOST_TEST(run("dlx typo --fix --format jsonl", mistyped_grid).out ==
             "{\"puzzle\":\"" + solution + "\"}\n");
}

BOOST_AUTO_TEST_CASE(records_that_are_written_back_lose_no_field) {
  const std::string note = "\"a\r\nb\",";
  write("t.csv", "note,grid\r\n" + note + mistyped_grid + "\r\n" + note + solution + "\r\n");
  BOOST_TEST(run("dlx typo --fix t.csv").out == "note,grid\n" + repeated(note + solution + '\n', 2));
  BOOST_TEST(has(run("dlx dedup t.csv").out, note));
  const RunResult mixed = run("dlx typo --fix - t.csv", puzzle);
  BOOST_TEST((mixed.code == 2 && has(mixed.err, "t.csv:2: the record would lose its columns")));
  BOOST_TEST(run("cp t.csv u.csv; dlx typo --fix t.csv u.csv -o t.csv; echo $?; cmp t.csv u.csv").out ==
             "2\n");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace dlx::test
