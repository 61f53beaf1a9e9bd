// Bracketed literals.
#include "samples.hpp"

namespace dlx::test {

BOOST_AUTO_TEST_SUITE(arrays_text)

BOOST_AUTO_TEST_CASE(arrays) {
  const auto nested = [](const std::string& givens, const std::string& between, const std::string& blank,
                         const std::string& after_row) {
    const std::string rows = drawn(givens, between, blank, "]" + after_row + "[");
    return "[[" + rows.substr(0, rows.size() - 1) + ']';
  };
  check_reads("[" + nested(puzzle, ",", "null", ",") + ",\n" + nested(top_empty, " ", "0", "\n") + "]", both);
  check_reads("a = np.array(" + nested(puzzle, ", ", "None", ",  # row\n") +
                  ")\nprint(a[0], range(0, 9, 3))\nb = " + nested(top_empty, ",", "''", ","),
              both);
  check_reads("int a[9][9] = {" + drawn(puzzle, ",", "0", ", // 1\n") + "};\nint b[81] = {" +
                  drawn(top_empty, ",\n", "-1", ",\n") + "};",
              both);
  check_reads("{\"board\": " + nested(puzzle, ",", "0", ",") +
                  ", \"solution\": " + nested(solution, ",", "0", ",") + "}",
              puzzle + ' ');
}

BOOST_AUTO_TEST_CASE(every_item_of_a_list_of_strings_is_a_record) {
  check_reads(expand("[\"@\", null, \"\", \"to do\", \"%\"]"),
              puzzle + " malformed malformed malformed " + top_empty + ' ');
  check_reads(expand("puzzles = ['@', '%', '@']"), both + puzzle + ' ');
  check_reads(expand("{\"set\": [\n\"@\",\n\"%\"\n], \"n\": 2}\n"), both);
  check_reads(expand("easy = [\n  '@',  # one, two\n  '%',\n]\nprint('done', 2)\n"), both);
}

BOOST_AUTO_TEST_CASE(a_brace_in_quotes_opens_no_object) {
  check_reads(expand(R"({"set": [{"puzzle": "@"}, {"puzzle": "%"}], "end": "{"})"), both);
  check_reads(expand("{\"id\": 1,\n\"puzzle\": \"@\"}\n\"{\"a\": {}}"), puzzle + " malformed ");
}

BOOST_AUTO_TEST_CASE(printed_rows_stay_with_their_grid) {
  const auto printed = [](const std::string& cells, const std::string& after_band) {
    return labelled(drawn(cells, ", ", "0", "]\n", after_band), "[", solution) + '\n';
  };
  check_reads(printed(puzzle, "\n") + printed(top_empty, "\n"), both);
  check_reads(printed(puzzle.substr(9), "") + printed(top_empty, ""), "malformed " + top_empty + ' ');
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace dlx::test
