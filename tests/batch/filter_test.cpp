// dlx filter: it keeps just what check and rate say it should, and loses no record.
#include <boost/test/unit_test.hpp>

#include "puzzles.hpp"
#include "shell.hpp"

namespace dlx::test {

BOOST_FIXTURE_TEST_SUITE(filter_command, Shell)

BOOST_AUTO_TEST_CASE(each_verdict_of_check_can_be_kept_and_the_rest_are_the_rejects) {
  const std::string table = "<(cat " DLX_DATASETS "/collected.csv; echo 201,11" + puzzle.substr(2) + ",)";
  (void)output_of("cat " + table + " >t; dlx check t >checked || true");
  for (const std::string list :
       {"ok", "multiple", "unsolvable", "invalid", "malformed", "wrong-solution", "multiple,ok,malformed"}) {
    write("list", list);
    const std::string kept = output_of(R"sh(
        ids() { tail -n +2 checked | grep $1 -E ",($(tr , '|' <list))," | sed 's/,.*/,/; s/^/^/'; }
        dlx filter t -j3 --status $(<list) -o good --rejects bad
        grep -e ^id -f <(ids) t | cmp - good
        grep -e ^id -f <(ids -v) t | cmp - bad
        wc -l <good)sh");
    BOOST_TEST(std::stoi(kept) > 1, list);
  }
  const RunResult ran = run("dlx filter t | wc -l");
  BOOST_TEST((ran.code == 0 && ran.out == "193\n" && has(ran.err, "Kept 192, and left out 9.")));
  BOOST_TEST(has(ran.err, "t:31: the stored solution is wrong in 2 cells"));
}

BOOST_AUTO_TEST_CASE(ranges_agree_with_rate) {
  (void)output_of(
      "(cat " DLX_DATASETS "/minimal.txt; echo " + needs_nested_chains +
      ") >p;"
      "dlx check --format csv p | cut -d, -f3 | paste -d, <(dlx rate --format csv p) - | tail -n +2 >rated");
  // The columns are the puzzle, status, rating, technique, grade, whether the rating is exact, and the clues.
  for (const auto& [flags, condition] : std::initializer_list<std::pair<std::string, std::string>>{
           {"--grade medium", "$5 == \"medium\""},
           {"--grade diabolical", "$5 == \"diabolical\""},
           {"--rating 2.6", "$3 == 2.6"},
           {"--rating 7.15..8.3", "$3 > 7.1 && $3 <= 8.3"},
           {"--rating 8.5..11", "$3 >= 8.5 && $6 == \"true\""},
           {"--rating 8.5..12", "$3 >= 8.5"},
           {"--rating 0..12 --clues 23", "$7 == 23"},
           {"--clues 22..24 --grade hard", "$7 >= 22 && $7 <= 24 && $5 == \"hard\""}}) {
    std::string script = "dlx filter p ";
    script.append(flags).append(" >kept; awk -F, '").append(condition);
    BOOST_TEST(std::stoi(output_of(script + " { print $1 }' rated | cmp - kept; wc -l <kept")) > 0, flags);
  }
  BOOST_TEST(has(read("rated"), ",false,"));
}

BOOST_AUTO_TEST_CASE(it_rates_only_on_request) {
  const std::string killer = output_of("dlx generate --seed 1 --variant killer --size 6");
  BOOST_TEST(run("dlx filter", killer + puzzle + '\n').out == killer + puzzle + '\n');
  const RunResult ran = run("dlx filter --rating 0..12 --rejects bad", killer + puzzle + '\n');
  BOOST_TEST((ran.out == puzzle + '\n' && read("bad") == killer && has(ran.err, ":1: ")));
}

BOOST_AUTO_TEST_CASE(predictions_and_earlier_verdicts_count) {
  const std::string right = puzzle + ',' + solution;
  const std::string wrong = puzzle + ',' + mistyped_grid;
  write("t", lines({"puzzle,guess", right, wrong}));
  BOOST_TEST(output_of("dlx filter t --prediction guess") == lines({"puzzle,guess", right}));
  BOOST_TEST(output_of("dlx filter t --prediction guess --status wrong-prediction") ==
             lines({"puzzle,guess", wrong}));
  BOOST_TEST(output_of("(dlx check t --prediction guess || true) | dlx filter | cut -d, -f1,2") ==
             lines({"puzzle,guess", right}));
}

BOOST_AUTO_TEST_CASE(every_format_is_kept_and_shards_add_up) {
  for (const std::string format : {"line", "grid", "csv", "jsonl"}) {
    BOOST_TEST(
        output_of("dlx generate --seed 0 -n 300 --format " + format +
                  " >all; dlx filter all | cmp - all; dlx filter all --clues 3 --rejects b.gz >/dev/null; "
                  "gzip -dc b.gz | cmp - all;"
                  "f() { dlx filter all --clues 24 \"$@\"; }; f --rejects b >a;"
                  "for i in 1 2 3; do f --shard $i/3 --rejects b$i; done | cmp - a; cat b1 b2 b3 | cmp - b;"
                  "dlx solve --format line a b | wc -l") == "300\n");
  }
}

BOOST_AUTO_TEST_CASE(a_refused_run_leaves_no_file) {
  write("p", puzzle + '\n');
  for (const std::string flags :
       {"--status unique", "--status ''", "--status malformed --clues 30", "--grade hard --rating 3",
        "--clues 30..20", "--grade hard --grade easy", "--rejects ./p", "--rejects ./a -o a", "--rejects -",
        "--rejects b -o p", "--rejects b -o a missing", "--rejects b.npy", "--extract"}) {
    BOOST_TEST(run("dlx filter p " + flags + "; echo $?; ls -A; cat p").out == lines({"2", "p", puzzle}),
               flags);
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace dlx::test
