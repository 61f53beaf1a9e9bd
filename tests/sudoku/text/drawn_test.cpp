// Grids that are drawn one row a line.
#include "samples.hpp"

namespace dlx::test {

BOOST_AUTO_TEST_SUITE(drawn_text)

BOOST_AUTO_TEST_CASE(drawn_grids) {
  struct Style {
    std::string between, blank, after_band, after_grid;
  };
  for (const Style& style : std::initializer_list<Style>{{"", "0", "", ""},
                                                         {"", ".", "---------\n", "\n"},
                                                         {"", "-", "", ""},
                                                         {" ", "-", "------+-------+------\n", "\nGrid 2\n"},
                                                         {" ", "_", "\n", "\n\n"},
                                                         {" ", "-1", "", "2026-12-25\n"},
                                                         {" | ", "x", "*---*---*\n", "17\n"},
                                                         {",", "", "", "\n"},
                                                         {",", "", "", ""},
                                                         {";", "0", "", ";;;;;;;;\n"},
                                                         {",", "None", "", "\n"},
                                                         {"\t", "", "", "\n"},
                                                         {"\u00A0", ".", "", "\n"}}) {
    const auto draw = [&](const std::string& givens) {
      return drawn(givens, style.between, style.blank, "\n", style.after_band) + style.after_grid;
    };
    check_reads("Two grids\n" + draw(puzzle) + draw(top_empty), both);
  }
  check_reads("0,1,2,3,4,5,6,7,8\n" + drawn(puzzle, ",", "0") + "\n123456\n" + drawn(top_empty, "", "0"),
              both);
  check_reads(drawn(puzzle, "", ".", "\n\n") + top_empty + '\n', both);
  check_reads(drawn(puzzle, "", ".").insert(50, "\n") + drawn(top_empty, "", "."), both);
}

BOOST_AUTO_TEST_CASE(column_numbers_and_row_labels_are_not_cells) {
  struct Style {
    std::string column_numbers, before, labels, between, blank, after_row, after_band;
  };
  const std::string digits = "123456789";
  for (const Style& style : std::initializer_list<Style>{
           {"1 2 3 4 5 6 7 8 9\n", "", digits, " ", ".", "\n", ""},
           {"123456789\n", "", digits, "", "0", "\n", "\n"},
           {"  1 2 3 4 5 6 7 8 9\n+---+\n", "? |", "ABCDEFGHJ", " ", ".", "|\n", "+---+\n"},
           {"  a b c d e f g h i\n", "? ", "987654321", " ", "-", "\n", ""},
           {"   0  1  2  3  4  5  6  7  8\n", "?  ", "012345678", "  ", "0", "\n", ""},
           {",0,1,2,3,4,5,6,7,8\n", "?,", "012345678", ",", "", "\n", ""},
           {"", "Row ?: ", digits, "", "0", "\n", ""},
           {"", "?. ", digits, " ", ".", "\n", ""},
           {"|1|2|3|4|5|6|7|8|9|\n|---|---|\n", "| ", digits, " | ", ".", " |\n", ""},
           {"| |1|2|3|4|5|6|7|8|9|\n|---|---|\n", "| r? | ", digits, " | ", ".", " |\n", ""}}) {
    const auto draw = [&](const std::string& givens) {
      return style.column_numbers +
             labelled(drawn(givens, style.between, style.blank, style.after_row, style.after_band),
                      style.before, style.labels) +
             '\n';
    };
    check_reads(draw(puzzle) + draw(top_empty) + draw(solution), both + solution + ' ');
  }
  const std::string rows = drawn(puzzle, " ", ".");
  check_reads(labelled(rows, "? ", "123456798"), "malformed ");
  check_reads("1 2 3 4 5 6 7 8 9\n" + labelled(rows.substr(18), "| ", digits), "malformed ");
  BOOST_TEST(first_error(labelled(replaced(rows, "8 4 1", "8 1"), "? ", digits)) ==
             "row 4 has 8 cells, not 9");
}

BOOST_AUTO_TEST_CASE(a_first_row_that_counts_up_is_still_a_row) {
  std::string grid = solution;
  for (char& digit : grid) digit = static_cast<char>('1' + solution.find(digit));
  const std::string givens = grid.substr(0, 20) + std::string(61, '.');
  const std::string mistyped = grid.substr(0, 80) + '9';
  for (const std::string gap : {"", "\n"}) {
    std::string source;
    std::string expected;
    for (const std::string& cells : {grid, solution, givens, mistyped, grid}) {
      source += drawn(cells, " ", ".") + gap;
      expected += cells + ' ';
    }
    check_reads(source, expected);
  }
  check_reads("123456789\n" + drawn(grid, "", "."), grid + ' ');
}

BOOST_AUTO_TEST_CASE(empty_rows_of_adjacent_grids_are_rows) {
  const std::string second_empty = puzzle.substr(0, 9) + std::string(9, '.') + puzzle.substr(18);
  std::string source;
  std::string expected;
  for (const std::string& cells :
       {puzzle, puzzle, puzzle, top_empty, top_empty, puzzle, top_empty, second_empty}) {
    source += drawn(cells, ",", "");
    expected += cells + ' ';
  }
  check_reads(source, expected);
}

BOOST_AUTO_TEST_CASE(spaces_between_bars_are_blanks) {
  const auto boxed = [](const std::string& cells) {
    return replaced(sudoku::to_drawing(sudoku::parse_grid(cells)), ".", " ");
  };
  const auto markdown = [](const std::string& cells, const std::string& blank) {
    return labelled("|||||||||\n", "|", solution) + "|---|---|\n" +
           labelled(drawn(cells, " | ", blank, " |\n"), "| ", solution);
  };
  const std::string with_empty_rows =
      puzzle.substr(0, 27) + std::string(9, '.') + puzzle.substr(36, 36) + std::string(9, '.');
  for (const std::string& cells : {puzzle, top_empty, with_empty_rows}) {
    const std::string expected = replaced(expand("? $ ? "), "?", cells);
    check_reads(boxed(cells) + '\n' + boxed(solution) + boxed(cells), expected);
    check_reads(replaced(boxed(cells), "|", "\u2502"), cells + ' ');
    std::string wide;
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
      wide += (cell % 3 == 0 ? "| " : "  ") + cells.substr(cell, 1) + (cell % 9 == 8 ? " |\n" : " ");
    }
    if (cells == puzzle) {
      check_reads(replaced(replaced(wide, ".", " "), "\n", "\n+   +   +   +\n"), cells + ' ');
    }
    check_reads(markdown(cells, " ") + '\n' + markdown(solution, "") + '\n' + markdown(cells, ""), expected);
  }
  const std::string last_empty = solution.substr(0, 72) + std::string(9, '.');
  check_reads(replaced(markdown(last_empty, " "), "|---|---|", "|:-:|:-:|:-:|:-:|:-:|:-:|:-:|:-:|:-:|"),
              last_empty + ' ');
  const std::string eight_rows = markdown(puzzle.substr(9), " ");
  check_reads(eight_rows + '\n' + eight_rows, "malformed malformed ");
  const std::string padding = "|       |       |       |\n";
  BOOST_TEST(text::contains(first_error(replaced(boxed(puzzle), "|\n|", "|\n" + padding + '|')), "padding"));
  const std::string dotted = sudoku::to_drawing(sudoku::parse_grid(puzzle));
  check_reads(replaced(dotted, "|\n|", "|\n" + padding + '|'), puzzle + ' ');
  check_reads(replaced(dotted, "| . 1 .", "|   1 ."), "malformed ");
}

BOOST_AUTO_TEST_CASE(a_grid_above_a_one_line_puzzle_is_no_title) {
  const std::string boxed = sudoku::to_drawing(sudoku::parse_grid(puzzle));
  check_reads(boxed + '\n' + top_empty + "\n\n" + boxed, both + puzzle + ' ');
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace dlx::test
