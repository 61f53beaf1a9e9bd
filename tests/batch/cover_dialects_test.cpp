// What `dlx cover` makes of files that other programs and other people write.
#include <boost/test/unit_test.hpp>
#include <vector>

#include "puzzles.hpp"
#include "shell.hpp"

namespace dlx::test {

BOOST_FIXTURE_TEST_SUITE(cover_dialects, Shell)

BOOST_AUTO_TEST_CASE(from_chooses_the_input_format) {
  BOOST_TEST(run("dlx cover --from matrix --secondary 1 --count", "1 0\n1 1\n").out == "2\n");
  BOOST_TEST(run("dlx cover --from dlx", "1 0\n0 1\n").out == "0 1\n");
  BOOST_TEST(has(run("dlx cover --from dlx --matrix").err, "--matrix cannot go with --from dlx"));
  BOOST_TEST(has(run("dlx cover --from dlx --secondary 1").err, "--secondary needs --matrix"));
  BOOST_TEST(has(run("dlx cover --from matrx").err, "--from takes dlx|matrix"));
}

BOOST_AUTO_TEST_CASE(booleans_and_nested_lists_are_matrices) {
  BOOST_TEST(run("dlx cover --matrix --count", "True,True,False\nFalse,False,True\n").out == "1\n");
  BOOST_TEST(run("dlx cover --matrix", "[[1, 1, 0], [0, 0, 1]]\n").out == "[1, 1, 0]\n[0, 0, 1]\n");
}

BOOST_AUTO_TEST_CASE(another_format_is_refused_with_its_likely_cause) {
  struct Case {
    std::string flags;
    std::string text;
    std::string cause;
  };
  const std::string npy("\x93NUMPY\1\0v\0{'descr': '<i4'}\n\1\0\0\0", 31);
  const std::vector<Case> cases{
      {"--matrix", npy, "NumPy file"},
      {"", npy, "NumPy file"},
      {"--matrix", std::string("MATLAB 5.0 MAT-file\0", 20), "MATLAB file"},
      {"--matrix", "2 3\n1 1 0\n0 0 1\n", "size"},
      {"--matrix", "# rows, columns\n2,2\n1,0\n0,1\n", "size"},
      {"--matrix", "3\n110\n001\n", "size"},
      {"--matrix", "%%MatrixMarket matrix coordinate pattern general\n2 2 2\n1 1\n2 2\n", "Matrix Market"},
      {"--matrix", "A = [[1,0],[0,1]]\n", "source code"},
      {"--matrix", "array([[1, 0],\n       [0, 1]])\n", "source code"},
      {"--matrix", "[[1 0 ... 0]\n ...\n [0 0 ... 1]]\n", "left out"},
      {"--matrix", "% two rows\n1 0\n0 1\n", "a comment is a whole line that begins with #"},
      {"--matrix", "a b c\na b\nc\n", "DLX format"},
      {"", "// a small problem\n// in two lines\na b c\na b\nc\n",
       "a comment is a whole line that begins with |"},
      {"", "# a b\na b\n", "comment"},
      {"", "a b\n% the options\na b\n", "comment"},
      {"", "a b\na b // both\n", "comment"},
      {"", "3 2\n1 2\n3\n", "sizes"},
      {"", "a,b,c\na,b\nc\n", "spaces, not commas"},
      {"", "a, b, c\na, b\nc\n", "spaces, not commas"},
      {"", "1 2 3\nA: 1 2\nB: 3\n", "no label"},
      {"", "{\"A\": [1, 2], \"B\": [3]}\n", "JSON object"},
      {"", "[[\"a\",\"b\"],[\"c\"]]\n", "a list is read only"},
      {"", "[[1,1,0],[0,0,1]]\n", "add --matrix"},
      {"", "True,False\nFalse,True\n", "add --matrix"},
      {"", "p cnf 2 1\n1 -2 0\n", "SAT"},
      {"", puzzle + '\n', "Sudoku"}};
  for (const auto& [flags, text, cause] : cases) {
    const RunResult ran = run("dlx cover --count --quiet " + flags, text);
    BOOST_TEST((ran.code == 2 && ran.out.empty() && has(ran.err, cause)), text + ran.err);
  }
}

BOOST_AUTO_TEST_CASE(a_problem_with_odd_names_is_still_a_problem) {
  BOOST_TEST(run("dlx cover --count", "# a\n# a\n").out == "1\n");
  for (const std::string text : {"#1 #2\n#2\n", "# a b\n# a\n", "a b\n", "0 1\n"}) {
    BOOST_TEST(run("dlx cover --count", text).out == "0\n", text);
  }
  BOOST_TEST(run("dlx cover --count --from dlx", "# a b\na b\n").out == "0\n");
}

BOOST_AUTO_TEST_CASE(an_ordinary_mistake_is_not_blamed_on_another_format) {
  for (const std::string text :
       {"a b | x\na c\n", "1 2 3\n1 4\n", "0 1\n2\n", "r1,1 r1,2\nr1,3\n", "| # note\na\nb |4\n"}) {
    const RunResult ran = run("dlx cover", text);
    BOOST_TEST((ran.code == 2 && !has(ran.err, ";")), text + ran.err);
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace dlx::test
