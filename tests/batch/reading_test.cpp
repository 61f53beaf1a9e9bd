// Files that are easy to misread, the flags that overrule each guess, and what is said of the reading.
#include <boost/test/unit_test.hpp>

#include "puzzles.hpp"
#include "shell.hpp"

namespace dlx::test {

BOOST_FIXTURE_TEST_SUITE(reading, Shell)

BOOST_AUTO_TEST_CASE(every_pitfall_is_read_as_meant_or_refused_with_its_cause) {
  struct Case {
    std::string arguments;
    int code;
    std::string starts;  ///< The first five characters of each line of output.
    std::string says{};
  };
  for (const Case& each : std::initializer_list<Case>{
           {"solve answer-beside-prompt.jsonl", 1, "inval inval inval ", "column \"input\""},
           {"check wrong-pairs.js", 1, "wrong wrong wrong "},
           {"check wrong-drawn-pairs.txt", 1, "wrong wrong wrong ", "each with its solution"},
           {"check grids-in-quotes.csv", 0, "ok ok ok ", "solutions in \"solution\""},
           {"solve note-in-quotes.csv", 0, "45681 74519 "},
           {"solve tall-boxes.txt", 0, "12456 ", "size 6x6, boxes 3x2"},
           {"count --limit 2 cages.json", 0, "2+ ", "cages.json:1: warning: \"cages\" may change the rules"},
           {"check --column metadata.puzzle nested.jsonl", 0, "ok ok ok "},
           {"solve lists-by-level.json", 0, "28457 56782 74283 "},
           {"check pandas-columns.json", 2, "", "orient"},
           {"solve question-marks.csv", 0, "28457 "},
           {"solve --blank + plus-blanks.txt", 0, "28457 "},
           {"solve pencil-marks.txt", 0, "28457 ", "drawn grids of candidates"},
           {"solve hash-ids.csv", 0, "45681 ", "hash-ids.csv:2: warning: a grid was skipped"},
           {"solve missing-value.csv", 1, "45681 malfo 74519 ", "the puzzle is empty"},
           {"solve cut-list.json", 2, "45681 45681 ", "cut off"},
           {"solve escape.jsonl", 0, "45681 74519 "},
           {"solve size-36.txt", 2, "", "25 is the largest"},
           {"solve large-under-sizes.txt", 2, "", "25 is the largest"},
           {"solve rule-a-line.iss", 2, "", "join them into one line"},
           {"solve opaque-field.json", 0, "59631 ", "column \"initial_board\""},
           {"solve nested-mask.json", 0, "41322 ", "column \"givens\""},
           {"check object-after-list.json", 0, "ok ok ok "},
           {"solve sudokupad.json", 0, "28431 "},
           {"solve scl-link.txt", 0, "59218 "},
           {"solve cell-objects.json", 2, "", "an object for each cell"},
           {"solve corner-marks.txt", 0, "fnclg "},
           {"solve flagged-marks.txt", 1, "malfo ", "row 3 has '*'"},
           {"solve one-odd-list.json", 0, "71395 36591 37862 5BA97 "},
           {"solve --column board small-beside-rules.json", 0, "42313 "},
           {"solve odd-even.json", 0, "34122 "},
           {"check tall-table.csv", 2, "", "--box 3x2"},
           {"check --box 3x2 tall-table.csv", 0, "ok ok ok ok "},
           {"solve jigsaw-map.txt", 2, "", "--regions"},
           {"solve puzzle-and-map.txt", 2, "", "--regions"},
           {"solve plus-unnamed.txt", 1, "malfo ", "--blank '+'"},
           {"check link-solution.txt", 1, "wrong ", "wrong-solution"},
           {"count rule-in-cage.json", 0, "24 "},
           {"count spaced-rules.txt", 0, "24 "},
           {"count metadata-key.json", 0, "288 "},
           {"count zero-little-killer.json", 0, "288 "},
           {"solve unwarned-rule.json", 1, "32411 ", "renban"},
           {"solve prose-rule.json", 1, "51762 ", "ruleset"},
           {"solve first-line-cut.txt", 1, "malfo 86419 68519 68357 ", ":1: the puzzle has 15 cells"}}) {
    const RunResult ran =
        run("cd \"$FORMATS/pitfalls\"; dlx " + each.arguments + " --format line | cut -c-5 | tr '\\n' ' '");
    BOOST_TEST((ran.code == each.code && ran.out == each.starts && has(ran.err, each.says)),
               each.arguments << '\n'
                              << ran.out << ran.err);
  }
}

BOOST_AUTO_TEST_CASE(a_file_without_a_puzzle_gives_no_output) {
  for (const std::string input :
       {"<?xml version=\"1.0\"?>\n<sudoku>\n<cell value=\"3\"/>\n</sudoku>\n", "id,puzzle\n"}) {
    const RunResult ran = run("dlx solve", input);
    BOOST_TEST((ran.code == 2 && ran.out.empty() && has(ran.err, "no puzzle was found")), input << ran.out);
  }
  BOOST_TEST(run("dlx solve", "<sudoku>\n<p>" + puzzle + "</p>\n</sudoku>\n").out == solution + '\n');
}

BOOST_AUTO_TEST_CASE(a_record_longer_than_the_first_read_is_still_detected) {
  std::string object = R"({"puzzle":")" + puzzle + '"';
  std::string header = "puzzle";
  for (int column = 0; column < 20'000; ++column) {
    object += ",\"note " + std::to_string(column) + "\":1";
    header += ",note " + std::to_string(column);
  }
  write("objects", repeated(object + "}\n", 3));
  write("table", header + '\n' + repeated(puzzle + repeated(",a", 20'000) + '\n', 3));
  for (const std::string name : {"objects", "table"}) {
    const RunResult ran = run("dlx solve --format line " + name);
    BOOST_TEST((ran.out == repeated(solution + '\n', 3) && has(ran.err, "column \"puzzle\"")), ran.err);
  }
}

BOOST_AUTO_TEST_CASE(generated_puzzles_read_back_in_their_own_symbols) {
  for (const std::string flags :
       {"--symbols 0123", "--symbols abcdef", "--symbols 012345678", "--symbols WORDPLAYS",
        "--symbols 0123456789ABCDEF --clues 200", "--size 25 --symbols numbers --clues 560"}) {
    for (const std::string format : {"line", "grid", "csv", "jsonl"}) {
      const std::string make = "dlx generate --seed 1 -n 2 --solutions " + flags + " --format ";
      const RunResult ran = run(make + format + " -o made && dlx solve made --format line");
      const std::string given = flags.substr(0, flags.find(" --clues"));
      BOOST_TEST((ran.code == 0 && std::ranges::count(ran.out, '\n') == 2),
                 flags << ' ' << format << ran.err);
      BOOST_TEST(ran.out == run("dlx solve made --format line " + given).out);
    }
  }
}

BOOST_AUTO_TEST_CASE(the_solution_within_a_puzzle_of_fpuzzles_is_its_stored_one) {
  const std::string link = "$(cat \"$FORMATS/pitfalls/link-solution.txt\")";
  for (const std::string& form : {"id,puzzle\\n1," + link, "{\\\"puzzle\\\":\\\"" + link + "\\\"}"}) {
    const RunResult ran = run("echo -e \"" + form + "\" | dlx check --format line");
    BOOST_TEST(ran.out.starts_with("wrong-solution r"), form << ran.out << ran.err);
  }
}

BOOST_AUTO_TEST_CASE(the_summary_says_how_a_file_was_read) {
  const std::string table = "My set\nid,Quiz,key\n# none\n1," + puzzle + ',' + solution + '\n';
  BOOST_TEST(run("dlx solve", table)
                 .err.starts_with("Read as a table, column \"Quiz\", solutions in \"key\", size 9x9, boxes "
                                  "3x3.\nSkipped 2 lines "));
  BOOST_TEST(run("dlx solve -q", "# " + puzzle + '\n' + puzzle).err.empty());
  BOOST_TEST(
      has(run("dlx solve", repeated("# " + puzzle + '\n', 25) + puzzle).err, "... and 5 more warnings\n"));
}

BOOST_AUTO_TEST_CASE(from_overrides_detection) {
  const std::string table = "id,puzzle\n1," + puzzle + '\n';
  BOOST_TEST(run("dlx solve --from lines", table).out == solution + '\n');
  BOOST_TEST(run("dlx solve --from csv", table).out == run("dlx solve", table).out);
  BOOST_TEST(run("dlx solve --from json", table).code == 2);
  BOOST_TEST(run("dlx solve --format grid | dlx check --from grid --format line", puzzle).out == "ok\n");
}

BOOST_AUTO_TEST_CASE(pencil_marks_exclude_the_digits_that_they_lack) {
  const std::string without_two = "sed '2s/128 /18  /' \"$FORMATS/pitfalls/pencil-marks.txt\"";
  BOOST_TEST(run(without_two + " | dlx solve --format line").out == "unsolvable\n");
}

BOOST_AUTO_TEST_CASE(a_grid_of_spaced_numbers_is_found_beside_long_fields) {
  for (const std::string command : {"rate", "explain"}) {
    const std::string make =
        "dlx generate --size 12 --symbols numbers --clues 140 --format csv | dlx " + command;
    BOOST_TEST(run(make + " | dlx count --format line").out == "1\n", command);
  }
}

BOOST_AUTO_TEST_CASE(a_solution_beside_its_puzzle_changes_with_it) {
  const std::string pairs[]{"Puzzle: " + puzzle + "\nSolution: " + solution + '\n',
                            "[[\"" + solution + "\",\n\"" + puzzle + "\"]]",
                            R"({"m":{"puzzle":")" + puzzle + R"("},"answer":")" + solution + "\"}"};
  for (const std::string& pair : pairs) {
    const RunResult ran = run("dlx augment -q | dlx check --format jsonl", pair);
    BOOST_TEST((has(ran.out, "\"dlx_solution_ok\":true") && !has(ran.out, puzzle)), ran.out << ran.err);
  }
}

BOOST_AUTO_TEST_CASE(control_characters_in_a_name_are_escaped) {
  const RunResult ran = run("dlx solve --column nope", "a\x1B[2J,puzzle\n1," + puzzle);
  BOOST_TEST((has(ran.err, "a\\u001b[2J") && !has(ran.err, "\x1B")));
}

BOOST_AUTO_TEST_CASE(the_row_names_of_r_keep_their_columns) {
  BOOST_TEST(run("dlx solve --format jsonl", "\"level\" \"puzzle\"\n\"a\" 3 \"" + puzzle + "\"\n")
                 .out.starts_with(R"({"1":"a","level":"3","puzzle":)"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace dlx::test
