// The output formats, and the user's fields passing through them.
#include <boost/test/unit_test.hpp>

#include "puzzles.hpp"
#include "shell.hpp"

namespace dlx::test {

BOOST_FIXTURE_TEST_SUITE(formats, Shell)

BOOST_AUTO_TEST_CASE(a_table_keeps_its_bytes_and_gains_columns) {
  const std::string row = " 007;\"a;\"\"b\"\"\nc\";" + puzzle;
  const std::string expected = "id;\"note\";Puzzle;dlx_status;dlx_solution\n" + row + ";unique;" + solution +
                               "\n8;short;;malformed;\n9;;" + clashing + ";invalid;;extra\n";
  const std::string input =
      "\xEF\xBB\xBFid;\"note\";Puzzle\r\n" + row + "\r\n8;short\r\n9;;" + clashing + ";extra";
  BOOST_TEST(run("dlx solve", input).out == expected);
  BOOST_TEST(run("dlx solve", expected).out == expected);
}

BOOST_AUTO_TEST_CASE(a_column_for_each_cell_is_checked_and_corrected_in_place) {
  const auto table = [](const std::string& givens, const std::string& stored) {
    std::string text = "id";
    for (int cell = 0; cell < 162; ++cell) text += (cell < 81 ? ",p" : ",s") + std::to_string(cell % 81);
    text += "\n7";
    for (const char cell : givens + stored) {
      text += cell == '.' ? std::string(",0.0") : std::string{',', cell} + ".0";
    }
    return text + '\n';
  };
  BOOST_TEST(run("dlx check --format line", table(puzzle, mistyped_grid)).out ==
             "wrong-solution r1c1 9->2\n");
  BOOST_TEST(run("dlx typo --fix --column s0", table(puzzle, mistyped_grid)).out == table(puzzle, solution));
  BOOST_TEST(run("dlx typo --fix --slips digit", table(unsolvable, solution)).out ==
             table('2' + puzzle.substr(1), solution));
  BOOST_TEST(run("dlx augment | dlx solve | dlx check --format line", table(puzzle, solution)).out == "ok\n");
}

BOOST_AUTO_TEST_CASE(check_names_a_column_of_predictions_that_it_did_not_score) {
  const std::string table = "puzzle,prediction\n" + puzzle + ',' + mistyped_grid + '\n';
  BOOST_TEST(has(run("dlx check", table).err, "\"prediction\" was not scored"));
  BOOST_TEST(!has(run("dlx check --prediction prediction", table).err, "not scored"));
}

BOOST_AUTO_TEST_CASE(bars_separate_the_fields_of_a_markdown_table) {
  BOOST_TEST(run("dlx solve --format jsonl", "| id | puzzle |\n|---|---|\n| 1 | " + puzzle + " |\n")
                 .out.starts_with(R"({"id":" 1 ","puzzle":)"));
}

BOOST_AUTO_TEST_CASE(a_grid_whose_blanks_are_spaces_is_rewritten_in_place) {
  const std::string spaced = "dlx solve --format grid | tr 1 ' '";
  BOOST_TEST(run(spaced + " | dlx augment | dlx check --format line", puzzle).out == "ok\n");
}

BOOST_AUTO_TEST_CASE(a_stray_quote_loses_no_row) {
  const RunResult ran = run("dlx solve", "puzzle,note\n" + puzzle + ",\"5 inch\n" + puzzle + ",b\n");
  BOOST_TEST(ran.out == "puzzle,note,dlx_status,dlx_solution\n" + puzzle + ",\"\"\"5 inch\",unique," +
                            solution + '\n' + puzzle + ",b,unique," + solution + '\n');
}

BOOST_AUTO_TEST_CASE(fields_over_several_lines_survive_parallel_reading) {
  const std::string rows =
      repeated("plain," + puzzle + '\n', 3000) + repeated("\"a\nb,\n\"," + puzzle + '\n', 9000);
  write("t.csv", "note,puzzle\n" + rows);
  BOOST_TEST(run("dlx solve -j3 --format line t.csv | uniq -c").out == "  12000 " + solution + '\n');
}

BOOST_AUTO_TEST_CASE(objects_keep_their_bytes_and_gain_members) {
  const std::string members = R"({"id": 1.50, "tags": ["\u00e9", {}], "board": ")" + puzzle + '"';
  const std::string expected = members + R"(,"dlx_status":"unique","dlx_solution":")" + solution + "\"}\n" +
                               R"({"board":"{\"id\": 2","dlx_status":"malformed","dlx_solution":null})" +
                               '\n';
  BOOST_TEST(run("dlx solve", members + "}\n{\"id\": 2\n").out == expected);
  BOOST_TEST(run("dlx solve", expected).out == expected);
}

BOOST_AUTO_TEST_CASE(formats_convert_to_each_other) {
  const std::string results = R"(,"dlx_status":"unique","dlx_solution":")" + solution + "\"}\n";
  BOOST_TEST(run("dlx solve --format jsonl", "n,puzzle\n\"a\"\"\\\t\"," + puzzle).out ==
             R"({"n":"a\"\\\t","puzzle":")" + puzzle + '"' + results);
  BOOST_TEST(run("dlx solve --format jsonl", puzzle).out == "{\"puzzle\":\"" + puzzle + '"' + results);
  BOOST_TEST(run("dlx solve --format csv", R"({"n":"\u00e9,","puzzle":")" + puzzle + "\"}").out ==
             "n,puzzle,dlx_status,dlx_solution\n\"\u00e9,\"," + puzzle + ",unique," + solution + '\n');
  BOOST_TEST(run("dlx solve", "[\n {\n  \"puzzle\": \"" + puzzle + "\"\n }\n]").out ==
             "{\"puzzle\": \"" + puzzle + '"' + results);
}

BOOST_AUTO_TEST_CASE(text_that_is_not_utf8_passes_through_tables_and_is_not_changed_to_suit_json) {
  for (const std::string lead : {"name,puzzle\nJos\xE9,", "r\xF4le,puzzle\na,"}) {
    const RunResult ran = run("dlx solve --format jsonl", lead + puzzle);
    BOOST_TEST((ran.code == 2 && ran.out.empty() && has(ran.err, "is not UTF-8")));
  }
  BOOST_TEST(has(run("dlx solve", "name,puzzle\nJos\xE9," + puzzle).out, "\nJos\xE9,"));
  const RunResult damaged = run("dlx solve --format jsonl", "puzzle,n\n\xFF,1\n" + puzzle + ",2\n");
  BOOST_TEST((damaged.code == 1 && has(damaged.out, "\uFFFD") && has(damaged.out, solution)));
}

BOOST_AUTO_TEST_CASE(grids_are_separated_by_one_empty_line) {
  const std::string drawn =
      "+-----+-----+\n| 1 2 | 3 4 |\n| 3 4 | 1 2 |\n+-----+-----+\n| 2 1 | 4 3 |\n| 4 3 | 2 1 "
      "|\n+-----+-----+\n";
  BOOST_TEST(run("dlx solve --format grid", "123434122143432.\n11..............\n.234341221434321\n").out ==
             drawn + "\ninvalid\n\n" + drawn);
  BOOST_TEST(run("dlx typo", drawn).out == "ok\n" + drawn);
}

BOOST_AUTO_TEST_CASE(every_size_reads_its_own_output) {
  const RunResult ran = run(R"(
    for file in "$FORMATS"/read/size*.txt; do for format in line grid csv jsonl; do
      dlx solve --format line "$file" | dlx solve --format $format | dlx solve --format line |
        cmp - "${file%.*}.expected" && echo -n .
    done; done)");
  BOOST_TEST(ran.out == std::string(24, '.'));
}

BOOST_AUTO_TEST_CASE(several_inputs_follow_the_first) {
  write("a.csv", "id,puzzle\n1," + puzzle);
  write("b.tsv", "id\tpuzzle\n2,5\t" + puzzle);
  write("c.txt", "123434122143432.");
  const std::string tail = puzzle + ",unique," + solution + '\n';
  BOOST_TEST(run("dlx solve a.csv b.tsv").out ==
             "id,puzzle,dlx_status,dlx_solution\n1," + tail + "\"2,5\"," + tail);
  BOOST_TEST(run("dlx solve c.txt - a.csv", puzzle).out ==
             "1234341221434321\n" + repeated(solution + '\n', 2));
  const RunResult mixed = run("dlx solve a.csv c.txt");
  BOOST_TEST(mixed.code == 2);
  BOOST_TEST(has(mixed.err, "c.txt: its columns differ"));
}

BOOST_AUTO_TEST_CASE(two_possible_columns_need_a_choice) {
  const std::string table = "a,b\n" + clashing + ',' + puzzle + '\n';
  BOOST_TEST(has(run("dlx solve", table).err, "--column"));
  BOOST_TEST(run("dlx solve", table).code == 2);
  BOOST_TEST(run("dlx solve --format line --column B", table).out == solution + '\n');
  BOOST_TEST(run("dlx solve --format line --column 1", table).out == "invalid\n");
  BOOST_TEST(has(run("dlx solve --column c", table).err, "the columns are a, b"));
}

BOOST_AUTO_TEST_CASE(a_table_keeps_its_columns_if_its_puzzles_are_in_prompts_or_wrapped_arrays) {
  const auto as_numpy_prints = [](std::string grid) {
    std::ranges::replace(grid, '.', '0');
    std::string text = "\"[";
    for (std::size_t cell = 0; cell < grid.size(); ++cell) {
      (text += grid[cell]) += cell % 37 == 36 ? "\n " : " ";
    }
    return text + "]\"";
  };
  const std::string in_prose = "\"Solve, please: " + puzzle + "\",\"{'ground_truth': '" + solution + "'}\"";
  const std::string wrapped = as_numpy_prints(puzzle) + ',' + as_numpy_prints(solution);
  for (const std::string& row : {"7,Solve: " + puzzle, in_prose, wrapped}) {
    const std::string table = "first,second\n" + repeated(row + '\n', 6);
    std::string solved = row;
    solved.append(",unique,").append(solution).append("\n");
    BOOST_TEST(run("dlx solve", table).out == "first,second,dlx_status,dlx_solution\n" + repeated(solved, 6));
    BOOST_TEST(run("dlx filter", table).out == table);
  }
  const std::string wrong =
      "prompt,reward_model\nSolve: " + puzzle + ",{'ground_truth': '" + mistyped_grid + "'}\n";
  BOOST_TEST(run("dlx check --format line", wrong).out == "wrong-solution r1c1 9->2\n");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace dlx::test
