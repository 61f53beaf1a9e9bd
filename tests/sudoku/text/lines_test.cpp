// Lists, tables and objects.
#include "samples.hpp"

namespace dlx::test {

BOOST_AUTO_TEST_SUITE(lines_text)

BOOST_AUTO_TEST_CASE(lines_among_other_fields) {
  for (const char* pattern : {
           "@\n%",
           "\xEF\xBB\xBF@\n\xEF\xBB\xBF%\n",
           "Set 12, made 2026-12-25\n==========\n2\n\n  @  \n\n# %\n\t%\t# hard\n",
           "Puzzle #1: @\nPuzzle #2: %\n",
           "1000000000000001 @ ED=1.2/1.2\n0123401234012340 % by J. Doe\n",
           "@:$\n%:$\n",
           "$ @\n$ %\n",
           "'@',\n\"%\",\n",
           "Solution,ID,PUZZLE\n$,1,@\n,,\nSolution,ID,PUZZLE\n$,2,%\n",
           "sep=;\nReport;;\n;;\n#;Rätsel;Lösung\n1;=\"@\";$\n2; '% ;$\n",
           "puzzle_canon,puzzle\n%,@\n\f\n@,%\n",
           ",quiz,answer\n0,@,$\n1,\"%\",\n",
           "| id | puzzle |\n|---|---|\n| 1 | @ |\n| 2 | % |\n",
           "id  puzzle  rating\n1   @  2.5\n12  %  3\n",
           "note\tpuzzle\n\"a\n\"\"b\"\"\"\t@\n5\" disk\t%\n",
           "puzzle,meta\n@,\"{\"\"a\"\": 1}\"\n%,{}\n",
           "<set>\n<p s=\"$\" q=\"@\"/>\n<!-- a -->\n<p s=\"$\" q=\"%\"/>\n</set>\n",
           "{\"solution\":\"$\",\"question\":\"@\"}\n\n{\"question\":\"%\"}\n",
           "[{\"puzzle\":\"@\",\"solution\":\"$\"},{\"puzzle\":\"%\",\"solution\":\"$\"}]",
           "{\"set\": [\n{\n\"puzzle\": \"@\",\n\"solution\": \"$\"\n},\n{\"puzzle\": \"%\"}\n], \"n\": 2}\n",
           "{\"data\":{\"puzzle\":\"@\"}}\n{\"data\":{\"puzzle\":\"%\"}}\n",
           "[\"@\", \"%\"]",
           "[\"@\", \"$\"]\n[\"%\", \"$\"]\n",
           "{'puzzle': '@', 'solution': '$'}\n{'puzzle': '%', 'solution': '$'}\n",
       }) {
    check_reads(expand(pattern), both);
  }
  check_reads(drawn(puzzle, "", ".", " ") + '\n' + drawn(top_empty, ",", "0", ",") + '\n', both);
  const auto literal = [](const std::string& givens) {
    return "\"[" + drawn(givens, ", ", "0", ", ") + "]\"";
  };
  check_reads(
      "puzzle,solution\n" + literal(puzzle) + ',' + literal(solution) + '\n' + literal(top_empty) + ",\n",
      both);
}

BOOST_AUTO_TEST_CASE(an_id_may_begin_as_a_comment_does) {
  for (const char* pattern :
       {"id,puzzle\n#1,@\n# 2,$\n#N/A,%\n", "#1 @\n#2 is harder\n#$\n#2: %\n", "puzzle,n\n@,1\n#$,2\n%,3\n",
        "name,puzzle\n#a hard one,@\n#note,\n#see above, and below\n#,%\n"}) {
    check_reads(expand(pattern), both);
  }
  check_reads(expand("id,puzzle\n1,@\n#2,\n#N/A,4.6E+80\n"), puzzle + " malformed malformed ");
  check_reads("id" + cell_names("c") + "\n1" + cell_fields(puzzle) + "\n#N/A" + cell_fields(top_empty, ""),
              both);
  BOOST_TEST(layout_of(expand("#id,puzzle\n1,@\n")).header == "#id,puzzle");
}

BOOST_AUTO_TEST_CASE(a_long_first_record_does_not_hide_the_format) {
  const std::string prose = replaced(std::string(1000, '~'), "~", "so on\n");
  const std::string board = '[' + drawn(puzzle, ",", "0", ",") + ']';
  BOOST_TEST(
      (layout_of("puzzle,steps\n" + puzzle + ",\"" + prose + "\"\n").format == text::FileFormat::table));
  BOOST_TEST(
      (layout_of("{\"board\":" + board + ",\"steps\":\"" + replaced(prose, "\n", " ") + "\"}\n").format ==
       text::FileFormat::json_lines));
}

BOOST_AUTO_TEST_CASE(a_column_for_each_cell) {
  const auto table = [](const std::string& header, const std::string& lead, const std::string& tail,
                        const std::string& blank) {
    return header + '\n' + lead + cell_fields(puzzle, blank) + tail + '\n' + lead +
           cell_fields(top_empty, blank) + tail + '\n';
  };
  check_reads(table("id" + cell_names("c"), "7", "", ""), both);
  check_reads(table(cell_names(""), "0", "", "0"), both);
  check_reads(table("Title\nUnnamed: 0" + cell_names("", 1) + ",level", "0", ",3", "0"), both);
  check_reads(table("id" + cell_names("s") + cell_names("p"), "12" + cell_fields(solution), "", "."), both);
  check_reads(table("", cell_fields(solution).substr(1), "", "0"), both);
  const std::string header = "id" + cell_names("c") + ",level\n";
  const std::string valid = '2' + cell_fields(top_empty) + ",3\n";
  for (const std::string& damaged : {puzzle.substr(1), puzzle + '1', replaced(puzzle, "8", "B")}) {
    check_reads((header + '1' + cell_fields(damaged) + ",3\n").append(header).append(valid),
                "malformed " + top_empty + ' ');
  }
  std::string numbered;
  for (const char id : {'0', '1', '2', '3'}) numbered += id + cell_fields(top_empty, "") + '\n';
  check_reads(numbered, top_empty + ' ' + top_empty + ' ' + top_empty + ' ' + top_empty + ' ');
  check_reads("p1" + cell_fields(puzzle) + "\n100" + cell_fields(top_empty), both);
  check_reads("Puzzle 1: " + drawn(puzzle, ",", "0", ","), "malformed ");
  const std::string bare = '7' + cell_fields(puzzle) + '\n';
  check_reads(bare, "malformed ");
  const auto layout =
      text::detect_layout(bare, text::SampleEnd::end_of_input, {"2"}).value_or(text::Layout());
  BOOST_TEST(read_all(layout, bare).records == std::vector{puzzle});
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace dlx::test
