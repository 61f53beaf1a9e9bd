// dlx typo with moved and swapped clues, keys and stored solutions.
#include <boost/test/unit_test.hpp>

#include "puzzles.hpp"
#include "shell.hpp"

namespace dlx::test {
namespace {

const std::string moved = with(with(puzzle, 18, '.'), 19, '3');
const std::string swapped = with(with(puzzle, 27, '4'), 28, '8');

std::string drawn(const std::string& grid) {
  std::string rows;
  for (std::size_t first = 0; first < grid.size(); first += 9) rows += grid.substr(first, 9) + '\n';
  return rows + '\n';
}

std::string keyed_table(std::initializer_list<std::string> puzzles, const std::string& key = solution) {
  std::string table = "puzzle,solution\n";
  for (const std::string& typed : puzzles) table.append(typed).append(",").append(key).append("\n");
  return table;
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(slips, Shell)

BOOST_AUTO_TEST_CASE(moves_and_swaps_are_undone_unless_they_are_left_out) {
  const std::string input = lines({moved, swapped, with(with(solution, 0, '7'), 1, '2')});
  const RunResult all = run("dlx typo", input);
  BOOST_TEST(has(all.out, " r3c1 .->3 r3c2 3->."));
  BOOST_TEST(has(all.out, " r4c1 4->8 r4c2 8->4"));
  BOOST_TEST(has(all.err, "\nKinds of typo looked for: digit, move, swap.\n"));
  BOOST_TEST(run("dlx typo --slips digit,move --slips swap", input).out == all.out);
  const RunResult plain = run("dlx typo --max-typos 1 --slips digit", input);
  BOOST_TEST((!has(plain.out, "->.") && plain.out.ends_with("unrepairable\n")));
  BOOST_TEST(has(plain.err, "\nKinds of typo looked for: digit (--slips can add move, swap).\n"));
  BOOST_TEST(run("dlx typo --max-typos 1 --slips swap", input).out.ends_with("typo r1c1 7->2 r1c2 2->7\n"));
  for (const std::string list : {"drop", "digit,", ",", "digit move"}) {
    BOOST_TEST(run("dlx typo --slips '" + list + "'", input).code == 2);
  }
  BOOST_TEST(has(run("dlx typo --slips move", repeated("123456789", 81)).err, "not as candidates"));
}

BOOST_AUTO_TEST_CASE(a_key_decides_the_repair) {
  const std::string doubtful = with(puzzle, 18, '5');
  write("t", keyed_table({puzzle, doubtful, swapped, with(doubtful, 4, '9'), empty_grid}));
  BOOST_TEST(run("dlx typo t --key solution --slips digit,swap --format line").out ==
             lines({"ok", "typo r3c1 5->3", "typo r4c1 4->8 r4c2 8->4", "unrepairable r1c5 9->1 r3c1 5->3",
                    "multiple"}));
  BOOST_TEST(run("dlx typo t --key 2 --slips digit,swap --max-typos 2 --fix").out ==
             keyed_table({puzzle, puzzle, puzzle, puzzle, empty_grid}));
  BOOST_TEST(run("dlx typo --key solution --slips move --fix", keyed_table({moved})).out ==
             keyed_table({puzzle}));

  // This puzzle has exactly one solution, but it is not the key.
  BOOST_TEST(
      run("dlx typo --key solution --slips digit --format line", keyed_table({with(two_solutions, 1, '1')}))
          .out == "typo r1c2 1->7\n");
}

BOOST_AUTO_TEST_CASE(a_key_shows_where_a_clue_was_dropped) {
  const RunResult ran = run("dlx typo --key solution --fix", keyed_table({two_solutions}));
  BOOST_TEST((ran.code == 1 && ran.out == keyed_table({two_solutions})));
  BOOST_TEST(has(ran.err, ":2: ambiguous r1c2 .->7 | r1c5 .->1 | r2c2 .->1 | r2c5 .->7\n"));
}

BOOST_AUTO_TEST_CASE(with_a_key_symmetry_decides_between_equal_repairs) {
  const std::string key = "4123234112343412";
  const std::string symmetric = ".1...341123...1.";
  const std::string table = keyed_table({"1....341123...1.", ".4...341123...1."}, key);
  const std::string typo = "dlx typo --slips digit,move --key solution --format ";
  BOOST_TEST(run(typo + "line", table).out == lines({"ambiguous r1c1 1->. r1c2 .->1 | r1c1 1->4",
                                                     "ambiguous r1c1 .->4 r1c2 4->. | r1c2 4->1"}));
  BOOST_TEST(run(typo + "csv --fix", table).out == keyed_table({symmetric, symmetric}, key));

  const std::string lopsided = keyed_table({"1....341123...12"}, key);
  BOOST_TEST(run(typo + "csv --fix", lopsided).out == lopsided);

  // So few clues are often symmetric by chance.
  BOOST_TEST(run("dlx typo --fix", table).out == table);
}

BOOST_AUTO_TEST_CASE(clues_that_disagree_with_the_key_are_named_without_a_repair) {
  const std::string table = keyed_table({with(with(puzzle, 4, '5'), 80, '2')});
  const std::string wrong = "r1c5 5->1 r9c9 2->9";
  const RunResult ran = run("dlx typo --format line", table);
  BOOST_TEST((ran.code == 1 && ran.out == "unrepairable " + wrong + '\n' &&
              has(ran.err, "disagree with it: " + wrong)));
  BOOST_TEST(has(run("dlx typo", table).out, ",unrepairable," + wrong + '\n'));
  BOOST_TEST(run("dlx typo --fix --guess", table).out == table);
  BOOST_TEST(run("dlx typo --no-key --format line", keyed_table({"1111" + puzzle.substr(4)})).out ==
             "unrepairable\n");

  const std::string other_key = run("tr 1-9 2-91", solution).out;
  BOOST_TEST(has(run("dlx typo", keyed_table({puzzle}, other_key)).err, "that of another puzzle"));
}

BOOST_AUTO_TEST_CASE(a_mistyped_key_is_told_from_a_mistyped_puzzle) {
  // The fifth cell has a clue, and the third has none.
  for (const auto& [key, typos] :
       {std::pair(with(solution, 4, '5'), "r1c5 5->1"), std::pair(with(solution, 2, '.'), "r1c3 .->8")}) {
    const std::string message = std::string("the answer key is mistyped, not the puzzle: ") + typos + '\n';
    const RunResult ran = run("dlx typo", keyed_table({puzzle}, key));
    BOOST_TEST((ran.code == 0 && has(ran.out, std::string(",ok,key ") + typos + '\n') &&
                has(ran.err, ":2: warning: " + message)));
    const RunResult required = run("dlx typo --key solution", keyed_table({puzzle}, key));
    BOOST_TEST((required.code == 1 && has(required.out, ",malformed,key r1c") &&
                has(required.err, ":2: " + message)));
    BOOST_TEST(!has(run("dlx typo --no-key", keyed_table({puzzle}, key)).err, "mistyped"));
  }
  BOOST_TEST(has(run("dlx typo", keyed_table({unsolvable}, with(solution, 0, '1'))).err,
                 "so it was not used: r1c1 1->2"));
  const std::string shuffled = solution.substr(5) + solution.substr(0, 5);
  BOOST_TEST(run("dlx typo --max-typos 81 --format line", keyed_table({puzzle}, shuffled)).out == "ok\n");
  // This mistyped puzzle has one solution, but not the one that was meant.
  BOOST_TEST(has(run("dlx typo", keyed_table({with(two_solutions, 1, '1')}, with(solution, 80, '1'))).err,
                 "not used: r9c9 1->9"));
  BOOST_TEST(!has(run("dlx typo", keyed_table({with(puzzle, 0, '1')})).err, "mistyped"));
}

BOOST_AUTO_TEST_CASE(a_key_that_cannot_be_right_corrects_nothing) {
  for (const std::string& key : {mistyped_grid, with(solution, 80, '.'), solution.substr(1), std::string()}) {
    const std::string table = keyed_table({unsolvable}, key);
    const RunResult ran = run("dlx typo --key solution --fix", table);
    BOOST_TEST((ran.code == 1 && ran.out == table && has(ran.err, ":2: the answer key is ")), key);
    BOOST_TEST(run("dlx typo --key solution --format line", table).out == "malformed\n");
  }
}

BOOST_AUTO_TEST_CASE(fix_never_contradicts_a_correct_stored_solution) {
  const std::string mended = with(puzzle, 0, '2');
  const std::string fix = "dlx typo --fix --guess --no-key --slips digit";
  BOOST_TEST(run(fix, keyed_table({unsolvable})).out == keyed_table({mended}));
  BOOST_TEST(run(fix, keyed_table({unsolvable}, mistyped_grid)).out == keyed_table({mended}, mistyped_grid));

  // The nearest correct grid is `solution`.
  const std::string typed = with(solution, 1, '1');
  for (const std::string& record :
       {keyed_table({with(typed, 80, '.')}, other_solution),
        with(typed, 80, '.') + ' ' + other_solution + '\n',
        R"({"puzzle":")" + with(typed, 80, '.') + R"(","solution":")" + other_solution + "\"}\n"}) {
    const RunResult ran = run(fix, record);
    BOOST_TEST((ran.code == 1 && ran.out == record), record);
    BOOST_TEST(has(ran.err, "typo r1c2 1->7 contradicts the stored solution"));
  }
}

BOOST_AUTO_TEST_CASE(drawn_puzzles_keep_their_labels_and_their_solutions_are_keys) {
  const auto book = [](std::initializer_list<std::string> puzzles) {
    std::string text;
    int number = 6;
    for (const std::string& typed : puzzles) {
      text += "Puzzle " + std::to_string(++number) + '\n' + drawn(typed) + "Solution:\n" + drawn(solution);
    }
    return text;
  };
  write("b", book({swapped, puzzle, moved}));
  BOOST_TEST(run("dlx typo b --key solution --slips move,swap --fix").out == book({puzzle, puzzle, puzzle}));
  const RunResult ran = run("dlx typo b --key solution --slips move,swap");
  BOOST_TEST(has(ran.err, "b:2: typo r4c1 4->8 r4c2 8->4 (under \"Puzzle 7\")\n"));
  BOOST_TEST(has(ran.err, "(under \"Puzzle 9\")\n"));

  BOOST_TEST(has(run("dlx typo", "Grid 07\n" + drawn(unsolvable)).err, "(under \"Grid 07\")"));
  BOOST_TEST(has(run("dlx typo", "Puzzle 3\nClues: 25\n" + drawn(unsolvable)).err, "(under \"Puzzle 3\")"));

  // Wherever the chunks end.
  write("b", repeated(book({puzzle}), 300) + book({puzzle, moved}));
  BOOST_TEST(
      run("for i in {1..20}; do cat b; done | dlx typo --key solution 2>&1 | grep -c 'under \"Puzzle 8'")
          .out == "20\n");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace dlx::test
