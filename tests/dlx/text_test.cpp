// Reading and writing problems.
#include <boost/test/unit_test.hpp>
#include <sstream>

#include "cover_samples.hpp"

namespace dlx::test {
namespace {

std::string matrix(const std::string& text, std::size_t secondary = 0) {
  std::istringstream in(text);
  return to_text(read_matrix(in, secondary).problem);
}

template <class Read>
void check_refused(Read read, const std::string& text, const std::string& start) {
  try {
    read(text);
    BOOST_ERROR(text + " was accepted");
  } catch (const ParseError& error) {
    BOOST_TEST((std::to_string(error.line()) + ": " + error.what()).substr(0, start.size()) == start);
  }
}

}  // namespace

BOOST_AUTO_TEST_SUITE(text)

BOOST_AUTO_TEST_CASE(every_feature_is_read_as_people_write_it) {
  const std::string clean = "A 0:2|B 2:3|C 2|a_long_name | x y\nA B x:0 y::\nA C x:| y:red |42\n";
  for (const std::string& text : {
           clean,
           std::string("| note//A :2|B 2:3|C 2:2|a_long_name |x y/ | note/A B x:0 y::/A |40 C x:| y:red |2"),
           std::string(
               "\xEF\xBB\xBF"
               "1|A\t0:2|B 2:3|C 2|a_long_name | x y \r\n\r\nA B x:0 y:: |0\r\nA C x:| y:red |42\r\n"),
           std::string("A 0:2|B 2:3|C 2|a_long_name | x y\rA B x:0 y::\rA C x:| y:red |42\r"),
       }) {
    BOOST_TEST(to_text(parse(text).problem) == clean);
  }
  BOOST_TEST(to_text(parse("a |/a").problem) == "a\na\n");
  BOOST_TEST(parse("a b/ b  a |07 \r/").option_lines.at(0) == "b  a |07");
}

BOOST_AUTO_TEST_CASE(errors_name_the_line_and_the_token) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "1: the input holds no problem"},
      {"a a", "1: there are two items named 'a'"},
      {"a| x", "1: 'a|': a name must follow"},
      {"a | x | y", "1: '|': the item line has a second bar"},
      {"a:b", "1: 'a:b': a name cannot"},
      {"3:2|a", "1: '3:2|a': the upper bound"},
      {"-1|a", "1: '-1|a': a multiplicity must be"},
      {"a b|c", "1: 'b|c': only a multiplicity may come before this bar"},
      {"a c/a | c", "2: '|': a cost must follow this bar"},
      {"a | 2|x", "1: '2|x': a secondary item"},
      {"| note/a//a B", "4: unknown item 'B'"},
      {"a/a a", "2: item 'a' is repeated"},
      {"a/a:red", "2: item 'a' is primary"},
      {"a | x/a x:", "2: 'x:': a colon needs"},
      {"a/a |1,5", "2: '1,5' is not a number"},
      {"a/a |18446744073709551615 |1", "2: this cost does not fit"},
      {std::string("a/\0", 3), "2: this line has a zero byte"},
  };
  for (const auto& [text, start] : cases) check_refused(parse, text, start);
}

BOOST_AUTO_TEST_CASE(useless_items_and_options_get_warnings) {
  const auto warnings = parse("| note/a d | x/a/x").warnings;
  BOOST_REQUIRE_EQUAL(warnings.size(), 2U);
  BOOST_TEST((warnings[0].line == 2 && warnings[0].cause == "item 'd' is in no option"));
  BOOST_TEST((warnings[1].line == 4 && warnings[1].cause.starts_with("option 1 has no primary item")));
}

BOOST_AUTO_TEST_CASE(matrices_are_read_as_people_save_them) {
  for (const char* text :
       {"1,0,1\n0,1,0\n", "1 0 1\r\n\r\n0\t1  0", "# note\n101\n010\n", "\"1\"; 0; 1;\n;;\n0;1;0;\n",
        "1.0e+00 0.0e+00 1.0e+00\n0.0 1.0 0.0\n", "1\t0\t1\t\r\n0\t1\t0\r\n", "0,1,2\n1,0,1\n0,1,0\n",
        "[[1 0 1]\n [0 1 0]]", "[\n\t[1, 0, 1],\n\t[0, 1, 0]\n]\n"}) {
    BOOST_TEST(matrix(text, 1) == "0 1 | 2\n0 2\n1\n");
  }
  BOOST_TEST(matrix("a,b\n1,1\n") == "a b\na b\n");
  BOOST_TEST(matrix(",a,b\n0,1,1\n1,0,1\n") == "a b\na b\nb\n");
  const auto read = [](const std::string& text) { return matrix(text, 2); };
  check_refused(read, "1,0\n1,2\n", "2: '2' in column 2 is not 0 or 1");
  check_refused(read, "1,,0\n", "1: '' in column 2");
  check_refused(read, "1\t\t\n\t1\t\n\t\t1\n", "1: '' in column 2");
  check_refused(read, "a,,c\n1,1,0\n", "1: the header leaves item 2 without a name");
  check_refused(read, "01 00\n", "1: '01' in column 1");
  check_refused(read, "1 0\n1 0 0\n", "2: this row has 3 columns");
  check_refused(read, "1\n", "1: 2 secondary columns were asked for");
}

BOOST_AUTO_TEST_CASE(booleans_are_entries_unless_they_head_numbers) {
  for (const char* text :
       {"True,False,True\nFalse,True,False\n", "TRUE\tFALSE\tTRUE\nFALSE\tTRUE\tFALSE",
        "0,1,2\ntrue,false,true\nfalse,true,false", "[[ True False  True]\n [False  True False]]"}) {
    BOOST_TEST(matrix(text, 1) == "0 1 | 2\n0 2\n1\n");
  }
  BOOST_TEST(matrix("True,False") == "0 1\n0\n");
  BOOST_TEST(matrix("a,b\nTrue,False") == "a b\na\n");
  BOOST_TEST(matrix("False,True\n1,0") == "False True\nFalse\n");
  check_refused([](const std::string& text) { return matrix(text); }, "True,Flase\nFalse,True",
                "1: 'Flase' in column 2");
}

BOOST_AUTO_TEST_CASE(brackets_say_where_rows_end) {
  for (const char* text :
       {"[[1, 0, 1], [0, 1, 0]]", "{{1,0,1},{0,1,0}};", "[(1, 0, 1), (0, 1, 0),]", "{1, 0, 1},\n{0, 1, 0}\n",
        "[1 0 1] [0 1 0]", "[['1', '0', '1'], # first\n ['0', '1', '0']]", "[1 0 1; 0 1 0]",
        "[1 0 1\n 0 1 0]", "[1, 0, 1;\n 0, 1, 0];", "1,0,1;0,1,0", "[[1. 0.\n  1.]\n [0. 1.\n  0.]]",
        "[1 0\n 1]\n[0 1\n 0]", "[\n [\n  1,\n  0,\n  1\n ], [\n  0,\n  1,\n  0\n ]\n]"}) {
    BOOST_TEST(matrix(text, 1) == "0 1 | 2\n0 2\n1\n", text);
  }
  BOOST_TEST(matrix("[a],[b]\n1,1\n") == "[a] [b]\n[a] [b]\n");
  BOOST_TEST(matrix("{a} (b)\n1 1\n") == "{a} (b)\n{a} (b)\n");
  BOOST_TEST(matrix(R"list([["x[0]", "y"], [1, 1]])list") == "x[0] y\nx[0] y\n");
  std::istringstream in("[[1, 0], [0, 1],\n [1, 1], \n [0,\n  1]]");
  BOOST_CHECK(
      (read_matrix(in).option_lines == std::vector<std::string>{"[1, 0]", "[0, 1]", "[1, 1],", "[0, 1]"}));

  const auto read = [](const std::string& text) { return matrix(text); };
  check_refused(read, "[[1, 0],\n [0, 1],\n", "2: the input ends before '[' is closed");
  check_refused(read, "[[1, 0], [0, 1}]", "1: '}' has no matching");
  check_refused(read, "[[1, 0]]\n[0, 1]]", "2: ']' has no matching");
  check_refused(read, "[[1, 0], 0, 1]", "1: '0, 1]' is outside");
  check_refused(read, "[1, 0,\n [0, 1]]", "1: '1, 0,' is outside the brackets");
  check_refused(read, "[[[1], [0]], [[0], [1]]]", "1: the lists are nested three deep");
  check_refused(read, "[[1, 0],\n []]", "2: this row is empty");
  check_refused(read, "[[1, 0], [1]]", "1: this row has 1 columns");
}

BOOST_AUTO_TEST_CASE(a_nested_list_reads_the_same_wherever_its_lines_end) {
  std::mt19937 random(1);
  for (int round = 0; round < 500; ++round) {
    const std::string brackets = std::vector{"[]", "{}", "()"}[random() % 3];
    const auto entries =
        std::vector<std::vector<std::string>>{{"0", "1"}, {"False", "True"}, {"0.", "1."}}[random() % 3];
    const std::string comma = random() % 2 == 0 ? "," : " ";
    std::string plain;
    std::string list;
    const auto add = [&](const std::string& token) { list += token + (random() % 4 == 0 ? "\n" : ""); };
    const std::size_t columns = 1 + random() % 4;
    add({brackets[0]});
    for (std::size_t rows = 1 + random() % 4; rows > 0; --rows) {
      add({brackets[0]});
      for (std::size_t column = 0; column < columns; ++column) {
        const std::size_t bit = column == rows % columns ? 1 : random() % 2;  // No option is empty.
        plain += "01"[bit];
        if (column > 0) add(comma);
        add(entries[bit]);
      }
      plain += '\n';
      add({brackets[1]});
      if (rows > 1) add(comma);
    }
    BOOST_TEST(matrix(list + brackets[1]) == matrix(plain), list);
    BOOST_CHECK_THROW(matrix(list.substr(0, 1 + random() % list.size())), ParseError);
  }
}

BOOST_AUTO_TEST_CASE(a_written_problem_reads_back_with_the_same_solutions) {
  std::mt19937 random(1);
  for (int round = 0; round < 200; ++round) {
    const Problem problem = random_problem(random, 4, 9);
    BOOST_CHECK(brute_force(parse(to_text(problem)).problem) == brute_force(problem));
  }
}

BOOST_AUTO_TEST_CASE(invented_names_never_clash_and_bad_ones_are_refused) {
  ProblemBuilder builder(1);
  const Item named = builder.add_secondary("0");
  builder.add_option({0, {named, builder.colour("1")}});
  builder.add_option({0, {named, 1}});
  BOOST_TEST(to_text(builder.build()) == "0' | 0\n0' 0:1\n0' 0:1'\n");
  builder.add_primary("two words");
  BOOST_CHECK_THROW(to_text(builder.build()), std::invalid_argument);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace dlx::test
