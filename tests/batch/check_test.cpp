// dlx check: verdicts, scores and the report.
#include <boost/test/unit_test.hpp>
#include <dlx/batch/audit.hpp>
#include <nlohmann/json.hpp>

#include "puzzles.hpp"
#include "shell.hpp"

namespace dlx::test {
namespace {

/// In order: all right, a wrong label, a wrong prediction, the other solution, a bad puzzle, a bad record.
const std::string scored_table = lines({"puzzle,solution,guess", puzzle + ',' + solution + ',' + solution,
                                        puzzle + ',' + mistyped_grid + ',' + solution,
                                        puzzle + ',' + solution + ',' + with(with(solution, 1, '.'), 4, '2'),
                                        two_solutions + ',' + solution + ',' + other_solution,
                                        unsolvable + ',' + solution + ',' + solution, "123,,"});

}  // namespace

BOOST_FIXTURE_TEST_SUITE(check_command, Shell)

BOOST_AUTO_TEST_CASE(check_gives_the_first_fault) {
  const RunResult ran = run("dlx check --prediction guess --format line", scored_table);
  BOOST_TEST(ran.out == lines({"ok", "wrong-solution r1c1 9->2", "wrong-prediction r1c2 .->7 r1c5 2->1",
                               "multiple", "unsolvable", "malformed"}));
  BOOST_TEST(ran.code == 1);
  BOOST_TEST(has(ran.err, ":3: the stored solution is wrong in 1 cell\n"));
  BOOST_TEST(has(ran.err, "\nClues\n  24 "));
  BOOST_TEST(has(ran.err, "grid accuracy                3  75.00%  of 4\n"));

  const RunResult fine = run("dlx check --quiet", lines({puzzle, solution}));
  BOOST_TEST(fine.out == "ok\nok\n");
  BOOST_TEST(fine.err.empty());
  BOOST_TEST(fine.code == 0);
}

BOOST_AUTO_TEST_CASE(check_names_a_solution_that_is_missing_cut_short_or_of_another_puzzle) {
  const RunResult ran = run("dlx check --format line",
                            lines({"puzzle,solution", puzzle + ',' + solution, puzzle + ',',
                                   puzzle + ',' + solution.substr(1), puzzle + ',' + other_solution}));
  BOOST_TEST(ran.out == lines({"ok", "wrong-solution", "wrong-solution",
                               "wrong-solution r1c2 1->7 r1c5 7->1 r2c2 7->1 r2c5 1->7"}));
  BOOST_TEST(has(ran.err, ":3: the stored solution is missing"));
  BOOST_TEST(has(ran.err, ":4: the stored solution has 80 cells, not 81"));
}

BOOST_AUTO_TEST_CASE(answers_are_judged_by_the_rules) {
  const auto row = [](const std::string& stored, const std::string& guess) {
    return lines({two_solutions + ',' + stored + ',' + guess});
  };
  const std::string table = "puzzle,solution,guess\n" + row(solution, other_solution) +
                            row(other_solution, solution) +
                            row(with(solution, 1, '3'), with(other_solution, 1, '3')) +
                            row(solution, "987654321" + solution.substr(9));
  const RunResult ran = run("dlx check --prediction 3 | cut -d, -f4- | cut -c1-90", table);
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

BOOST_AUTO_TEST_CASE(the_library_adds_up_the_counts_of_all_threads) {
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

BOOST_AUTO_TEST_SUITE_END()

}  // namespace dlx::test
