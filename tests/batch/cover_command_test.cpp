// `dlx cover` as users run it, and the recipes in docs/many-machines.md.
#include <boost/test/unit_test.hpp>
#include <fstream>
#include <sstream>

#include "cover_problems.hpp"
#include "cover_samples.hpp"
#include "puzzles.hpp"
#include "shell.hpp"

namespace dlx::test {
namespace {

/// The code block of docs/many-machines.md that contains `mark`.
std::string recipe(const std::string& mark) {
  std::ostringstream page;
  page << std::ifstream(DLX_DOCS "/many-machines.md").rdbuf();
  const std::string text = page.str();
  const std::size_t at = text.find(mark);
  BOOST_REQUIRE(at != std::string::npos);
  const std::size_t start = text.find('\n', text.rfind("```", at));
  return "export PARALLEL_HOME=$PWD/.parallel" + text.substr(start, text.find("```", at) - start);
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(cover_command, Shell)

BOOST_AUTO_TEST_CASE(each_kind_of_search_prints_its_result) {
  write("p.dlx", "a b | x\nb  a |9\na x:1 |2\nb x:1 |3\n");
  BOOST_TEST(run("dlx cover p.dlx").out == "a x:1 |2\nb x:1 |3\n");
  BOOST_TEST(run("dlx cover p.dlx --all").out == "a x:1 |2\nb x:1 |3\n\nb  a |9\n");
  BOOST_TEST(run("dlx cover p.dlx --limit 1 --format jsonl").out == "{\"options\":[1,2]}\n");
  BOOST_TEST(run("gzip <p.dlx | dlx cover --count --search links").out == "2\n");
  BOOST_TEST(run("dlx cover p.dlx --cheapest 5 --format jsonl").out ==
             "{\"options\":[1,2],\"cost\":5}\n{\"options\":[0],\"cost\":9}\n");
  BOOST_TEST(run("dlx cover p.dlx --usage").out == "1 b  a |9\n1 a x:1 |2\n1 b x:1 |3\n");
  BOOST_TEST(run("dlx cover --usage --format jsonl", "a b\na b\na\n").out ==
             "{\"option\":0,\"solutions\":1}\n{\"option\":1,\"solutions\":0}\n");
  BOOST_TEST(run("dlx cover p.dlx --estimate").out == "nodes 3 +- 0\nsolutions 2 +- 0\n");
  BOOST_TEST(run("dlx cover p.dlx --count --stats --quiet").err == "nodes 3\nguesses 1\nmemo hits 0\n");
  BOOST_TEST(run("dlx cover --matrix --secondary 1 --all", "1,0,1\n0,1,1\n0,1,0\n").out == "1,0,1\n0,1,0\n");
  BOOST_TEST(run("dlx cover --format jsonl --all", "0:1|a\n").out == "{\"options\":[]}\n");
}

BOOST_AUTO_TEST_CASE(exit_codes_and_messages) {
  write("none.dlx", "a b c d\na b\nb c\n");
  const RunResult none = run("dlx cover none.dlx --count");
  BOOST_TEST((none.code == 1 && none.out == "0\n" && has(none.err, "none.dlx:1: item 'd' is in no option")));
  BOOST_TEST(run("dlx cover none.dlx --shard 1/2").code == 0);
  const RunResult bad = run("cat >bad.dlx; dlx cover bad.dlx", "a\nb\n");
  BOOST_TEST((bad.code == 2 && has(bad.err, "bad.dlx:2: unknown item 'b'")));
  BOOST_TEST(has(run("dlx cover", "1 0 1\n").err, "add --matrix"));
  for (const std::string flags :
       {"--shard 0/2", "--shard 3/2", "--shard 1", "--limit 0", "--count --all", "--secondary 1",
        "--checkpoint c", "-o none.dlx", "--count --checkpoint none.dlx"}) {
    BOOST_TEST(run("dlx cover none.dlx " + flags).code == 2, flags);
  }
  BOOST_TEST(read("none.dlx") == "a b c d\na b\nb c\n");
}

BOOST_AUTO_TEST_CASE(a_timeout_is_never_taken_for_no_solution) {
  write("hard.dlx", to_text(pigeons(60)));
  for (const std::string flags :
       {"", "--all", "--count -j1", "--count -j3", "--cheapest 2", "--estimate --probes 1000000000"}) {
    const RunResult ran = run("dlx cover hard.dlx --timeout 0.1 -o out " + flags + "; echo $?; test -e out");
    BOOST_TEST((ran.out == "2\n" && ran.code == 1 && has(ran.err, "timeout")), flags);
  }
}

BOOST_AUTO_TEST_CASE(a_killed_count_resumes_to_the_exact_total) {
  write("p.dlx", to_text(problems::pentominoes(12, 5)));
  const std::string count = "dlx cover p.dlx --count --checkpoint saved";
  const RunResult ran =
      run("RANDOM=1; for try in {1..12}; do timeout -s KILL 0.0$((RANDOM % 70 + 20)) " + count +
          " --checkpoint-every 0.005 -j $((try % 2 + 1)) >/dev/null; done; " + count);
  BOOST_TEST(ran.out == "4040\n");
  BOOST_TEST(has(run(count + " --stats").err, "nodes 0\n"));
  BOOST_TEST(has(run(count + " --shard 1/2").err, "saved: the checkpoint is of shard 1/1, not shard 1/2"));
  BOOST_TEST(has(run("sed -i '$d' p.dlx; " + count).err, "different problem"));
}

BOOST_AUTO_TEST_CASE(gnu_parallel_retries_a_failed_shard) {
  write("problem.dlx", to_text(problems::queens(10)));
  write("shard-3.ckpt", "damaged");
  const std::string count = recipe("--joblog") + recipe("paste -sd+");
  BOOST_TEST(run(count).out.empty());
  const RunResult retried = run("rm shard-3.ckpt; " + count);
  BOOST_TEST(retried.out == "724\n");
  BOOST_TEST(run("wc -l <shards.log").out == "10\n");  // A header, eight shards, and one again.
}

BOOST_AUTO_TEST_CASE(gnu_parallel_gives_the_bytes_of_the_whole_run_and_hides_no_fault) {
  const std::string row = puzzle + ',' + solution + '\n';
  // The first leaves parts empty, and in the second a junk line opens every part.
  const std::string tables[]{row, row + repeated("junk\n", 500) + row, repeated(row, 500)};
  for (const std::string& rows : tables) {
    write("puzzles.csv", "quizzes,solutions\n" + rows);
    const RunResult whole = run("dlx solve puzzles.csv");
    BOOST_TEST((run(recipe("parts.log")).code == 0) == (whole.code == 0));
    BOOST_TEST((read("solved.csv") == whole.out));
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace dlx::test
