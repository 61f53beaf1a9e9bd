// Malformed records, and their error messages.
#include "samples.hpp"

namespace dlx::test {

BOOST_AUTO_TEST_SUITE(damage_text)

BOOST_AUTO_TEST_CASE(damage_is_one_malformed_record_and_never_another_puzzle) {
  const std::string expected = "malformed " + top_empty + ' ';
  const std::string short_line = puzzle.substr(1);
  const std::string with_solution = short_line + ',' + solution;
  const std::string next_line = '\n' + top_empty;
  for (const std::string& damaged : {short_line, short_line + " 7", puzzle + '1', puzzle.substr(0, 30),
                                     replaced(puzzle, "8", "B"), replaced(puzzle, ".", "~"), with_solution}) {
    check_reads(damaged + next_line, expected);
  }
  BOOST_CHECK_THROW(layout_of(expand("@ %\n")), std::runtime_error);
  check_reads(expand("1,2E+76;$\n%;$\n"), expected);
  check_reads(expand("puzzle,solution\n,$\n%,$\n"), expected);
  check_reads(expand("{\"puzzle\": \"@\n{\"puzzle\": \"%\"}\n"), expected);

  for (const std::string after_band : {"", "\n", "---+---+---\n"}) {
    const std::string grid = drawn(puzzle, "", "0", "\n", after_band);
    const std::string next = '\n' + drawn(top_empty, "", "0", "\n", after_band);
    check_reads(grid.substr(10) + next, expected);
    if (after_band.empty()) check_reads(grid.substr(0, 10).append(grid).append(next), expected);
    check_reads(grid.substr(0, grid.size() - 10) + next, expected);
    check_reads(replaced(grid, "300800007", "30800007") + next, expected);
    check_reads(replaced(grid, "300800007", "3OO800007") + next, expected);
    check_reads(replaced(grid, "007100003", "7") + next, expected);
  }
  const std::string flat = '[' + drawn(top_empty, ",", "0", ",") + "]\n";
  check_reads('[' + drawn(short_line, ",", "0", ",") + "]\n" + flat, expected);
  const std::string rows = "[[" + drawn(puzzle, ",", "0", "],[") + "]]\n";
  check_reads(replaced(replaced(rows, ",[]", ""), "6],[0", "],[6,0") + flat, expected);
}

BOOST_AUTO_TEST_CASE(a_truncated_first_line_is_not_a_title) {
  for (const std::string& truncated :
       {puzzle.substr(0, 6), puzzle.substr(70) + " 1.5", solution.substr(70)}) {
    check_reads(truncated + expand("\n@\n%\n"), "malformed " + both);
    check_reads(truncated + expand("\n@,$\n%,$\n"), "malformed " + both);
  }
  for (const std::string title : {"1000000", "20261225", "2026.12.25", "1.0", "......"}) {
    check_reads(title + expand("\n@\n%\n"), both);
  }
}

BOOST_AUTO_TEST_CASE(a_grid_of_another_size_is_a_malformed_record) {
  const std::string expected = puzzle + " malformed " + top_empty + ' ';
  for (const char* small :
       {"0023\n0041\n1004\n0002\n", "00|23\n00|41\n--+--\n10|04\n00|02\n", "0023004110040002\n"}) {
    check_reads(drawn(puzzle, "", "0") + small + drawn(top_empty, "", "0"), expected);
  }
  check_reads('[' + drawn(puzzle, ",", "0", ",") + "]\n[[0,0,2,3],[0,0,4,1],[1,0,0,4],[0,0,0,2]]\n[" +
                  drawn(top_empty, ",", "0", ",") + ']',
              expected);
}

BOOST_AUTO_TEST_CASE(a_grid_with_unknown_blanks_is_not_skipped) {
  const std::string valid = drawn(top_empty, " ", ".");
  const std::string around = valid + "\n@\n" + valid;
  const std::string expected = top_empty + " malformed " + top_empty + ' ';
  for (const std::string blank : {"~", "\u00B7", "\u25A1", " ", ""}) {
    for (const std::string between : {"", " "}) {
      check_reads(replaced(around, "@", drawn(puzzle, between, blank)), expected);
    }
  }
  check_reads(valid + '\n' + drawn(puzzle, " | ", "~", "\n+---+\n"), top_empty + " malformed ");
  BOOST_TEST(first_error(drawn(puzzle, " ", "\u00B7")).starts_with("row 1 has '\u00B7'"));
}

BOOST_AUTO_TEST_CASE(errors_say_what_is_wrong) {
  BOOST_TEST(first_error(puzzle.substr(1)) == "the puzzle has 80 cells, not 81");
  BOOST_TEST(first_error(replaced(puzzle, "9", "é")).starts_with("the puzzle has 'é'"));
  BOOST_TEST(first_error(drawn(puzzle, " ", ".").substr(18)) == "the grid has 8 rows, not 9");
  BOOST_TEST(first_error(replaced(drawn(puzzle, " ", "."), "8 4 1", "8 1")) == "row 4 has 8 cells, not 9");
  BOOST_TEST(first_error(puzzle + "\nTotal") == "expected the puzzle, but found 'Total'");
  BOOST_TEST(text::contains(first_error("7.49E+80"), "spreadsheet"));
  BOOST_TEST(text::contains(first_error(replaced(puzzle, ".", "0").substr(4)), "spreadsheet"));
  BOOST_TEST(first_error(puzzle + '\n' + puzzle) == "the text holds 2 puzzles, not 1");
  BOOST_TEST(first_error(puzzle + "\n12345") == "the puzzle has 5 cells, not 81");
  BOOST_TEST(first_error("") == "the text holds 0 puzzles, not 1");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace dlx::test
