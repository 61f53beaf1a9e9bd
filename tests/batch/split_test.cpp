// dlx split: no record is lost, no puzzle is on both sides, and no side ever changes.
#include <boost/test/unit_test.hpp>

#include "puzzles.hpp"
#include "shell.hpp"

namespace dlx::test {
namespace {

struct Splits : Shell {
  /// As `output_of`, with a shell function `halve` that splits its input into the files a and b.
  [[nodiscard]] std::string out(const std::string& script) const {
    return output_of(R"(halve() { dlx split --test 0.5 -o a --test-output b "$@"; }; )" + script);
  }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(split_command, Splits)

// Users' data sets depend on these. Each string has a letter for each of the seeds 0 to 15.
BOOST_AUTO_TEST_CASE(sides_are_the_same_in_every_release) {
  const auto sides = [&](const std::string& record, const std::string& flags) {
    write("p", record + '\n');
    return out("for seed in {0..15}; do halve p --seed $seed " + flags +
               "; if [ -s b ]; then printf T; else printf .; fi; done");
  };
  BOOST_TEST(sides(puzzle, "") == "TT...TTT.TTTTT..");
  BOOST_TEST(sides(puzzle, "--test 0.2") == ".T.....T..T.....");
  BOOST_TEST(sides(puzzle, "--disjoint solution") == ".TT.TT.TT..T.TT.");
  BOOST_TEST(sides(solution, "") == ".TT.TT.TT..T.TT.");
  BOOST_TEST(sides("..23..411..4...2", "") == "..TTTT.T.TT.TTTT");
  BOOST_TEST(sides(std::string(34, '.') + "12", "") == "TTT..TT.T..TTT.T");
}

BOOST_AUTO_TEST_CASE(each_record_goes_to_one_side_in_order_with_its_equivalents) {
  for (const std::string size : {"4", "6", "9"}) {
    BOOST_TEST(out("(echo id,puzzle,solution; dlx generate --seed 0 -n 1000 --solutions --size " + size +
                   " | dlx augment -n 4 | tr ' ' , | nl -s, -w1) >all; halve all -j1; mv a a1; mv b b1;"
                   "halve -j7 <all; cmp a a1; cmp b b1;"
                   "sort -m -n -t, a <(tail -n +2 b) | cmp - all; head -1 b;"
                   "dlx dedup a --against b | cmp - <(dlx dedup a); dlx check -q b >/dev/null") ==
               "id,puzzle,solution\n");
  }
  const int tests = std::stoi(out("dlx generate --seed 0 -n 4000 | halve --test 0.1; wc -l <b"));
  BOOST_TEST((tests > 320 && tests < 480), tests);
}

BOOST_AUTO_TEST_CASE(puzzles_with_one_solution_stay_together_on_request) {
  // Each puzzle, the same with its first row filled, and equivalents of both.
  const std::string shared =
      "comm -12 <(dlx solve a | dlx canon | sort -u) <(dlx solve b | dlx canon | sort -u)";
  BOOST_TEST(
      std::stoi(out("dlx generate --seed 0 -n 200 --solutions | awk '{ print $1; print substr($2, 1, 9) "
                    "substr($1, 10) }' | dlx augment >all; halve all;" +
                    shared + " | wc -l")) > 50);
  BOOST_TEST(out("halve all --disjoint solution;" + shared + "; cat a b | wc -l") == "400\n");

  write("p", lines({two_solutions, unsolvable}));
  const RunResult ran = run("dlx split p --test 1 --disjoint solution --test-output b");
  BOOST_TEST((ran.code == 1 && ran.out.empty() && read("b") == read("p")));
  BOOST_TEST(has(ran.err, "p:2: the puzzle has no solution, so its set was chosen by its clues"));
}

BOOST_AUTO_TEST_CASE(both_sides_are_written_alike) {
  for (const std::string format : {"line", "grid", "csv", "jsonl"}) {
    BOOST_TEST(out("dlx generate --seed 0 -n 300 --format " + format +
                   " >all; halve all all --test 0; mv a whole; halve all all --test 1 --test-output b.gz;"
                   "gzip -dc b.gz | cmp - whole; dlx solve --format line whole | wc -l") == "600\n");
  }
}

BOOST_AUTO_TEST_CASE(a_malformed_record_is_kept_and_reported) {
  const RunResult ran = run("dlx split --test 1 --test-output b", lines({puzzle, puzzle.substr(1)}));
  BOOST_TEST((ran.code == 1 && ran.out == puzzle.substr(1) + '\n' && read("b") == puzzle + '\n'));
}

BOOST_AUTO_TEST_CASE(an_empty_side_is_reported) {
  BOOST_TEST(has(run("dlx split --test 0.5 --test-output b", puzzle).err, "two sets is empty"));
  BOOST_TEST(!has(run("dlx generate --seed 0 -n 50 | dlx split --test 0.5 --test-output b").err, "is empty"));
}

BOOST_AUTO_TEST_CASE(a_refused_split_leaves_no_file) {
  write("p", puzzle + '\n');
  for (const std::string flags :
       {"--test 0.1 -o a", "--test-output b", "--test 10 --test-output b", "--test nan --test-output b",
        "--test 0.1 --test-output ./p", "--test 0.1 --test-output ./a -o a", "--test 0.1 --test-output -",
        "--test 0.1 --test-output b -o p", "--test 0.1 --test-output b -o a missing"}) {
    BOOST_TEST(run("dlx split p " + flags + "; echo $?; ls -A; cat p").out == lines({"2", "p", puzzle}),
               flags);
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace dlx::test
