// Help, and advice about mistakes.
#include <boost/test/unit_test.hpp>

#include "puzzles.hpp"
#include "shell.hpp"

namespace dlx::test {

BOOST_FIXTURE_TEST_SUITE(usage_command, Shell)

BOOST_AUTO_TEST_CASE(usage_errors_suggest_a_remedy) {
  const auto refused = [&](const std::string& command, const std::string& message) {
    return is_refused(command, message, puzzle);
  };
  BOOST_TEST(refused("dlx", "Commands:"));
  BOOST_TEST(refused("dlx slove", "did you mean 'solve'?"));
  BOOST_TEST(refused("dlx solve --fromat=line", "did you mean '--format'?"));
  BOOST_TEST(refused("dlx solve --thr 2", "did you mean '--threads'?"));
  BOOST_TEST(refused("dlx solve --format json", "did you mean 'jsonl'?"));
  BOOST_TEST(refused("dlx solve --threads=-1", "whole number"));
  BOOST_TEST(refused("dlx generate -n 1,000", "leave out the commas"));
  BOOST_TEST(refused("dlx cover --cheapest p.dlx", "whole number from 1 up, not 'p.dlx'"));
  BOOST_TEST(refused("dlx solve --timeout nan", "above 0"));
  BOOST_TEST(refused("dlx solve -o --first", "needs a value"));
  BOOST_TEST(refused("dlx solve --engine simd --variant latin --format csv", "simd"));
  BOOST_TEST(refused("DLX_SIMD=abacus dlx solve", "DLX_SIMD"));
}

BOOST_AUTO_TEST_CASE(each_help_page_is_short_and_has_examples) {
  const RunResult ran = run(R"(
    for command in $(dlx --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p'); do
      dlx $command --help >page && grep -q '^  .*dlx '$command page && (($(wc -l <page) <= 56 && $(wc -L <page) <= 80)) ||
        echo "$command" >&2
      echo $command
    done)");
  BOOST_TEST(has(ran.out, "solve\ntypo\n"));
  BOOST_TEST(ran.err == "");
}

BOOST_AUTO_TEST_CASE(a_flag_that_the_help_leaves_out_is_still_accepted) {
  BOOST_TEST(has(run("dlx solve --help").out, "--search"));
  for (const std::string command : {"typo", "check", "rate", "explain", "generate", "draw"}) {
    BOOST_TEST(!has(run("dlx " + command + " --help").out, "--search"), command);
    BOOST_TEST(run("dlx " + command + " --engine dlx --search links", puzzle).code == 0, command);
  }
}

BOOST_AUTO_TEST_CASE(notes_say_what_a_run_did_not_do) {
  write("t.csv", "puzzle,answer\n" + puzzle + ',' + mistyped_grid);
  BOOST_TEST(has(run("dlx typo --no-key t.csv").err, "--column answer"));
  BOOST_TEST(!has(run("dlx typo t.csv --column answer").err, "--column"));
  BOOST_TEST(has(run("dlx check", "id,puzzle\n1," + puzzle).err, "none was checked"));
  BOOST_TEST(!has(run("dlx check t.csv").err, "none was checked"));
  BOOST_TEST(has(run("dlx solve t.csv -o out.jsonl.gz").err, "add --format jsonl"));
  BOOST_TEST(!has(run("dlx solve t.csv -o out.csv").err, "--format"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace dlx::test
