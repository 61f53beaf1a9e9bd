// dlx check, count, solve --all, typo and export as whole commands, at every size and variant.
#include <boost/test/unit_test.hpp>
#include <dlx/batch/audit.hpp>
#include <nlohmann/json.hpp>

#include "puzzles.hpp"
#include "shell.hpp"

using namespace dlx::test;

namespace {

const std::string three_solutions =
    "........6.1...2...3..8....7841..7.....71....3.3...9...1...4..8.7...36....6......9";
const std::string many_solutions = puzzle.substr(0, 80) + '.';  ///< 74 of them.
const std::string other_solution =                              ///< Of `two_solutions`.
    "218573946479612358356894127841367295927158463635429871193745682782936514564281739";
const std::string empty_grid(81, '.');

std::string lines(std::initializer_list<std::string> all) {
  std::string text;
  for (const std::string& line : all) text += line + '\n';
  return text;
}

std::string with(std::string grid, std::size_t cell, char symbol) {
  grid[cell] = symbol;
  return grid;
}

/// In order: all right, a wrong label, a wrong prediction, the other solution, a bad puzzle, a bad record.
const std::string scored_table = lines({"puzzle,solution,guess", puzzle + ',' + solution + ',' + solution,
                                        puzzle + ',' + mistyped_grid + ',' + solution,
                                        puzzle + ',' + solution + ',' + with(with(solution, 1, '.'), 4, '2'),
                                        two_solutions + ',' + solution + ',' + other_solution,
                                        unsolvable + ',' + solution + ',' + solution, "123,,"});

}  // namespace

BOOST_FIXTURE_TEST_SUITE(audit, Shell)

BOOST_AUTO_TEST_CASE(count_gives_the_number_or_the_limit) {
  const std::string input = lines({three_solutions, many_solutions, puzzle, unsolvable, clashing});
  for (const std::string engine : {"simd", "dlx", "backtrack"}) {
    const Ran ran = run("dlx count --engine " + engine, input);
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

  const Ran late = run("dlx count --limit 99999999999 --timeout 0.02", lines({empty_grid, "1" + puzzle}));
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

BOOST_AUTO_TEST_CASE(check_gives_the_first_fault) {
  const Ran ran = run("dlx check --prediction guess --format line", scored_table);
  BOOST_TEST(ran.out == lines({"ok", "wrong-solution r1c1 9->2", "wrong-prediction r1c2 .->7 r1c5 2->1",
                               "multiple", "unsolvable", "malformed"}));
  BOOST_TEST(ran.code == 1);
  BOOST_TEST(has(ran.err, ":3: the stored solution is wrong in 1 cell\n"));
  BOOST_TEST(has(ran.err, "\nClues\n  24 "));
  BOOST_TEST(has(ran.err, "grid accuracy                3  75.00%  of 4\n"));

  const Ran fine = run("dlx check --quiet", lines({puzzle, solution}));
  BOOST_TEST(fine.out == "ok\nok\n");
  BOOST_TEST(fine.err.empty());
  BOOST_TEST(fine.code == 0);
}

BOOST_AUTO_TEST_CASE(check_names_a_solution_that_is_missing_cut_short_or_of_another_puzzle) {
  const Ran ran = run("dlx check --format line",
                      lines({"puzzle,solution", puzzle + ',' + solution, puzzle + ',',
                             puzzle + ',' + solution.substr(1), puzzle + ',' + other_solution}));
  BOOST_TEST(ran.out == lines({"ok", "wrong-solution", "wrong-solution",
                               "wrong-solution r1c2 1->7 r1c5 7->1 r2c2 7->1 r2c5 1->7"}));
  BOOST_TEST(has(ran.err, ":3: the stored solution is missing"));
  BOOST_TEST(has(ran.err, ":4: the stored solution is not a grid of 81 cells"));
}

BOOST_AUTO_TEST_CASE(answers_are_judged_by_the_rules) {
  const auto row = [](const std::string& stored, const std::string& guess) {
    return lines({two_solutions + ',' + stored + ',' + guess});
  };
  const std::string table = "puzzle,solution,guess\n" + row(solution, other_solution) +
                            row(other_solution, solution) +
                            row(with(solution, 1, '3'), with(other_solution, 1, '3')) +
                            row(solution, "987654321" + solution.substr(9));
  const Ran ran = run("dlx check --prediction 3 | cut -d, -f4- | cut -c1-90", table);
  BOOST_TEST(
      ran.out.starts_with(
          lines({"dlx_status,dlx_clues,dlx_solution_ok,dlx_repairs,dlx_prediction_ok,dlx_prediction_repairs",
                 "multiple,77,true,,true,", "multiple,77,true,,true,",
                 "multiple,77,false,r1c2 3->7,false,r1c2 3->1"}) +
          "multiple,77,true,,false,r1c1 9->2 r1c2 8->7 "),
      ran.out);
}

BOOST_AUTO_TEST_CASE(the_report_is_json) {
  write("table.csv", scored_table);
  BOOST_TEST(run("dlx check table.csv --prediction guess --report report.json").code == 1);
  BOOST_TEST(nlohmann::json::parse(read("report.json")) == R"({
    "records": 6,
    "statuses": {"malformed": 1, "multiple": 1, "ok": 1, "unsolvable": 1,
                 "wrong-prediction": 1, "wrong-solution": 1},
    "clues": {"24": 3, "25": 1, "77": 1},
    "solutions": {
      "grids": 4, "right_grids": 3, "grid_accuracy": 0.75,
      "cells": 324, "right_cells": 323, "cell_accuracy": 0.9969135802469136,
      "blanks": 175, "right_blanks": 174, "blank_accuracy": 0.9942857142857143
    },
    "predictions": {
      "grids": 4, "right_grids": 3, "grid_accuracy": 0.75,
      "cells": 324, "right_cells": 322, "cell_accuracy": 0.9938271604938271,
      "blanks": 175, "right_blanks": 174, "blank_accuracy": 0.9942857142857143
    }})"_json);
  for (const std::string flags : {"--report table.csv", "--report ./out -o out", "--report /dev/full -o out",
                                  "--report out --prediction nothing"}) {
    BOOST_TEST(run("dlx check table.csv " + flags + "; echo $?; ls").out == "2\nreport.json\ntable.csv\n");
  }
  BOOST_TEST(read("table.csv") == scored_table);
}

BOOST_AUTO_TEST_CASE(the_library_adds_up_every_threads_tally) {
  const std::size_t header = scored_table.find('\n') + 1;
  write("table.csv", scored_table + repeated(scored_table.substr(header), 999));
  const dlx::batch::Options options{.inputs = {path("table.csv")}, .output = path("out"), .threads = 3};
  const dlx::batch::CheckReport report = dlx::batch::check_files(options, {"guess"});
  BOOST_TEST(report.summary.faults == 5000U);
  BOOST_TEST(report.clues.at(24) == 3000U);
  BOOST_TEST(report.predictions.grids.right == 3000U);
  BOOST_TEST(report.solutions.cells.right == 323'000U);
  BOOST_TEST(dlx::batch::count_files(options).statuses.at("multiple") == 1000U);
}

BOOST_AUTO_TEST_CASE(typo_lists_every_smallest_repair_and_fixes_only_a_sole_one) {
  const std::string doubtful = with(puzzle, 18, '5');
  const std::string swapped = with(with(solution, 1, '1'), 4, '7');
  const std::string input =
      lines({unsolvable, doubtful, swapped, two_solutions, with(mistyped_grid, 80, '1')});
  BOOST_TEST(
      run("dlx typo", input).out ==
      lines({"typo r1c1 4->2", "ambiguous r2c6 2->3 | r2c6 2->4 | r3c1 5->3",
             "ambiguous r1c2 1->7 r1c5 7->1 | r2c2 1->7 r2c5 7->1", "multiple", "typo r1c1 9->2 r9c9 1->9"}));
  BOOST_TEST(run("dlx typo --fix", input).out ==
             lines({with(puzzle, 0, '2'), doubtful, swapped, two_solutions, solution}));
  BOOST_TEST(run("dlx typo --max-typos 1", swapped).out == "unrepairable\n");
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
    const Ran several = run("dlx export", lines({puzzle, second}));
    BOOST_TEST(several.code == 2);
    BOOST_TEST(several.out.empty());
  }
}

BOOST_AUTO_TEST_CASE(pencil_marks_bind_every_command) {
  std::string marks;
  for (const char cell : two_solutions) {
    marks += cell == '.' ? "123456789" : with(".........", cell - '1', cell);
  }
  marks[9] = '.';  // r1c2 is not 1, which rules out the other solution.
  BOOST_TEST(run("dlx count", marks).out == "1\n");
  BOOST_TEST(run("dlx typo", marks).out == "ok\n");
  BOOST_TEST(run("dlx solve --all", marks).out == solution + '\n');
  BOOST_TEST(run("dlx export | dlx cover --count", marks).out == "1\n");
}

BOOST_AUTO_TEST_CASE(every_size_and_variant_is_solved_counted_checked_and_mended) {
  const std::string jigsaw = "--regions aaabbbaacbbdaccbddccedddceeeffeeffff";
  std::vector<std::pair<int, std::string>> kinds{{6, "--box 3x2"},
                                                 {6, jigsaw},
                                                 {9, "--variant diagonal"},
                                                 {9, "--variant windoku"},
                                                 {5, "--regions aaabbaacbbdcccbddceeddeee"}};
  for (const int size : {4, 6, 8, 10, 12, 14, 15, 16})
    kinds.emplace_back(size, "--size " + std::to_string(size));
  for (const auto& kind : kinds) {
    BOOST_TEST_INFO_SCOPE(kind.second);
    const std::size_t cells = kind.first * kind.first;
    const auto dlx = [&](const std::string& command, const std::string& input) {
      return run("dlx " + command + " --format line " + kind.second, input).out;
    };
    const std::string grid = dlx("solve --first", std::string(cells, '.')).substr(0, cells);
    BOOST_REQUIRE_EQUAL(grid.size(), cells);
    const std::string clues = with(grid, cells - 1, '.');
    const std::string mistyped = with(grid, 0, grid[1]);
    const std::string slip = std::string("r1c1 ") + grid[1] + "->" + grid[0];
    const std::string row = clues + ',';
    BOOST_TEST(dlx("solve --all", clues) == grid + '\n');
    BOOST_TEST(dlx("count --limit 3", lines({clues, std::string(cells, '.')})) == "1\n3+\n");
    BOOST_TEST(dlx("typo", lines({grid, mistyped, with(clues, 0, grid[1])})) ==
               lines({"ok", "typo " + slip, "typo " + slip}));
    BOOST_TEST(dlx("check", lines({"puzzle,solution", row + grid, row + mistyped})) ==
               lines({"ok", "wrong-solution " + slip}));
  }
}

BOOST_AUTO_TEST_SUITE_END()
