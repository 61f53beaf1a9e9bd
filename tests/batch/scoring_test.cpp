// dlx check on what models write: --extract and --by.
#include <boost/test/unit_test.hpp>
#include <nlohmann/json.hpp>
#include <sstream>
#include <vector>

#include "puzzles.hpp"
#include "shell.hpp"

namespace dlx::test {
namespace {

/// `row` is the pattern of each row, with `@` for its cells and `#` for its number.
std::string in_rows(const std::string& grid, const std::string& row = "@\n", const std::string& gap = " ") {
  std::string text;
  for (std::size_t first = 0; first < grid.size(); first += 9) {
    std::string cells(1, grid[first]);
    for (std::size_t cell = first + 1; cell < first + 9; ++cell) cells += gap + grid[cell];
    for (const char character : row) {
      text += character == '@'   ? cells
              : character == '#' ? std::to_string(first / 9 + 1)
                                 : std::string(1, character);
    }
  }
  return text;
}

std::string labelled(const std::string& rows, std::string_view labels, const std::string& mark) {
  std::istringstream lines(rows);
  std::string text;
  for (std::string row; std::getline(lines, row); labels.remove_prefix(1)) {
    text.append(1, labels[0]).append(mark).append(row) += '\n';
  }
  return text;
}

struct Replies : Shell {
  /// "ok 81 57" for each reply: the status, the right cells and the right blanks. A table must give the same.
  [[nodiscard]] std::vector<std::string> scores(const std::vector<std::string>& replies) const {
    std::string objects;
    std::string table = "puzzle,reply\n";
    for (const std::string& reply : replies) {
      objects += nlohmann::json{{"puzzle", puzzle}, {"reply", reply}}.dump(-1, ' ', true) + '\n';
      table += puzzle + ",\"";
      for (const char character : reply) table.append(character == '"' ? 2 : 1, character);
      table += "\"\n";
    }
    std::vector<std::string> scores = scores_of(objects);
    BOOST_TEST(scores_of(table) == scores, boost::test_tools::per_element());
    BOOST_REQUIRE_EQUAL(scores.size(), replies.size());
    return scores;
  }

  [[nodiscard]] std::vector<std::string> scores_of(const std::string& input) const {
    std::istringstream results(run("dlx check --prediction reply --extract --format jsonl", input).out);
    std::vector<std::string> scores;
    for (std::string line; std::getline(results, line);) {
      const auto result = nlohmann::json::parse(line);
      scores.push_back(result.at("dlx_status").get<std::string>() + ' ' +
                       result.at("dlx_right_cells").dump() + ' ' + result.at("dlx_right_blanks").dump());
    }
    return scores;
  }

  void check_all(const std::vector<std::string>& replies, const std::string& expected) const {
    const std::vector<std::string> found = scores(replies);
    for (std::size_t index = 0; index < found.size(); ++index) {
      BOOST_TEST(found[index] == expected, replies[index]);
    }
  }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(scoring, Replies)

BOOST_AUTO_TEST_CASE(a_right_answer_is_found_however_it_is_written) {
  const std::string rows = in_rows(solution);
  const std::string last_row_open = rows.substr(0, rows.size() - 1);
  const std::vector<std::string> answers{
      solution,
      "<answer>" + solution + "</answer>",
      "<answer>\n" + rows + "</answer>",
      "<answer>" + last_row_open + "</answer>",
      "The answer is " + solution + '.',
      "It is " + last_row_open + ". Check it.",
      "It is **" + solution + "**.",
      "<answer>__" + solution + "__</answer>",
      "It is __" + solution + "__.",
      "It is " + solution + "... I think",
      "It is " + solution + "\u2026 I think",
      "$\\boxed{" + solution + "}$",
      last_row_open + '.',
      last_row_open + "...",
      "```\n" + rows + "```",
      "```python\ngrid = [\n" + in_rows(solution, "  [@],\n", ", ") + "]\n```",
      "{\"rows\": [" + in_rows(solution, "\"@\",", "") + "]}",
      "So: [" + in_rows(solution, "[@],", ",") + "].",
      in_rows(solution, "@\r\n", ""),
      in_rows(solution, "@\n\n"),
      in_rows(solution, "Row #: @\n"),
      in_rows(solution, "Row #: @.\n", ", "),
      in_rows(solution, "- @...\n"),
      in_rows(solution, "- **Row #:** @\n", ", "),
      in_rows(solution, "#. @\n", ""),
      in_rows(solution, "Row #:\n@\n"),
      in_rows(solution, "Line # - @ -> fine\n"),
      in_rows(solution, "- @\n"),
      in_rows(solution, "Row #: @ \u2713\n"),
      labelled(rows, "012345678", ": "),
      labelled(rows, "ABCDEFGHI", " | "),
      "{\n" + in_rows(solution, "  \"row#\": [@],\n", ", ") + '}',
      in_rows(solution, "[@],  // row #\n", ", "),
      in_rows(solution, "*@*\n", "* *"),
      in_rows(solution, "__@__\n"),
      in_rows(solution, "- __Row #:__ @\n"),
      in_rows(solution, "|__@__|\n", "__|__"),
      in_rows(solution, "\\textbf{@} \\\\\n", "} & \\mathbf{"),
      in_rows(solution, "@<br>"),
      "<table>\n" + in_rows(solution, "<tr><td>@</td></tr>\n", "</td><td>") + "</table>",
      "<table border=\"1\">" +
          in_rows(solution, "<tr id='r 1'><td>@</td></tr>\n", "</td><td class=\"c 1\">") + "</table>",
      "|1|2|3|4|5|6|7|8|9|\n|---|---|---|---|---|---|---|---|---|\n" + in_rows(solution, "|@|\n", "|"),
      in_rows(solution, "+---+---+---+\n| @ |\n", " | ") + "+---+---+---+",
      in_rows(solution, "├───┼───┤\n│ @ │\n", " │ "),
      "| | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 |\n|-|-|-|-|-|-|-|-|-|-|\n" +
          in_rows(solution, "| # | @ |\n", " | "),
      "\\begin{array}{|ccc|}\n\\hline\n" + in_rows(solution, "@ \\\\ \\hline\n", " & ") + "\\end{array}"};
  const std::vector<std::string> leads{"", "### Step 12\n", "Here is the solved 9x9\n",
                                       in_rows(puzzle) + '\n',
                                       "First try:\n```\n" + in_rows(mistyped_grid) + "```\n"};
  const std::vector<std::string> ends{"", "\n- Each row has 1-9.", "\n\n9 rows, 9 columns",
                                      "\nFrom " + puzzle, "\nOnce more:\n" + rows.substr(0, 100)};
  std::vector<std::string> replies;
  for (const std::string& answer : answers) {
    for (const std::string& lead : leads) {
      for (const std::string& end : ends) replies.push_back((lead + answer).append(end));
    }
  }
  check_all(replies, "ok 81 57");
}

BOOST_AUTO_TEST_CASE(the_last_grid_counts_even_after_a_right_one) {
  check_all({"Either " + solution + " or " + mistyped_grid, in_rows(solution) + '\n' + in_rows(mistyped_grid),
             "I got as far as\n" + in_rows(with(solution, 0, '.'))},
            "wrong-prediction 80 56");
  check_all({"So " + with(solution, 4, '2')}, "wrong-prediction 80 57");
}

BOOST_AUTO_TEST_CASE(reasoning_blocks_are_ignored) {
  const std::string rows = in_rows(solution);
  check_all({"<think>" + rows + "</think>", "<THINK>" + rows, rows + "</think>I give up.",
             "<think><answer>" + solution + "</answer></think>No.", "<think>a</think>b<think>" + solution,
             "<think>a<think>b</think>" + solution + "</think>", repeated("<think>", 50'000) + solution},
            "wrong-prediction 0 0");
  check_all({mistyped_grid + "</Think>" + rows, solution + "<think>" + mistyped_grid,
             repeated("<think>a</think>", 30'000) + solution},
            "ok 81 57");
}

BOOST_AUTO_TEST_CASE(the_last_marked_answer_counts_whatever_it_holds) {
  const std::string right = "<Answer>" + solution + "</ANSWER>";
  check_all(
      {right + " Or " + mistyped_grid, "<answer>none</answer>" + right, "\\boxed{1} " + right,
       "I will use <answer> tags. " + right,
       "<answer>[" + in_rows(solution, "[\n@\n],", ",\n") + "]</answer>", "<answer>" + solution,
       solution + "</answer>" + mistyped_grid,
       "\\boxed{\\begin{array}{c}" + in_rows(solution, "\\text{@}\\\\") + "\\end{array}} " + mistyped_grid,
       "<answer>\\boxed{" + solution + "}</answer>" + mistyped_grid},
      "ok 81 57");
  check_all({right + "<answer>none</answer>", right + "\\boxed{\\text{none}}", solution + "<answer></answer>",
             solution + repeated("\\boxed{", 50'000), solution + repeated("<answer>", 50'000)},
            "wrong-prediction 0 0");
}

BOOST_AUTO_TEST_CASE(checks_after_the_answer_are_no_answer) {
  std::string columns;
  for (std::size_t cell = 0; cell < 81; ++cell) columns += solution[cell % 9 * 9 + cell / 9];
  const std::string rows = in_rows(solution);
  const std::string digits = repeated("123456789", 9);
  check_all({rows + "Columns:\n" + in_rows(columns), in_rows(columns) + "As rows:\n" + rows,
             rows + in_rows(mistyped_grid, "Box #: @\n"), rows + in_rows(mistyped_grid, "C#: @\n"),
             rows + in_rows(digits, "Row # has @\n"), rows + "Each row has 1 2 3 4 5 6 7 8 9"},
            "ok 81 57");
}

BOOST_AUTO_TEST_CASE(each_sample_reply_gets_its_expected_score) {
  std::istringstream results(
      run("dlx check \"$FORMATS/pitfalls/replies.jsonl\" --prediction reply --extract").out);
  int count = 0;
  for (std::string line; std::getline(results, line); ++count) {
    const auto result = nlohmann::json::parse(line);
    BOOST_TEST(result.at("dlx_prediction_ok") == result.at("expected"), result.at("case"));
  }
  BOOST_TEST(count == 13);
}

BOOST_AUTO_TEST_CASE(blanks_that_look_like_punctuation_stay_blanks) {
  const std::string inner = solution.substr(2, 77);
  const std::string unfinished = solution.substr(0, 78) + "...";
  const std::string first_row = "__" + solution.substr(2, 5) + "__";
  for (const auto& [grid, reply] : std::vector<std::pair<std::string, std::string>>{
           {"__" + inner + "__", "So __" + inner + "__ it is"},
           {first_row + solution.substr(9), in_rows(first_row + solution.substr(9), "Row #: @\n", "")},
           {with(solution, 71, '.'), "So:\n" + with(solution, 71, '.')},
           {unfinished, "After 124 steps: " + unfinished},
           {unfinished, "So " + unfinished + " is all I have"},
           {unfinished, in_rows(unfinished, "Row #: @\n", "")}}) {
    const std::string alone = scores({grid})[0];
    BOOST_TEST(alone != "wrong-prediction 0 0");
    check_all({reply}, alone);
  }
}

BOOST_AUTO_TEST_CASE(text_without_an_answer_scores_nothing) {
  check_all({"", "I cannot.", "It is " + solution.substr(1), "It is " + solution + '1', puzzle,
             "You gave me\n" + in_rows(puzzle), in_rows(solution) + "1 2 3 4 5 6 7 8 9",
             repeated("1 ", 50'000), repeated("Row 1: ", 20'000), repeated("**. \\\\", 20'000),
             repeated("__a ", 20'000), repeated("1... ", 20'000)},
            "wrong-prediction 0 0");
}

BOOST_AUTO_TEST_CASE(the_counts_come_only_with_the_flag) {
  write("t", lines({"puzzle,reply", "0023004110040002,So 4123 2341 1234 3412"}));
  BOOST_TEST(run("dlx check t --prediction reply --extract | head -2 | cut -d, -f3,9-").out ==
             lines({"dlx_status,dlx_right_cells,dlx_right_blanks", "ok,16,9"}));
  BOOST_TEST(!has(run("dlx check t --prediction reply").out, "dlx_right"));
  BOOST_TEST(has(run("dlx check t --extract").err, "--extract needs --prediction"));
}

BOOST_AUTO_TEST_CASE(letter_case_counts_only_where_it_tells_symbols_apart) {
  const std::string check = "dlx check --prediction reply --format line --symbols ";
  write("t",
        lines({"puzzle,reply", "AB..C..BB..C..BA,abcdcdabbadcdcba", "AB..C..BB..C..BA,abdccdabbadcdcba"}));
  for (const std::string arguments : {"ABCD t", "ABCD t --extract"}) {
    BOOST_TEST(run(check + arguments).out == lines({"ok", "wrong-prediction r1c3 D->C r1c4 C->D"}));
  }
  write("t",
        lines({"puzzle,reply", "AB..a..BB..a..BA,ABaDaDABBADaDaBA", "AB..a..BB..a..BA,ABadadABBAdadaBA"}));
  BOOST_TEST(run(check + "ABaD t").out ==
             lines({"ok", "wrong-prediction r1c4 .->D r2c2 .->D r3c3 .->D r4c1 .->D"}));
}

BOOST_AUTO_TEST_CASE(each_value_of_a_column_is_scored_apart) {
  const auto row = [](const std::string& level, const std::string& guess) {
    return level + ',' + puzzle + ',' + solution + ',' + guess + '\n';
  };
  write("t", "level,puzzle,solution,guess\n" +
                 repeated(row("10", solution) + row("9", mistyped_grid) + row("10", "") +
                              row("\"a \"\"b\"\"\"", solution) + row("", solution),
                          1000));
  const RunResult ran = run("dlx check t --prediction guess --by level -j3 --report r -o /dev/null");
  BOOST_TEST(
      has(ran.err, lines({"Predictions by level", "                         answers   grids   cells  blanks",
                          "  9                        1,000   0.00%  98.77%  98.25%",
                          "  10                       2,000  50.00%  50.00%  50.00%"})));
  const nlohmann::json values = nlohmann::json::parse(read("r")).at("by").at("values");
  BOOST_TEST(values.size() == 4U);
  BOOST_TEST(values.at("9").at("predictions").at("right_cells") == 80'000);
  BOOST_TEST(values.at("10").at("solutions").at("right_grids") == 2000);
  BOOST_TEST(values.at("a \"b\"").at("records") == 1000);
  BOOST_TEST(values.at("").at("records") == 1000);

  const std::string object =
      R"({"puzzle":")" + puzzle + R"(","solution":")" + solution + R"(","m":{"by":"\u00e9"}})";
  BOOST_TEST(has(run("dlx check --by m.by", object).err, "\n  é "));
  BOOST_TEST(has(run("dlx check t --by grade").err, "t: there is no column \"grade\""));
  BOOST_TEST(run("dlx check --by 1", puzzle).code == 2);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace dlx::test
