// Every engine against brute force, against the others, and against known counts.
#include <algorithm>
#include <boost/test/unit_test.hpp>

#include "cover_problems.hpp"
#include "cover_samples.hpp"
#include "engines/engine.hpp"

namespace dlx::test {
namespace {

/// Checks each kind of call, on each engine, against the sorted solutions that are `expected`.
void check_every_call(const Problem& problem, const Subproblem& part, const std::vector<Solution>& expected,
                      std::mt19937& random) {
  for (const Search search : searches_for(problem)) {
    Solver solver(problem, {search});
    const std::vector<Solution> found = solutions_of(solver, part);
    BOOST_REQUIRE(sorted(found) == expected);
    BOOST_REQUIRE_EQUAL(solver.count(part), expected.size());
    BOOST_REQUIRE(solver.usage(part).of_option == usage_in(problem, expected));
    BOOST_REQUIRE_EQUAL(solver.count_up_to(3, part), std::min<std::size_t>(3, expected.size()));
    BOOST_REQUIRE(solver.first(part) == (found.empty() ? std::nullopt : std::optional(found.front())));
    const std::size_t how_many = 1 + random() % 4;
    BOOST_REQUIRE(are_cheapest(problem, solver.cheapest(how_many, part), expected, how_many));
  }
  Solver solver(problem);
  std::vector<Solution> joined;
  Count total;
  for (const Subproblem& piece : solver.split(1 + random() % 30, part)) {
    for (Solution& solution : solutions_of(solver, piece)) joined.push_back(std::move(solution));
    total += solver.count(piece);
  }
  BOOST_REQUIRE(sorted(joined) == expected);
  BOOST_REQUIRE_EQUAL(total, expected.size());
}

Statistics work_to_count(const Problem& problem, Search search) {
  Solver solver(problem, {.search = search, .memo_bytes = 0});
  static_cast<void>(solver.count());
  return solver.statistics();
}

boost::test_tools::assertion_result has_avx2_kernel(boost::unit_test::test_unit_id /*test*/) {
  const Problem problem = ProblemBuilder().build();
  boost::test_tools::assertion_result result =
      make_avx2_engine(Model::of(problem), Search::automatic) != nullptr;
  result.message() << "the processor has no AVX2";
  return result;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(agreement)

BOOST_AUTO_TEST_CASE(small_problems_agree_with_brute_force) {
  int solvable = 0;
  for (unsigned seed = 0; seed < 3000; ++seed) {
    std::mt19937 random(seed);
    const Problem problem = random_problem(random, 2 + seed % 5, 4 + seed % 8);
    const Subproblem part = seed % 3 == 0 ? random_subproblem(random, problem) : Subproblem{};
    const std::vector<Solution> expected = brute_force(problem, part);
    solvable += expected.empty() ? 0 : 1;
    BOOST_TEST_CONTEXT("seed " << seed) check_every_call(problem, part, expected, random);
  }
  BOOST_TEST(solvable > 1000);
}

BOOST_AUTO_TEST_CASE(problems_wide_enough_to_repack_agree_with_links) {
  int solvable = 0;
  for (unsigned seed = 0; solvable < 30; ++seed) {
    std::mt19937 random(seed);
    const Problem problem = random_problem(random, 6 + seed % 40, 70 + seed * 37 % 1200);
    Subproblem part;
    for (Option option = 0; seed % 4 == 0 && option < problem.option_count(); option += 5) {
      part.excluded.push_back(option);
    }
    Solver links(problem, {.search = Search::links, .max_guesses = 1500});
    std::vector<Solution> expected;
    try {
      expected = sorted(solutions_of(links, part));
    } catch (const Interrupted&) {
      continue;
    }
    solvable += expected.empty() ? 0 : 1;
    BOOST_TEST_CONTEXT("seed " << seed) check_every_call(problem, part, expected, random);
  }
}

BOOST_AUTO_TEST_CASE(a_wide_branching_splits_into_few_pieces) {
  for (const std::uint32_t most : {1, 2}) {
    ProblemBuilder builder;
    builder.add_primary({}, {1, most});
    for (int option = 0; option < 400; ++option) builder.add_option({0});
    Solver solver(builder.build());
    const std::vector<Subproblem> pieces = solver.split(10);
    Count total;
    for (const Subproblem& piece : pieces) total += solver.count(piece);
    BOOST_TEST(pieces.size() < 300U);
    BOOST_TEST(total == (most == 1 ? 400 : 80'200));
  }
}

BOOST_AUTO_TEST_CASE(benchmark_problems_have_their_counts) {
  for (const problems::Instance& instance : problems::catalogue()) {
    BOOST_TEST(Solver(instance.make()).count() == instance.solutions, instance.name);
  }
}

// It is reported as skipped where there is only one kernel. The pinned node counts then test that one.
BOOST_AUTO_TEST_CASE(both_kernels_take_the_same_steps, *boost::unit_test::precondition(has_avx2_kernel)) {
  for (const Problem& problem : {problems::pentominoes(20, 3), problems::graceful_paths(10),
                                 problems::no_three_in_line(9), problems::sudoku(4, 118, 1)}) {
    const auto trace_on = [](const std::unique_ptr<Engine>& engine) {
      const Limits limits;
      SearchContext context(limits);
      std::vector<std::pair<std::uint64_t, Solution>> trace;
      context.report = [&] {
        trace.emplace_back(context.statistics.nodes, context.position.chosen);
        return true;
      };
      engine->search({}, context);
      trace.emplace_back(context.statistics.nodes, Solution());
      return trace;
    };
    const auto portable = trace_on(make_portable_engine(Model::of(problem), Search::automatic));
    BOOST_TEST(portable.size() > 1U);
    BOOST_CHECK(portable == trace_on(make_avx2_engine(Model::of(problem), Search::automatic)));
  }
}

// A change here is fine if it is meant, and if the benchmarks show that it pays.
BOOST_AUTO_TEST_CASE(node_counts_are_pinned) {
  const auto nodes = [](const Problem& problem) {
    std::string counts;
    for (const Search search : searches_for(problem)) {
      counts += std::to_string(work_to_count(problem, search).nodes) + ' ';
    }
    return counts;
  };
  BOOST_TEST(nodes(problems::queens(9)) == "3826 3826 3663 3826 2864 ");
  BOOST_TEST(nodes(problems::pentominoes(20, 3)) == "35698 35698 113527 35698 ");
  BOOST_TEST(nodes(problems::graceful_paths(9)) == "1264 1264 1307 1264 ");
  BOOST_TEST(nodes(problems::no_three_in_line(6)) == "3279 4725 2619 3279 ");
  BOOST_TEST(nodes(problems::sudoku(4, 118, 1)) == "336817 362025 333216 362025 295058 ");
}

BOOST_AUTO_TEST_CASE(estimates_are_near_the_truth) {
  for (const Problem& problem : {problems::queens(13), problems::regular_matrices(6, 3)}) {
    for (const Search search : searches_for(problem)) {
      Solver solver(problem, {search});
      const auto solutions = static_cast<double>(solver.count_up_to(-1));
      const auto nodes = static_cast<double>(solver.statistics().nodes);
      const Estimate estimate = solver.estimate();
      BOOST_TEST(estimate.nodes.mean == nodes, boost::test_tools::tolerance(0.5));
      BOOST_TEST(std::abs(estimate.solutions.mean - solutions) < 4 * estimate.solutions.error);
      BOOST_TEST(estimate.solutions.error < solutions / 4);
    }
  }
  const Estimate exact = Solver(problems::queens(8)).estimate();
  BOOST_TEST((exact.solutions.mean == 92 && exact.solutions.error == 0));
}

BOOST_AUTO_TEST_CASE(an_estimate_that_meets_no_solution_does_not_claim_that_there_is_none) {
  const Estimate missed = Solver(pigeons(20)).estimate(10);
  BOOST_TEST((missed.solutions.mean == 0 && std::isinf(missed.solutions.error)));
  BOOST_TEST(std::isfinite(missed.nodes.error));
  const Estimate exact = Solver(problems::queens(3)).estimate();
  BOOST_TEST((exact.solutions.mean == 0 && exact.solutions.error == 0));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace dlx::test
