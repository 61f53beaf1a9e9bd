// Which grid is the puzzle, which is its solution, and which warnings the rest gets.
#include "samples.hpp"

namespace dlx::test {
namespace {

const std::string pairs = expand("@=$ %=$ ");

void check_pairs(const std::string& pattern, const std::string& expected = pairs) {
  check_reads(expand(pattern), expected, true);
}

/// The text of each warning, after its line's number.
std::string warnings_for(const std::string& pattern) {
  const std::string source = expand(pattern);
  return read_all(layout_of(source), source).warnings;
}

std::string refusal_of(const std::string& pattern, const text::Hints& hints = {}) {
  try {
    const std::string source = expand(pattern);
    read_all(text::detect_layout(source, text::SampleEnd::end_of_input, hints).value_or(text::Layout()),
             source);
  } catch (const std::runtime_error& error) {
    return error.what();
  }
  return "";
}

std::string rows_of(const std::string& cells) { return drawn(cells, " ", "0"); }
std::string array_of(const std::string& cells) { return '[' + drawn(cells, ",", "0", ",") + ']'; }

}  // namespace

BOOST_AUTO_TEST_SUITE(roles_text)

BOOST_AUTO_TEST_CASE(two_grids_in_one_list_are_a_puzzle_and_its_solution) {
  for (const char* pattern :
       {R"([["@","$"],["%","$"]])", "cases = [\n  ('$',\n   '@'),\n  ('$', '%'),\n]\n",
        R"([[1, "@", "$", 2.5], [2, "%", "$", null]])",
        R"({"columns":["q","s"],"index":[0,1,2,3,4,5,6],"data":[["@","$"],["%","$"]]})"}) {
    check_pairs(pattern);
  }
  check_pairs("[{'puzzle': " + array_of(puzzle) + ",\n'solution': " + array_of(solution) + "}]",
              expand("@=$ "));
  check_pairs(R"([["@","$"],["%","@"],["@","$"]])", expand("@=$ %=@ @=$ "));
  check_pairs(R"([["@","%"],["%","@"]])", expand("@ % % @ "));
}

BOOST_AUTO_TEST_CASE(every_item_of_a_list_is_a_record) {
  for (const std::string& pattern :
       {std::string(R"({"puzzle":{"0":"@","1":null,"2":"%"}})"),
        std::string(R"({"0":"@","1":"n/a","2":"%"})"),
        std::string(R"({"puzzle":{"0":"@","1":5.008e+80,"2":"%"}})"),
        std::string("data = [\n{'puzzle': '@'},\n{'puzzle': ''},\n{'puzzle': '%', 'tags': [1]}]"),
        std::string(R"([["@","$"],[null,"$"],["%","$"]])"),
        std::string(R"([["@","$"],[null,null],["%","$"]])"),
        '[' + array_of(puzzle) + ",null," + array_of(top_empty) + ']',
        '[' + array_of(puzzle) + ",[]," + array_of(top_empty) + ']'}) {
    check_reads(expand(pattern), expand("@ malformed % "));
  }
  for (const char* pattern : {"char* p[] = {\"@\", \"%\"};\nchar* s[] = {\"$\", \"$\"};",
                              R"([["@","%","@"],["$","$","$"]])", R"([["@","$","$"],["%","$","$"]])"}) {
    BOOST_TEST(text::contains(refusal_of(pattern), "--from grid"), pattern);
    BOOST_TEST(refusal_of(pattern, {.syntax = text::Syntax::grid}).empty(), pattern);
  }
}

BOOST_AUTO_TEST_CASE(a_solution_is_found_in_any_field) {
  for (const char* pattern :
       {R"({"messages":[{"role":"user","content":"Solve: @"},{"role":"assistant","content":"$"}]})",
        R"({"question":"Solve @","answer":"Think.\n#### $"})",
        R"({"input":"@","output":"The solution is $"})", R"({"text":"Puzzle: @\nSolution: $"})",
        R"({"puzzle":"@","answers":{"text":["$"]}})",
        R"({"id":0,"puzzle":{"grid":"@"},"solution":{"grid":"$"}})"}) {
    check_pairs(pattern + ('\n' + replaced(pattern, "@", "%")));
  }
  check_pairs("puzzle,model_solution\n@,$\n", expand("@ "));
  check_pairs("puzzle,solution\n@," + solution.substr(0, 30) + "...\n", expand("@=malformed "));
}

BOOST_AUTO_TEST_CASE(a_solution_is_not_read_in_place_of_a_puzzle_with_unknown_blanks) {
  for (const char* blank : {"+", " "}) {
    for (const char* pattern : {"q,a\n@,$\n", "@ $\n", "[[\"@\",\n\"$\"]]"}) {
      const std::string source = expand(replaced(pattern, "@", replaced(puzzle, ".", blank)));
      BOOST_TEST((!refusal_of(source).empty() || records_of(source) == "malformed "), source);
    }
  }
}

BOOST_AUTO_TEST_CASE(labels_give_grids_their_roles) {
  check_pairs("Puzzle: @\nSolution: $\n\nPuzzle: %\nSolution: $\n");
  check_pairs("@\nAnswer 1\n$\n%\nAnswer 2\n$\n");
  check_pairs(
      "[Puzzle]\n" + rows_of(puzzle) + "[State]\n" + rows_of(solution) + "[Solution]\n" + rows_of(solution),
      expand("@=$ "));
  check_pairs("a = " + array_of(puzzle) + "\nsolution = np.array(" + array_of(solution) + ")\n",
              expand("@=$ "));
  check_pairs("@\nSolution:\n$\n@\nSolution:\n%\nSolution:\n$\n", expand("@=$ @ %=$ "));
  check_pairs("Puzzle\n```text\n@\n```\nSolution\n```text\n$\n```\n", expand("@=$ "));
  check_pairs("Puzzle: @\nSolution: $\nPuzzle:\nSolution: $\n", expand("@=$ malformed "));
  check_pairs("Puzzle:\n1234\n34..\n2...\n4...\nSolution:\n1234\n3412\n2143\n4321\n",
              "123434..2...4...=1234341221434321 ");
  check_pairs(rows_of(solution) + "Solutions: 1\n" + rows_of(solution), expand("$ $ "));
  check_pairs("State 1\n" + rows_of(puzzle) + "State 2\n" + rows_of(top_empty), both);
  check_pairs(rows_of(puzzle) + "Solutions: 1\n" + rows_of(top_empty), both);
}

BOOST_AUTO_TEST_CASE(a_solution_may_first_appear_late) {
  for (const auto& [head, early, late] : std::initializer_list<std::array<std::string, 3>>{
           {"", "{\"puzzle\":\"@\"}\n", "{\"puzzle\":\"@\",\"answer\":\"$\"}\n"},
           {"puzzle,answer\n", "@,\n", "@,$\n"},
           {"", "@\n", "@ $\n"}}) {
    const std::string source = expand(head + replaced(std::string(1000, '~'), "~", early).append(late));
    const std::vector<std::string> records = read_all(layout_of(source), source).records;
    BOOST_TEST(
        (records.size() == 1001U && records[0].ends_with(puzzle) && records.back().ends_with(expand("@=$"))));
  }
}

BOOST_AUTO_TEST_CASE(a_full_grid_is_not_the_puzzle_while_something_beside_it_could_be) {
  const std::string prompt =
      "Fill in this 9x9 grid:\n" + sudoku::to_drawing(sudoku::parse_grid(puzzle)) + "0 is blank.";
  for (const std::string& pattern :
       {R"({"prompt":")" + replaced(prompt, "\n", "\\n") + R"(","completion":"$"})",
        "text,completion\n\"" + prompt + "\",$\n", std::string(R"({"board":"$","start":"@"})"),
        std::string(R"({"id":1,"data":{"puzzle":"@"},"solution":"$"})"),
        std::string(R"({"chat":[{"role":"user","content":"Solve @"}],"ideal":"$"})")}) {
    check_pairs(pattern, expand("@=$ "));
  }
  BOOST_TEST(text::contains(refusal_of(R"({"shots":"Like @ solve %","grid":"$"})"), "--column"));
  BOOST_TEST(text::contains(refusal_of(R"({"puzzles":["@","%"],"solutions":["$","$"]})"), "--from grid"));
  BOOST_TEST(text::contains(refusal_of(R"({"q":{"0":"@"},"s":{"0":"$"}})"), "orient"));
  check_pairs(R"({"q":{"0":"@","1":"%"}})", both);
}

BOOST_AUTO_TEST_CASE(csv_and_json_syntax_overrule_what_looks_like_a_puzzle) {
  check_pairs("id,note,puzzle\n1,\"a\n9,x,$\nb\",@\n2,,%\n", both);
  check_pairs("puzzle,note\n@,\"5 inch\n%,\"7 inch\n", both);
  check_pairs("\"" + rows_of(puzzle) + "\";\"" + rows_of(solution) + "\"\n", expand("@=$ "));
  check_pairs("{\"#1\": [\"@\"], \"#2 [hard\": [\"%\"]}", both);
  check_pairs(R"([{"puzzle":"@"},null,{"puzzle":"%"}])", expand("@ malformed % "));
  check_pairs("{\"puzzle\":\"" + replaced(puzzle, ".", "\\u002e") + "\"}", expand("@ "));
  BOOST_TEST(layout_of(expand("\"level\" \"puzzle\"\n\"1\" 3 \"@\"\n")).name(2) == "puzzle");
}

BOOST_AUTO_TEST_CASE(a_dotted_path_reaches_into_objects_unless_a_key_has_the_dot) {
  for (const auto& [pattern, expected] : {std::pair(R"({"a":{"b":{"c":"@"}},"d":"%"})", puzzle),
                                          std::pair(R"({"a":{"b":{"c":"@"}},"a.b.c":"%"})", top_empty)}) {
    const std::string source = expand(pattern);
    const auto layout =
        text::detect_layout(source, text::SampleEnd::end_of_input, {"a.b.c"}).value_or(text::Layout());
    BOOST_TEST(read_all(layout, source).records == std::vector{expected});
  }
}

BOOST_AUTO_TEST_CASE(skipped_data_gets_a_warning) {
  for (const auto& [pattern, expected] : std::initializer_list<std::array<std::string, 2>>{
           {"@\n# 2,%\n", "2: a grid was skipped"},
           {"# %\n@\n", "1: a grid was skipped"},
           {rows_of(puzzle) + "[State]\n" + rows_of(puzzle), "11: a grid was skipped"},
           {"id,puzzle,Cages\n1,@,x\n", "2: \"Cages\" may change the rules"},
           {"{\"puzzle\":\"@\",\"cages\":[]}\n", ""},
           {"{\"example\":\"@\",\"more\":[\"@\",\"%\"]}", "1: the puzzles listed in \"more\""},
           {"@\n$\n%\n$\n", "2: every second grid is full"},
           {"Puzzle 1: @\nPuzzle 2: %\nSolution 1: $\nSolution 2: $\n",
            "3: this solution is read as a puzzle"},
           {"puzzle,note\n@,\"a\n%,b\"\n@,\"c\n", "4: a quote is not closed"},
           {"puzzle,note\n@,\"a\n%,b\n@,c\"\n", "2: a quoted field holds a line that looks like a row"}}) {
    const std::string warnings = warnings_for(pattern);
    BOOST_TEST((expected.empty() ? warnings.empty() : text::contains(warnings, expected)),
               pattern << warnings);
  }
}

BOOST_AUTO_TEST_CASE(a_missing_row_never_shifts_the_grids_after_it) {
  const std::string many = replaced(std::string(200, '~'), "~", rows_of(puzzle));
  for (const std::string& before : {std::string(), many}) {
    const std::string rows = before + rows_of(puzzle.substr(9)) + rows_of(puzzle) + rows_of(puzzle);
    BOOST_TEST(text::contains(refusal_of(rows), "put an empty line between the grids"));
  }
  BOOST_TEST(refusal_of(many).empty());
}

BOOST_AUTO_TEST_CASE(a_field_that_only_looks_like_a_puzzle_is_not_chosen) {
  const std::string code =
      "CoQMSYG4wXj9gL9oYLCUbXFyDbv5UZ6leJgoCft1dUtGGkWrdvcRyF3cgq5wBnuSlywSNornFmPjNi2Dt";
  check_pairs(R"({"puzzle":")" + code + R"(","start":"@","solution":"$"})", expand("@=$ "));
  check_pairs("puzzle_hash,start\n" + solution.substr(0, 64) + ",@\n", expand("@ "));

  const std::string small = "..23..411..4...2";
  const std::string mask = std::string(16, '1') + std::string(65, '0');
  std::string padded(81, '0');
  for (std::size_t cell = 0; cell < small.size(); ++cell) padded[cell / 4 * 9 + cell % 4] = small[cell];
  const std::string table = "givens,padded\n" + small + ',';
  for (const std::string& extra : {mask, padded}) {
    check_reads(table + extra, small + ' ');
    check_reads(R"({"board":")" + small + R"(","features":{"x":)" + array_of(extra) + "}}", small + ' ');
  }
}

BOOST_AUTO_TEST_CASE(the_other_parts_of_a_document_are_no_records) {
  for (const char* pattern :
       {R"({"all":[{"id":1,"puzzle":"@"},{"id":2,"puzzle":"%"}],"summary":{"id":7}})",
        R"({"all":[{"puzzle":"@"},{"puzzle":"%"}],"authors":[{"name":"A"},{"name":"B"}]})",
        R"({"a":{"puzzle":"@"},"b":{"puzzle":"%"},"meta":{"count":2}})"}) {
    check_pairs(pattern, both);
    BOOST_TEST(layout_of(expand(pattern)).names.back() == "puzzle");
  }
  for (const char* pattern : {R"({"all":[{"puzzle":"@"},{"name":"A"},{"puzzle":"%"}]})",
                              R"({"a":{"id":1,"puzzle":"@"},"b":{"id":2},"c":{"id":3,"puzzle":"%"}})"}) {
    check_pairs(pattern, expand("@ malformed % "));
  }
}

BOOST_AUTO_TEST_CASE(a_map_of_regions_is_never_ignored) {
  const std::string map = "AAAABCCCCAAABBBBCCDAAEBBCCFDDDEBBFCFDDEEGGFFFHDDEEGFIFHDHEGGIIFHHHEGGGIIHHHEGIIII";
  std::string numbered = map;
  for (char& region : numbered) region = static_cast<char>(region - 'A' + '1');
  for (const std::string& pattern : {numbered + " @\n", rows_of(puzzle) + "Regions\n" + rows_of(map),
                                     R"({"puzzle":"@","layout":)" + array_of(numbered) + '}'}) {
    BOOST_TEST(text::contains(refusal_of(pattern), "--regions"), pattern);
  }
  BOOST_TEST(refusal_of("@ " + map, {.has_regions = true}).empty());
  std::string boxes;
  for (int cell = 0; cell < 81; ++cell) boxes += static_cast<char>('A' + cell / 27 * 3 + cell % 9 / 3);
  check_pairs("puzzle,boxes\n@," + boxes + '\n', expand("@ "));
}

BOOST_AUTO_TEST_CASE(deep_nesting_is_refused_past_its_limit) {
  const std::string objects = replaced(std::string(16'000, '~'), "~", R"({"a":)");
  for (const std::string& pattern :
       {objects + R"({"puzzle":"@"})", R"({"puzzle":"@","x":)" + std::string(400'000, '['),
        R"([{"puzzle":"@"},)" + objects + '1'}) {
    BOOST_TEST(text::contains(refusal_of(pattern), "more than 1,000 deep"));
  }
}

BOOST_AUTO_TEST_CASE(a_list_must_be_closed) {
  for (const std::string pattern :
       {"[{\"puzzle\":\"@\"},{\"puzzle\":\"%\"}]", "[\n{\"puzzle\":\"@\"},\n{\"puzzle\":\"%\"}\n]",
        "[\"@\",\"%\"]", "{\"easy\":[\"@\",\"%\"]}", "[[\"@\",\"$\"],[\"%\",\"$\"]]"}) {
    const std::string source = expand(pattern);
    const std::string truncated = source.substr(0, source.size() - 1);
    BOOST_TEST(!read_all(layout_of(source), source).is_truncated, pattern);
    BOOST_TEST(read_all(layout_of(truncated), truncated).is_truncated, pattern);
  }
}

BOOST_AUTO_TEST_CASE(drawn_boxes_set_the_box_shape) {
  for (const sudoku::BoxShape box : {sudoku::BoxShape{3, 2}, {2, 3}, {4, 2}, {4, 3}, {2, 6}, {2, 8}}) {
    const sudoku::Rules rules(box);
    sudoku::Grid grid(rules.cells());
    for (std::size_t cell = 0; cell < grid.size(); ++cell) grid[cell] = cell % (rules.size() + 1);
    BOOST_TEST((layout_of(sudoku::to_drawing(grid, rules)).box == box));
  }
  const std::string cells = "123456......654321..................";
  const sudoku::Grid grid = sudoku::parse_grid(cells, sudoku::Rules(6));
  const std::string tall = sudoku::to_drawing(grid, sudoku::Rules(sudoku::BoxShape{3, 2}));
  const std::string wide = sudoku::to_drawing(grid, sudoku::Rules(6));
  BOOST_TEST(records_of(tall + '\n' + wide) == cells + " malformed ");
  const std::string band = "12.|...\n...|1..\n..3|...\n";
  BOOST_TEST(text::contains(refusal_of(band + "---+---\n" + band), "--box"));
  BOOST_TEST(refusal_of(band + "---+---\n" + band, {.has_regions = true}).empty());
}

BOOST_AUTO_TEST_CASE(more_blanks_can_be_named) {
  for (const std::string blank : {"+", "#", "o", "\u00B7"}) {
    for (const std::string& source :
         {replaced(top_empty, ".", blank), drawn(top_empty, " ", blank), drawn(top_empty, "", blank),
          "puzzle,n\n" + replaced(top_empty, ".", blank) + ",1\n"}) {
      const auto layout = text::detect_layout(source, text::SampleEnd::end_of_input, {.blanks = blank})
                              .value_or(text::Layout());
      BOOST_TEST(read_all(layout, source).records == std::vector{top_empty}, source);
    }
  }
  BOOST_CHECK_THROW(std::ignore = text::Symbols().with_blanks("5"), std::invalid_argument);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace dlx::test
