// The readers: many ways to write the same puzzles, damage, and cuts at every byte.
#include <boost/test/unit_test.hpp>
#include <dlx/sudoku/text.hpp>
#include <filesystem>
#include <fstream>
#include <numeric>
#include <sstream>

#include "reading.hpp"

namespace dlx::test {
namespace {

const std::string first = "....1...6.1...2...3..8....7841..7.....71....3.3...9...1...4..8.7...36....6......9";
const std::string solved =
    "278513946419672358356894127841367295927158463635429871193745682782936514564281739";
const std::string top_empty =
    "..........4....8..13.............27.6..35.4.1.7...2..536...81...821.43.6....3.5..";
const std::string both = first + ' ' + top_empty + ' ';

std::string replaced(std::string source, const std::string& from, const std::string& to) {
  for (std::size_t at = source.find(from); at != std::string::npos; at = source.find(from, at + to.size())) {
    source.replace(at, from.size(), to);
  }
  return source;
}

/// In `form`, @ and % stand for the two puzzles and $ for a solution.
std::string filled(const std::string& form) {
  return replaced(replaced(replaced(form, "@", first), "%", top_empty), "$", solved);
}

std::string drawn(const std::string& puzzle, const std::string& between, const std::string& blank,
                  const std::string& after_row = "\n", const std::string& after_band = "") {
  std::string result;
  for (std::size_t cell = 0; cell < puzzle.size(); ++cell) {
    result += puzzle[cell] == '.' ? blank : puzzle.substr(cell, 1);
    result += cell % 9 == 8 ? after_row : between;
    if (cell == 26 || cell == 53) result += after_band;
  }
  return result;
}

/// Puts each of `labels` in place of `?` in `before`, at the start of a row.
std::string labelled(const std::string& rows, const std::string& before, const std::string& labels) {
  std::istringstream lines(rows);
  std::string result;
  std::size_t row = 0;
  for (std::string line; std::getline(lines, line);) {
    if (!line.empty() && line[0] != '+') result += replaced(before, "?", labels.substr(row++, 1));
    result += line + '\n';
  }
  return result;
}

/// Each cell, or each numbered name, with a comma before it.
std::string cell_fields(const std::string& puzzle, const std::string& blank = "0") {
  return ',' + drawn(puzzle, ",", blank, ",").substr(0, drawn(puzzle, ",", blank, ",").size() - 1);
}
std::string cell_names(const std::string& stem, int from = 0) {
  std::string names;
  for (int cell = from; cell < from + 81; ++cell) names += ',' + stem + std::to_string(cell);
  return names;
}

text::Layout layout_of(const std::string& source) {
  return text::detect_layout(source, text::Opening::whole, {}).value_or(text::Layout());
}

/// Checks too that no cut changes the records or their line numbers.
std::string records_of(const std::string& source) {
  const text::Layout layout = layout_of(source);
  const std::vector<std::string> whole = read_in_parts(layout, source, {source.size()});
  std::vector<std::size_t> every_byte(source.size());
  std::iota(every_byte.begin(), every_byte.end(), 1);
  BOOST_TEST((read_in_parts(layout, source, every_byte) == whole), "byte by byte:\n" << source);
  std::string result;
  for (const std::string& record : whole) result += record.substr(record.find(':') + 1) + ' ';
  return result;
}

void check_reads(const std::string& source, const std::string& expected) {
  for (const std::string line_end : {"\n", "\r\n", "\r"}) {
    BOOST_TEST(records_of(replaced(source, "\n", line_end)) == expected, "reading:\n" << source);
  }
}

std::string first_cause(const std::string& source) {
  try {
    sudoku::parse_grid(source);
  } catch (const std::invalid_argument& error) {
    return error.what();
  }
  return "";
}

}  // namespace

BOOST_AUTO_TEST_SUITE(text_forms)

BOOST_AUTO_TEST_CASE(every_sample_gives_the_same_records_wherever_it_is_cut) {
  int samples = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(DLX_FORMS)) {
    if (!entry.path().has_extension() || entry.path().extension() == ".expected") continue;
    std::ostringstream content;
    content << std::ifstream(entry.path(), std::ios::binary).rdbuf();
    const std::string source = content.str();
    const text::Layout layout = layout_of(source);
    const std::vector<std::string> whole = read_in_parts(layout, source, {source.size()});
    BOOST_TEST(!whole.empty());
    std::size_t differing = 0;
    for (std::size_t end = 0; end < source.size(); ++end) {
      differing += read_in_parts(layout, source, {end, source.size()}) != whole;
    }
    BOOST_TEST(differing == 0U, entry.path());
    ++samples;
  }
  BOOST_TEST(samples == 32);
}

BOOST_AUTO_TEST_CASE(lines_among_other_fields) {
  for (const char* form : {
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
    check_reads(filled(form), both);
  }
  check_reads(drawn(first, "", ".", " ") + '\n' + drawn(top_empty, ",", "0", ",") + '\n', both);
  const auto literal = [](const std::string& puzzle) {
    return "\"[" + drawn(puzzle, ", ", "0", ", ") + "]\"";
  };
  check_reads(
      "puzzle,solution\n" + literal(first) + ',' + literal(solved) + '\n' + literal(top_empty) + ",\n", both);
}

BOOST_AUTO_TEST_CASE(a_long_first_record_does_not_hide_the_form) {
  const std::string prose = replaced(std::string(1000, '~'), "~", "so on\n");
  const std::string board = '[' + drawn(first, ",", "0", ",") + ']';
  BOOST_TEST((layout_of("puzzle,steps\n" + first + ",\"" + prose + "\"\n").form == text::Form::table));
  BOOST_TEST(
      (layout_of("{\"board\":" + board + ",\"steps\":\"" + replaced(prose, "\n", " ") + "\"}\n").form ==
       text::Form::json_lines));
}

BOOST_AUTO_TEST_CASE(drawn_grids) {
  struct Way {
    std::string between, blank, after_band, after_grid;
  };
  for (const Way& way : std::initializer_list<Way>{{"", "0", "", ""},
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
    const auto draw = [&](const std::string& puzzle) {
      return drawn(puzzle, way.between, way.blank, "\n", way.after_band) + way.after_grid;
    };
    check_reads("Two grids\n" + draw(first) + draw(top_empty), both);
  }
  check_reads("0,1,2,3,4,5,6,7,8\n" + drawn(first, ",", "0") + "\n123456\n" + drawn(top_empty, "", "0"),
              both);
  check_reads(drawn(first, "", ".", "\n\n") + top_empty + '\n', both);
  check_reads(drawn(first, "", ".").insert(50, "\n") + drawn(top_empty, "", "."), both);
}

BOOST_AUTO_TEST_CASE(floats_are_cells_if_they_are_whole) {
  for (const std::string fraction : {".", ".0", ".00", ".000000000000000000e+00"}) {
    const auto floats = [&](const std::string& puzzle, const std::string& after_row) {
      return drawn(puzzle, fraction + ' ', "0", fraction + after_row);
    };
    check_reads(floats(first, "\n") + floats(top_empty, "\n"), both);
    check_reads(floats(first, " ") + '\n' + floats(top_empty, ",") + '\n', both);
    check_reads(replaced("[[" + floats(first, "]\n [") + ']', "\n []", "]"), first + ' ');
    check_reads('[' + floats(first, "\n ") + "]\n", first + ' ');
  }
  const text::Symbols numbers = text::Symbols::numbers(16);
  BOOST_TEST(numbers.digit("1.200e+01") == 12);
  BOOST_TEST(numbers.digit("12.") == 12);
  BOOST_TEST(numbers.digit("-1.0") == sudoku::blank);
  for (const char* cell : {"1.5", "1.25e+01", "1.7e+01", "1.0e+02", "1.0e-01", "-2.0"}) {
    BOOST_TEST(numbers.digit(cell) == text::not_a_cell, cell);
  }
  check_reads(replaced(drawn(first, " ", "."), "8 4 1", "8. 4 1"), "malformed ");
}

BOOST_AUTO_TEST_CASE(a_column_for_each_cell) {
  const auto table = [](const std::string& header, const std::string& lead, const std::string& tail,
                        const std::string& blank) {
    return header + '\n' + lead + cell_fields(first, blank) + tail + '\n' + lead +
           cell_fields(top_empty, blank) + tail + '\n';
  };
  check_reads(table("id" + cell_names("c"), "7", "", ""), both);
  check_reads(table(cell_names(""), "0", "", "0"), both);
  check_reads(table("Title\nUnnamed: 0" + cell_names("", 1) + ",level", "0", ",3", "0"), both);
  check_reads(table("id" + cell_names("s") + cell_names("p"), "12" + cell_fields(solved), "", "."), both);
  check_reads(table("", cell_fields(solved).substr(1), "", "0"), both);
  const std::string header = "id" + cell_names("c") + ",level\n";
  const std::string sound = '2' + cell_fields(top_empty) + ",3\n";
  for (const std::string& damaged : {first.substr(1), first + '1', replaced(first, "8", "B")}) {
    check_reads((header + '1' + cell_fields(damaged) + ",3\n").append(header).append(sound),
                "malformed " + top_empty + ' ');
  }
  const std::string bare = '7' + cell_fields(first) + '\n';
  check_reads(bare, "malformed ");
  const auto layout = text::detect_layout(bare, text::Opening::whole, {"2"}).value_or(text::Layout());
  BOOST_TEST(read_in_parts(layout, bare, {bare.size()}) == std::vector{"1:" + first});
}

BOOST_AUTO_TEST_CASE(rulers_and_row_labels_are_not_cells) {
  struct Way {
    std::string ruler, before, labels, between, blank, after_row, after_band;
  };
  const std::string digits = "123456789";
  for (const Way& way : std::initializer_list<Way>{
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
    const auto draw = [&](const std::string& puzzle) {
      return way.ruler +
             labelled(drawn(puzzle, way.between, way.blank, way.after_row, way.after_band), way.before,
                      way.labels) +
             '\n';
    };
    check_reads(draw(first) + draw(top_empty) + draw(solved), both + solved + ' ');
  }
  const std::string rows = drawn(first, " ", ".");
  check_reads(labelled(rows, "? ", "123456798"), "malformed ");
  check_reads("1 2 3 4 5 6 7 8 9\n" + labelled(rows.substr(18), "| ", digits), "malformed ");
  BOOST_TEST(first_cause(labelled(replaced(rows, "8 4 1", "8 1"), "? ", digits)) ==
             "row 4 has 8 cells, not 9");
}

BOOST_AUTO_TEST_CASE(a_first_row_that_counts_up_is_still_a_row) {
  std::string grid = solved;
  for (char& digit : grid) digit = static_cast<char>('1' + solved.find(digit));
  const std::string puzzle = grid.substr(0, 20) + std::string(61, '.');
  const std::string mistyped = grid.substr(0, 80) + '9';
  for (const std::string gap : {"", "\n"}) {
    std::string source;
    std::string expected;
    for (const std::string& cells : {grid, solved, puzzle, mistyped, grid}) {
      source += drawn(cells, " ", ".") + gap;
      expected += cells + ' ';
    }
    check_reads(source, expected);
  }
  check_reads("123456789\n" + drawn(grid, "", "."), grid + ' ');
}

BOOST_AUTO_TEST_CASE(a_grid_of_another_size_is_a_malformed_record) {
  const std::string expected = first + " malformed " + top_empty + ' ';
  for (const char* small :
       {"0023\n0041\n1004\n0002\n", "00|23\n00|41\n--+--\n10|04\n00|02\n", "0023004110040002\n"}) {
    check_reads(drawn(first, "", "0") + small + drawn(top_empty, "", "0"), expected);
  }
  check_reads('[' + drawn(first, ",", "0", ",") + "]\n[[0,0,2,3],[0,0,4,1],[1,0,0,4],[0,0,0,2]]\n[" +
                  drawn(top_empty, ",", "0", ",") + ']',
              expected);
}

BOOST_AUTO_TEST_CASE(empty_rows_of_packed_grids_are_rows) {
  const std::string second_empty = first.substr(0, 9) + std::string(9, '.') + first.substr(18);
  std::string source;
  std::string expected;
  for (const std::string& cells :
       {first, first, first, top_empty, top_empty, first, top_empty, second_empty}) {
    source += drawn(cells, ",", "");
    expected += cells + ' ';
  }
  check_reads(source, expected);
}

BOOST_AUTO_TEST_CASE(a_barred_grid_with_unwritten_blanks_is_not_skipped) {
  const auto barred = [](const std::string& cells) {
    return labelled(drawn(cells, "|", " ", "|\n"), "|", solved);
  };
  check_reads(barred(first) + '\n' + barred(solved), "malformed " + solved + ' ');
}

BOOST_AUTO_TEST_CASE(arrays) {
  const auto nested = [](const std::string& puzzle, const std::string& between, const std::string& blank,
                         const std::string& after_row) {
    const std::string rows = drawn(puzzle, between, blank, "]" + after_row + "[");
    return "[[" + rows.substr(0, rows.size() - 1) + ']';
  };
  check_reads("[" + nested(first, ",", "null", ",") + ",\n" + nested(top_empty, " ", "0", "\n") + "]", both);
  check_reads("a = np.array(" + nested(first, ", ", "None", ",  # row\n") +
                  ")\nprint(a[0], range(0, 9, 3))\nb = " + nested(top_empty, ",", "''", ","),
              both);
  check_reads("int a[9][9] = {" + drawn(first, ",", "0", ", // 1\n") + "};\nint b[81] = {" +
                  drawn(top_empty, ",\n", "-1", ",\n") + "};",
              both);
  check_reads("{\"board\": " + nested(first, ",", "0", ",") +
                  ", \"solution\": " + nested(solved, ",", "0", ",") + "}",
              first + ' ');
}

BOOST_AUTO_TEST_CASE(damage_is_one_malformed_record_and_never_another_puzzle) {
  const std::string expected = "malformed " + top_empty + ' ';
  const std::string short_line = first.substr(1);
  const std::string with_solution = short_line + ',' + solved;
  const std::string next_line = '\n' + top_empty;
  for (const std::string& damaged : {short_line, short_line + " 7", first + '1', first.substr(0, 30),
                                     replaced(first, "8", "B"), replaced(first, ".", "?"), with_solution}) {
    check_reads(damaged + next_line, expected);
  }
  BOOST_CHECK_THROW(layout_of(filled("@ %\n")), std::runtime_error);
  check_reads(filled("1,2E+76;$\n%;$\n"), expected);
  check_reads(filled("puzzle,solution\n,$\n%,$\n"), expected);
  check_reads(filled("{\"puzzle\": \"@\n{\"puzzle\": \"%\"}\n"), expected);

  for (const std::string after_band : {"", "\n", "---+---+---\n"}) {
    const std::string grid = drawn(first, "", "0", "\n", after_band);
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
  const std::string rows = "[[" + drawn(first, ",", "0", "],[") + "]]\n";
  check_reads(replaced(replaced(rows, ",[]", ""), "6],[0", "],[6,0") + flat, expected);
}

BOOST_AUTO_TEST_CASE(causes_name_the_fault) {
  BOOST_TEST(first_cause(first.substr(1)) == "the puzzle has 80 cells, not 81");
  BOOST_TEST(first_cause(replaced(first, "9", "é")).starts_with("the puzzle has 'é'"));
  BOOST_TEST(first_cause(drawn(first, " ", ".").substr(18)) == "the grid has 8 rows, not 9");
  BOOST_TEST(first_cause(replaced(drawn(first, " ", "."), "8 4 1", "8 1")) == "row 4 has 8 cells, not 9");
  BOOST_TEST(first_cause(first + "\nTotal") == "'Total' stands where the puzzle should be");
  BOOST_TEST(text::contains(first_cause("7.49E+80"), "spreadsheet"));
  BOOST_TEST(text::contains(first_cause(replaced(first, ".", "0").substr(4)), "spreadsheet"));
  BOOST_TEST(first_cause(first + '\n' + first) == "the text holds 2 puzzles, not 1");
  BOOST_TEST(first_cause(first + "\n12345") == "the puzzle has 5 cells, not 81");
  BOOST_TEST(first_cause("") == "the text holds 0 puzzles, not 1");
}

BOOST_AUTO_TEST_CASE(the_fast_conversion_agrees_with_the_table) {
  const text::Symbols symbols;
  int wrong = 0;
  for (std::size_t cell = 0; cell < 81; ++cell) {
    for (int byte = 0; byte < 256; ++byte) {
      std::string word = first;
      word[cell] = static_cast<char>(byte);
      sudoku::Grid grid(81);
      const sudoku::Digit digit = symbols.read_word(word, grid.data()) ? grid[cell] : text::not_a_cell;
      wrong += digit != symbols.digit(word[cell]);
    }
  }
  BOOST_TEST(wrong == 0);
}

BOOST_AUTO_TEST_CASE(every_size_is_read_as_it_is_written) {
  for (const int size : {4, 6, 8, 9, 10, 12, 14, 15, 16, 18, 20, 21, 22, 24, 25}) {
    const sudoku::Rules rules(size);
    sudoku::Grid grid(rules.cells());
    for (std::size_t cell = 0; cell < grid.size(); ++cell) {
      grid[cell] = static_cast<sudoku::Digit>(cell % (size + 1));
    }
    const std::string line = sudoku::to_line(grid, rules);
    for (const std::string& written : {line, sudoku::to_drawing(grid, rules)}) {
      BOOST_TEST(sudoku::parse_grid(written, rules) == grid);
      BOOST_TEST(records_of(written) == line + ' ');
    }
  }
  BOOST_CHECK_THROW(sudoku::to_line(sudoku::Grid(81, 10)), std::invalid_argument);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace dlx::test
