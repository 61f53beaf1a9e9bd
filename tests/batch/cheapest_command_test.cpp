// `dlx cover` with costs, timeouts, proofs, samples and MPS and OR-Library files.
#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <dlx/batch/cover.hpp>

#include "costed_problems.hpp"
#include "cover_problems.hpp"
#include "cover_samples.hpp"
#include "shell.hpp"

namespace dlx::test {

BOOST_FIXTURE_TEST_SUITE(cheapest_command, Shell)

BOOST_AUTO_TEST_CASE(mps_solutions_have_the_files_names_and_costs) {
  write(
      "p.mps",
      "OBJSENSE MAX\nROWS\n N profit\n L seat\nCOLUMNS\n \"ann\" profit 1.25 seat 1\n bob profit 0.5 seat 1\n"
      "RHS\n seat 1\nBOUNDS\n BV \"ann\"\n BV bob\nENDATA\n");
  const RunResult best = run("dlx cover p.mps --cheapest 2");
  BOOST_TEST((best.out == "\"ann\"\n\nbob\n" && has(best.err, "costing 1.25 to 0.5")));
  BOOST_TEST(run("gzip <p.mps >P.MPS.gz; dlx cover P.MPS.gz --cheapest 1 --format jsonl").out ==
             R"({"options":[0],"names":["\"ann\""],"cost":1.25})"
             "\n");
  BOOST_TEST(run("dlx cover --from mps --count <p.mps").out == "3\n");
  BOOST_TEST(has(run("dlx cover <p.mps").err, "add --from mps"));
  const RunResult refused = run("sed 's/0.5 seat 1/0.5 seat 2/' p.mps >q.mps; dlx cover q.mps");
  BOOST_TEST((refused.code == 2 && has(refused.err, "q.mps:7: column 'bob' has the coefficient '2'")));
  BOOST_TEST(run("dlx cover --from orlib --cheapest 1", "2 3\n9 2 1 2\n3 1 1\n4 1\n2\n").out ==
             "3 1 1\n4 1 2\n");
}

BOOST_AUTO_TEST_CASE(a_timeout_reports_the_best_cost_and_best_so_far_prints_it) {
  write("p.dlx", to_text(problems::priced(problems::queens(70), 1)));
  const std::string command = "dlx cover p.dlx --cheapest 1 --format jsonl --timeout 1";
  const RunResult failed = run(command);
  BOOST_TEST((failed.code == 2 && failed.out.empty()));
  BOOST_TEST(
      (has(failed.err, "within 1 s; best ") && has(failed.err, ", bound ") && has(failed.err, ", gap ")));
  const RunResult delivered = run(command + " --best-so-far --quiet");
  BOOST_TEST((delivered.code == 0 && has(delivered.err, "warning: timeout")));
  BOOST_TEST(has(delivered.out, R"(,"optimal":false,"bound":)"));

  BOOST_TEST(run("dlx cover --cheapest 1 --best-so-far --format jsonl", "a\na |3\n").out ==
             R"({"options":[0],"cost":3,"optimal":true,"bound":3})"
             "\n");
  write("none.dlx", to_text(pigeons(60)));
  const RunResult empty = run("dlx cover none.dlx --cheapest 1 --best-so-far --timeout 0.05");
  BOOST_TEST((empty.code == 2 && has(empty.err, "no solution yet")));
  BOOST_TEST(run("dlx cover p.dlx --best-so-far").code == 2);
}

BOOST_AUTO_TEST_CASE(an_interrupted_shard_keeps_its_solutions) {
  const Problem problem = problems::priced(problems::queens(40), 1);
  batch::ParallelSolver shard(problem, {.solver = {.max_guesses = 500}, .threads = 1, .shard = {1, 2}});
  BOOST_CHECK_EXCEPTION((void)shard.cheapest(2), Interrupted, [&](const Interrupted& interrupted) {
    return interrupted.cause() == Interrupted::Cause::guesses && interrupted.best().size() == 2 &&
           Solver(problem).count({interrupted.best().front().options}) == 1;
  });
}

BOOST_AUTO_TEST_CASE(threads_and_shards_give_the_same_costs) {
  const Problem problem = problems::priced(problems::queens(13), 1);
  const auto costs_of = [&](int threads, std::uint32_t shards) {
    std::vector<Count> costs;
    for (std::uint32_t index = 1; index <= shards; ++index) {
      batch::ParallelSolver solver(problem, {.threads = threads, .shard = {index, shards}});
      for (const PricedSolution& solution : solver.cheapest(3)) costs.push_back(solution.cost);
    }
    std::sort(costs.begin(), costs.end());
    costs.resize(3);
    return costs;
  };
  BOOST_TEST(costs_of(3, 1) == costs_of(1, 1));
  BOOST_TEST(costs_of(3, 2) == costs_of(1, 1));
}

BOOST_AUTO_TEST_CASE(no_solution_comes_with_its_reason) {
  write("p.dlx", to_text(problems::mutilated_board(14)));
  for (const std::string flags : {"", "--all", "--count -j1", "--count -j3", "--cheapest 1", "--sample 1"}) {
    BOOST_TEST(run("dlx cover p.dlx --timeout 20 " + flags).code == 1, flags);
  }
  BOOST_TEST(has(run("dlx cover", "a b c\na b\nb c\na c\n").err, "every option weighs a multiple of 2"));
  BOOST_TEST(run("dlx cover p.dlx --quiet").err.empty());
}

BOOST_AUTO_TEST_CASE(samples_depend_on_the_seed_alone) {
  write("p.dlx", to_text(problems::queens(8)));
  const std::string command = "dlx cover p.dlx --format jsonl ";
  const std::string drawn = run(command + "--sample 5 --seed 1 -j1").out;
  BOOST_TEST(drawn == run(command + "--sample 5 --seed 1 -j3 --search links").out);
  BOOST_TEST(drawn != run(command + "--sample 5 --seed 2").out);
  BOOST_TEST(run(command + "--sample 2000 | sort -u").out == run(command + "--all | sort").out);
  for (const std::string flags :
       {"--seed 1 --count", "--sample 0", "--sample 1 --count", "--sample 1 --shard 1/2"}) {
    BOOST_TEST(run(command + flags).code == 2, flags);
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace dlx::test
