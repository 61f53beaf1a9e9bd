// Threads, shards and checkpoints against one plain search.
#include <boost/test/unit_test.hpp>
#include <dlx/batch/cover.hpp>
#include <set>

#include "cover_problems.hpp"
#include "cover_samples.hpp"
#include "shell.hpp"

namespace dlx::test {
namespace {

using batch::ParallelSolver;

std::vector<Solution> options_of(const std::vector<PricedSolution>& solutions) {
  std::vector<Solution> options;
  options.reserve(solutions.size());
  for (const PricedSolution& solution : solutions) options.push_back(solution.options);
  return options;
}

auto is_caused_by(Interrupted::Cause cause) {
  return [cause](const Interrupted& interrupted) { return interrupted.cause() == cause; };
}

void check_threads_and_shards(const Problem& problem, const std::vector<Solution>& expected,
                              std::uint32_t shards) {
  std::vector<Solution> joined;
  for (std::uint32_t index = 1; index <= shards; ++index) {
    ParallelSolver one(problem, {.threads = 1, .shard = {index, shards}});
    ParallelSolver many(problem, {.threads = 3, .shard = {index, shards}});
    const std::vector<Solution> listed = solutions_of(one);
    BOOST_REQUIRE(solutions_of(many) == listed);
    BOOST_REQUIRE_EQUAL(many.count(), listed.size());
    BOOST_REQUIRE(many.first() == one.first());
    BOOST_REQUIRE_EQUAL(many.first().has_value(), !listed.empty());
    const std::vector<PricedSolution> best = many.cheapest(5);
    BOOST_REQUIRE(are_cheapest(problem, best, sorted(listed), 5));
    BOOST_REQUIRE(options_of(one.cheapest(5)) == options_of(best));
    joined.insert(joined.end(), listed.begin(), listed.end());
  }
  BOOST_REQUIRE(sorted(joined) == expected);
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(parallel_cover, Shell)

BOOST_AUTO_TEST_CASE(threads_and_shards_give_each_solution_once) {
  int long_searches = 0;
  for (unsigned seed = 0; long_searches < 8; ++seed) {
    std::mt19937 random(seed);
    const Problem problem = random_problem(random, 4 + seed % 12, 10 + seed * 7 % 90);
    Solver plain(problem, {.search = Search::links, .max_guesses = 30'000});
    std::vector<Solution> expected;
    try {
      expected = sorted(solutions_of(plain));
    } catch (const Interrupted&) {
      continue;
    }
    const bool is_long = expected.size() > 10'000;  // So that it outlasts the first try on one thread.
    long_searches += is_long ? 1 : 0;
    BOOST_TEST_CONTEXT("seed " << seed) {
      if (is_long) check_threads_and_shards(problem, expected, 1);
      check_threads_and_shards(problem, expected, 1 + seed % 4);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_visitor_can_stop_or_throw_on_any_thread) {
  ParallelSolver solver(problems::tilings(10, 10, {"##"}), {.threads = 4});
  std::uint64_t calls = 0;
  BOOST_TEST(solver.for_each([&](SolutionView) { return ++calls < 50'000; }) == 50'000U);
  const auto fail_later = [&](SolutionView) {
    return ++calls < 100'000 ? true : throw std::range_error("full");
  };
  BOOST_CHECK_THROW(solver.for_each(fail_later), std::range_error);
  BOOST_TEST(calls == 100'000U);
}

BOOST_AUTO_TEST_CASE(a_visitors_exception_is_never_hidden_or_taken_for_the_searchs) {
  ParallelSolver solver(problems::tilings(10, 10, {"##"}), {.threads = 4});
  for (const std::uint64_t last_call : {1, 7000, 8000, 9000, 10'000}) {
    std::uint64_t calls = 0;
    const auto fail = [&](SolutionView) {
      return ++calls < last_call ? true : throw Interrupted(Interrupted::Cause::guesses);
    };
    BOOST_CHECK_EXCEPTION(solver.for_each(fail), Interrupted, is_caused_by(Interrupted::Cause::guesses));
    BOOST_TEST(calls == last_call);
  }
  const auto refuse = [](const Statistics&, double) { throw std::range_error("no terminal"); };
  ParallelSolver reporting(problems::queens(11), {.threads = 4, .on_progress = refuse});
  BOOST_CHECK_THROW(solutions_of(reporting), std::range_error);
  BOOST_CHECK_THROW((void)reporting.count(), std::range_error);
}

BOOST_AUTO_TEST_CASE(an_interruption_on_any_thread_has_its_cause) {
  using enum Interrupted::Cause;
  const auto check = [](const SolverOptions& options, Interrupted::Cause cause) {
    ParallelSolver solver(problems::queens(24), {options, 3});
    BOOST_CHECK_EXCEPTION((void)solver.count(), Interrupted, is_caused_by(cause));
    BOOST_CHECK_EXCEPTION(solver.for_each([](SolutionView) { return true; }), Interrupted,
                          is_caused_by(cause));
  };
  std::stop_source source;
  source.request_stop();
  check({.timeout = std::chrono::milliseconds(50)}, timeout);
  check({.timeout = std::chrono::hours(1), .stop = source.get_token()}, stop);
  check({.max_guesses = 20'000}, guesses);
}

BOOST_AUTO_TEST_CASE(first_solutions_do_not_wait_for_a_subproblem_without_any) {
  ParallelSolver solver(side_by_side({trap_before(2, 14), problems::graceful_paths(24)}),
                        {{.max_guesses = 2'000'000}, 2});
  std::set<Solution> shown;
  const auto take = [&](SolutionView solution) {
    shown.emplace(solution.begin(), solution.end());
    return shown.size() < 5;
  };
  BOOST_TEST(solver.for_each(take) == 5U);
}

BOOST_AUTO_TEST_CASE(independent_parts_are_counted_once_each) {
  double latest = 0;
  const auto follow = [&](const Statistics&, double fraction) {
    BOOST_CHECK(fraction > latest - 1e-9 && fraction <= 1);
    latest = fraction;
  };
  const Problem queens = problems::queens(11);
  ParallelSolver solver(side_by_side({queens, queens, queens}), {.threads = 3, .on_progress = follow});
  BOOST_TEST(solver.count() == 2680ULL * 2680 * 2680);
  BOOST_TEST(solver.statistics().guesses < 300'000U);
  BOOST_TEST(latest > 0.99);
}

BOOST_AUTO_TEST_CASE(a_count_that_is_stopped_at_once_still_saves) {
  std::stop_source stop;
  stop.request_stop();
  const batch::Checkpoint checkpoint{path("saved")};
  BOOST_CHECK_THROW(
      (void)ParallelSolver(problems::queens(10), {{.stop = stop.get_token()}}).count(checkpoint),
      Interrupted);
  BOOST_TEST(has(read("saved"), "counted 0\npending 1\n"));
  BOOST_TEST(ParallelSolver(problems::queens(10)).count(checkpoint) == 724);
}

BOOST_AUTO_TEST_CASE(shards_are_balanced) {
  const Problem problem = problems::langford(11);
  std::vector<std::uint64_t> nodes;
  std::uint64_t total = 0;
  for (std::uint32_t index = 1; index <= 7; ++index) {
    ParallelSolver solver(problem, {.solver = {.memo_bytes = 0}, .threads = 1, .shard = {index, 7}});
    static_cast<void>(solver.count());
    total += nodes.emplace_back(solver.statistics().nodes);
  }
  for (const std::uint64_t work : nodes) BOOST_TEST(work < total / 4);
}

BOOST_AUTO_TEST_CASE(a_stopped_count_resumes_and_reports_its_progress) {
  const Problem problem = problems::queens(12);
  const batch::Checkpoint checkpoint{path("saved")};
  for (int stops = 0;; ++stops) {
    std::stop_source stop;
    double latest = 0;
    int reports = 0;
    const auto stop_soon = [&](const Statistics&, double fraction) {
      BOOST_CHECK(fraction >= latest && fraction <= 1);
      latest = fraction;
      if (++reports == 10) stop.request_stop();
    };
    try {
      ParallelSolver solver(problem, {{.stop = stop.get_token()}, 1 + stops % 3, {}, stop_soon});
      BOOST_TEST(solver.count(checkpoint) == 14'200);
      BOOST_TEST(stops > 1);
      return;
    } catch (const Interrupted&) {
      BOOST_REQUIRE(stops < 10'000);
    }
  }
}

BOOST_AUTO_TEST_CASE(the_checkpoint_format_is_pinned_and_damage_is_refused) {
  const std::string saved =
      "dlx checkpoint 1\nproblem 8516953080526176588\nshard 1/1\ncounted 99999999999999999999\n"
      "pending 2 +0 -3\npending 2 -0\nchecksum 11706284394486249443\n";
  ParallelSolver solver(parse("a 1:2|b | x/a x:0/a/b x:0/b x:1").problem);
  write("saved", saved);
  BOOST_TEST(solver.count({{path("saved")}}).to_string() == "100000000000000000002");
  for (std::size_t at = 0; at < saved.size(); ++at) {
    std::string flipped = saved;
    flipped[at] ^= 1;
    for (const std::string& damaged : {flipped, saved.substr(0, at)}) {
      write("saved", damaged);
      BOOST_CHECK_EXCEPTION((void)solver.count({{path("saved")}}), std::runtime_error,
                            [](const auto& error) { return has(error.what(), "damaged"); });
      BOOST_TEST(read("saved") == damaged);
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace dlx::test
