// The commands generate, canon, dedup and augment, and the data sets that come from them.
#include <boost/test/unit_test.hpp>

#include "puzzles.hpp"
#include "shell.hpp"

using namespace dlx::test;

namespace {

const std::string canonical =
    ".................1..2.34.5......62.7..6.1....35.8..4..1...2.3.66.3......72.6...4.";

}  // namespace

BOOST_FIXTURE_TEST_SUITE(generating, Shell)

BOOST_AUTO_TEST_CASE(a_seed_gives_the_same_puzzles_at_any_thread_count) {
  BOOST_TEST(
      output_of(
          "dlx generate -n 3000 --seed 5 -j1 >a; dlx generate -n 3000 --seed 5 -j7 | cmp - a;"
          "dlx generate -n 10 --seed 5 | cmp - <(head -10 a);"
          "dlx generate -n 20 --seed 0 --size 6 -j1 | cmp - <(dlx generate -n 20 --seed 0 --size 6 -j3);"
          "dlx generate -n 10 --seed 6 | sort -u - a | dlx solve | wc -l") == "3010\n");
}

BOOST_AUTO_TEST_CASE(every_format_reads_back_with_its_solutions) {
  for (const std::string rules :
       {"", " --box 3x2 --symbols ABCDEF", " --size 10 --symbols numbers", " --variant diagonal"}) {
    write("rules", rules);
    BOOST_TEST(
        output_of("make() { dlx generate -n 3 --seed 0 --plain $(<rules) \"$@\"; }; solve() { dlx solve "
                  "--format line $(<rules); };"
                  "make | solve >solved; for form in grid csv jsonl; do make --format $form | solve | cmp - "
                  "solved; done;"
                  "make --solutions --format csv | tail -3 | cut -d, -f3 | cmp - solved; wc -l <solved") ==
        "3\n");
  }
  const std::string make = "dlx generate --seed 0";
  const std::string solved = output_of(make + " | dlx solve");
  BOOST_TEST(output_of(make + " --solutions") == output_of(make).substr(0, 81) + ' ' + solved);
  BOOST_TEST(output_of(make + " --solutions --format grid | tail -13") ==
             output_of(make + " | dlx solve --format grid"));
  BOOST_TEST(output_of("dlx generate --seed 0 -n 0 --solutions --format csv") ==
             "puzzle,dlx_status,dlx_solution\n");
}

BOOST_AUTO_TEST_CASE(generate_says_what_it_cannot_do) {
  BOOST_TEST(is_refused("dlx generate --seed 0 --clues 16", "from 17 to 81 clues"));
  BOOST_TEST(is_refused("dlx generate --seed 0 --clues 30 --symmetry rotate90", "no pattern of 30 clues"));
  BOOST_TEST(is_refused("dlx generate --seed 0 --size 4 --clues 3 -o out", "could not reach 3 clues"));
  BOOST_TEST(output_of("ls").empty());
  const RunResult late = run("dlx generate --seed 0 -n 2 --size 16 --timeout 0.000001");
  BOOST_TEST((late.code == 1 && late.out == "timeout\ntimeout\n" && has(late.err, "puzzle 2")));
}

BOOST_AUTO_TEST_CASE(canon_writes_each_format) {
  write("p", puzzle + '\n');
  BOOST_TEST(output_of("dlx canon p") == canonical + '\n');
  BOOST_TEST(output_of("tr 1-9 A-I <p | dlx canon --symbols ABCDEFGHI") == canonical + '\n');
  BOOST_TEST(output_of("dlx canon --format csv p") ==
             "puzzle,dlx_status,dlx_canonical\n" + puzzle + ",ok," + canonical + '\n');
  BOOST_TEST(has(output_of("dlx canon --format jsonl p"), "\"dlx_canonical\":\"" + canonical + "\"}"));
  BOOST_TEST(output_of("dlx canon --format grid p | tr -cd .1-9") == canonical);
  const RunResult ran = run("dlx canon", puzzle + '\n' + puzzle.substr(1) + '\n');
  BOOST_TEST((ran.code == 1 && ran.out == canonical + "\nmalformed\n"));
}

BOOST_AUTO_TEST_CASE(only_givens_of_small_grids_have_a_canonical_form) {
  for (const std::string command : {"canon", "dedup", "augment"}) {
    BOOST_TEST(is_refused("dlx generate --seed 0 --size 8 | dlx " + command, "classic 9x9"));
    write("marks", repeated("123456789", 81) + '\n');
    BOOST_TEST(is_refused("dlx " + command + " marks", "candidates"));
  }
}

BOOST_AUTO_TEST_CASE(dedup_keeps_the_first_of_each_class_unchanged) {
  BOOST_TEST(
      output_of("dlx generate --seed 0 -n 5000 --solutions --format csv >a; dlx augment -n 2 a | tail -n +2 "
                "| cat a - >b;"
                "for j in 1 7; do dlx dedup -j $j b 2>log | cmp - a; done; grep kept log | cut -d: -f2") ==
      " 10,000 duplicate, 5,000 kept\n");
  const std::string damaged = puzzle.substr(1) + '\n';
  const RunResult ran = run("dlx dedup", puzzle + '\n' + damaged + canonical + '\n' + damaged);
  BOOST_TEST((ran.code == 1 && ran.out == puzzle + '\n' + damaged + damaged));
}

BOOST_AUTO_TEST_CASE(dedup_drops_what_other_sets_have) {
  BOOST_TEST(
      output_of(
          "dlx generate --seed 0 -n 30 >all; head -10 all | dlx augment --format jsonl >a; tail -10 all >b;"
          "dlx dedup all all --against a --against b 2>log | cmp - <(sed -n 11,20p all);"
          "tail -1 log | cut -d: -f2") == " 40 shared, 10 duplicate, 10 kept\n");
  BOOST_TEST(is_refused("dlx dedup all --against b -o b", "--against"));
  BOOST_TEST(is_refused("dlx dedup --against - <all", "standard input"));
  BOOST_TEST(is_refused("dlx dedup all --against missing", "missing"));
  const RunResult ran = run("cut -c2- all | head -1 >>b; dlx dedup all --against b | wc -l");
  BOOST_TEST((ran.code == 1 && ran.out == "20\n" && has(ran.err, "b:11:")));
}

BOOST_AUTO_TEST_CASE(augment_changes_the_solution_alike_and_keeps_other_fields) {
  BOOST_TEST(
      output_of(
          "(echo id,quizzes,solutions; dlx generate --seed 0 -n 500 --solutions | tr '. ' 0, | nl -s, -w1) "
          ">a;"
          "dlx augment -n 3 --seed 1 -j1 a >b; sed 's/$/\\r/' a | dlx augment -n 3 --seed 1 -j7 | cmp - b;"
          "dlx solve --format line b | cmp - <(tail -n +2 b | cut -d, -f3);"
          "cut -d, -f1 b | uniq | cmp - <(cut -d, -f1 a);"
          "dlx canon --format line b | uniq | cmp - <(dlx canon --format line a);"
          "dlx augment -n 3 --seed 2 a | cat - b | cut -d, -f2 | sort -u | wc -l") == "3001\n");
  const RunResult ran = run("head -3 a | sed '3s/.$//' >c; dlx augment -n 2 c | tail -n +4");
  BOOST_TEST(
      (ran.code == 1 && ran.out == output_of("tail -1 c") && has(ran.err, "c:3: the stored solution")));
}

BOOST_AUTO_TEST_CASE(augment_leaves_no_stale_solution_of_an_earlier_run) {
  for (const std::string format : {"csv", "jsonl"}) {
    write("format", format);
    BOOST_TEST(output_of("dlx generate --seed 0 -n 5 --solutions --format $(<format) | dlx augment >a;"
                         "dlx solve a | cmp - a; grep -c unique a") == "5\n");
  }
  BOOST_TEST(output_of("dlx solve '" DLX_DATASETS "/kaggle.csv' | dlx augment -o b; dlx solve b | cmp - b; "
                       "dlx check b | grep -c ,ok,") == "200\n");
}

BOOST_AUTO_TEST_CASE(the_data_sets_are_what_their_readme_says) {
  const std::string in_datasets = "cd '" DLX_DATASETS "'; ";
  BOOST_TEST(output_of(in_datasets +
                       "dlx generate -n 1000 --seed 1 --clues 34 | cmp - easy.txt;"
                       "dlx generate -n 1000 --seed 2 | cmp - minimal.txt;"
                       "dlx dedup easy.txt minimal.txt hard.txt | dlx solve | wc -l;"
                       "dlx solve 16x16.txt | wc -l;"
                       "dlx solve --format line kaggle.csv | cmp - <(tail -n +2 kaggle.csv | cut -d, -f2)") ==
             "3000\n50\n");
}

BOOST_AUTO_TEST_SUITE_END()
