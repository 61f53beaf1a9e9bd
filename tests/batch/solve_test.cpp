// dlx solve as a whole command: statuses, messages and exit codes.
#include <boost/test/unit_test.hpp>

#include "puzzles.hpp"
#include "shell.hpp"

namespace dlx::test {

BOOST_FIXTURE_TEST_SUITE(solve_command, Shell)

BOOST_AUTO_TEST_CASE(every_sample_file_gives_its_expected_output) {
  const RunResult ran = run(R"(
    for file in "$FORMATS"/read/* "$FORMATS"/refuse/*; do
      [[ $file == *.expected ]] && continue
      cmp <(dlx solve --format line "$file") "${file%.*}.expected" && echo -n .
    done
    cd "$FORMATS/reference"
    for name in boxed python-list; do dlx solve $name.txt | cmp - $name.expected && echo -n .; done
    cmp <(dlx typo --format line typos.txt) typos.expected && echo -n .)");
  BOOST_TEST(ran.out == std::string(32, '.'));
}

BOOST_AUTO_TEST_CASE(each_status_on_each_engine) {
  const std::string input =
      puzzle + '\n' + clashing + '\n' + std::string(79, '.') + "77\n" + unsolvable + '\n' + solution;
  const std::string expected = solution + "\ninvalid\ninvalid\nunsolvable\n" + solution + '\n';
  for (const std::string engine : {"auto", "simd", "dlx", "backtrack"}) {
    const RunResult ran = run("dlx solve --engine " + engine, input);
    BOOST_TEST(ran.out == expected);
    BOOST_TEST(has(ran.err, "<stdin>:2: clues clash: 1 is at both r1c1 and r1c5\n"));
    BOOST_TEST(ran.code == 1);
  }
}

BOOST_AUTO_TEST_CASE(several_solutions_are_a_fault_unless_the_first_will_do) {
  for (const std::string& input : {two_solutions, std::string(81, '.')}) {
    const RunResult ran = run("dlx solve", input);
    BOOST_TEST(ran.out.substr(81) == " multiple\n");
    BOOST_TEST(ran.code == 1);
    BOOST_TEST(run("dlx typo", ran.out.substr(0, 81)).out == "ok\n");
    BOOST_TEST(run("dlx solve --first | wc -c", input).out == "82\n");
    BOOST_TEST(run("dlx solve --first", input).code == 0);
  }
}

BOOST_AUTO_TEST_CASE(a_cell_without_candidates_is_not_a_blank) {
  BOOST_TEST(run("dlx solve", "........." + repeated("123456789", 80)).out == "unsolvable\n");
}

BOOST_AUTO_TEST_CASE(a_damaged_first_line_is_no_title) {
  write("p.txt", "My puzzles\n" + puzzle.substr(0, 80) + "\r\n\n# note\n" + puzzle + "\nend\n");
  const RunResult ran = run("dlx solve -q p.txt");
  BOOST_TEST(ran.out == "malformed\n" + solution + "\nmalformed\n");
  BOOST_TEST(ran.err.starts_with("p.txt:2: the puzzle has 80 cells, not 81\np.txt:6: "));
  BOOST_TEST(run("dlx solve", puzzle.substr(0, 80)).out == "malformed\n");
}

BOOST_AUTO_TEST_CASE(messages_stop_at_twenty_and_keep_their_line_numbers) {
  write("p.txt", repeated(repeated(puzzle + '\n', 999) + "oops\n", 25));
  for (const std::string source : {"dlx solve -j3 - <p.txt", "cat p.txt | dlx solve -j3"}) {
    const RunResult ran = run(source);
    BOOST_TEST((ran.out == repeated(repeated(solution + '\n', 999) + "malformed\n", 25)));
    BOOST_TEST(has(ran.err, "<stdin>:20000: "));
    BOOST_TEST(!has(ran.err, "<stdin>:21000: "));
    BOOST_TEST(has(ran.err, "... and 5 more\n"));
    BOOST_TEST(ran.err.ends_with(": 24,975 unique, 25 malformed\n"));
  }
}

BOOST_AUTO_TEST_CASE(output_is_the_same_at_any_thread_count_and_on_any_instruction_set) {
  std::string input;
  for (std::size_t index = 0; index < 6000; ++index) {
    std::string changed = puzzle;
    changed[index * 7 % 81] = ".123456789~"[index % 11];
    input += changed + '\n';
  }
  write("p.txt", input);
  const RunResult ran = run(R"(
    { for threads in 1 2 7; do dlx solve -qj$threads p.txt 2>err | cksum; cksum <err; done
      for set in $(dlx --version | sed -n 's/.*offer: //p'); do DLX_SIMD=$set dlx solve p.txt | cksum; done
    } | sort -u | wc -l)");
  BOOST_TEST(ran.out == "2\n");
}

BOOST_AUTO_TEST_CASE(running_out_of_time_is_not_unsolvable) {
  const RunResult ran = run("dlx solve --engine backtrack --timeout 0.02", slow_puzzle + '\n' + solution);
  BOOST_TEST(ran.out == "timeout\n" + solution + '\n');
  for (const std::string engine : {"simd", "dlx"}) {
    BOOST_TEST(
        run("dlx count --limit 1000000000000 --timeout 0.02 --engine " + engine, std::string(81, '.')).out ==
        "timeout\n");
  }
  BOOST_TEST(ran.code == 1);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace dlx::test
