// dlx::parallel, linked without dlx::batch.
#include <algorithm>
#include <atomic>
#include <boost/test/unit_test.hpp>
#include <dlx/parallel/chunks.hpp>
#include <dlx/parallel/difficulty.hpp>
#include <dlx/parallel/generate.hpp>
#include <dlx/parallel/sudoku.hpp>
#include <dlx/sudoku/text.hpp>
#include <mutex>
#include <random>
#include <stdexcept>

#include "puzzles.hpp"

namespace dlx::test {
namespace {

using parallel::Chunks;
using parallel::Range;
using parallel::share_out;
using sudoku::Status;

/// Every status but `timeout`, in no pattern. One puzzle in five has pencil marks.
sudoku::Puzzles mixed_puzzles(std::size_t count) {
  const std::vector kinds{puzzle, solution, two_solutions, many_solutions, clashing, unsolvable};
  std::mt19937 random(1);
  sudoku::Puzzles puzzles;
  for (std::size_t index = 0; index < count; ++index) {
    puzzles.givens.push_back(sudoku::parse_grid(kinds[random() % kinds.size()]));
    if (random() % 5 == 0) puzzles.exclusions.push_back({index, 1, 7});
  }
  return puzzles;
}

sudoku::Grid joined(const sudoku::Grids& grids) {
  return {grids[0].data(), grids[0].data() + grids.size() * grids.cells()};
}

}  // namespace

BOOST_AUTO_TEST_SUITE(in_memory)

BOOST_AUTO_TEST_CASE(chunks_hold_each_item_once_and_keep_the_grain) {
  for (const std::size_t items : {0, 1, 7, 100'000}) {
    for (const std::size_t grain : {std::size_t{0}, std::size_t{1}, std::size_t{300}, SIZE_MAX}) {
      std::mutex mutex;
      std::vector<Range> ranges;
      const auto gather = [&](Chunks& chunks) {
        while (const auto chunk = chunks.next()) {
          const std::lock_guard lock(mutex);
          ranges.push_back(*chunk);
        }
      };
      BOOST_TEST(share_out(items, gather, {3, grain}) == items);
      std::ranges::sort(ranges, {}, &Range::begin);
      std::size_t reached = 0;
      for (const Range range : ranges) {
        BOOST_REQUIRE(range.begin == reached && range.size() > 0 &&
                      (range.size() >= grain || range.end == items));
        reached = range.end;
      }
      BOOST_TEST(reached == items);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_stop_or_an_exception_ends_endless_work) {
  std::stop_source stop;
  std::atomic<std::size_t> done = 0;
  const auto stop_soon = [&](Chunks& chunks) {
    while (const auto chunk = chunks.next()) {
      if ((done += chunk->size()) > 10'000) stop.request_stop();
    }
  };
  const std::size_t taken = share_out(SIZE_MAX, stop_soon, {.threads = 3, .stop = stop.get_token()});
  BOOST_TEST((taken == done && taken > 10'000U));

  const auto fail_once = [](Chunks& chunks) {
    while (const auto chunk = chunks.next()) {
      if (chunk->begin <= 10'000 && 10'000 < chunk->end) throw std::domain_error("one item");
    }
  };
  BOOST_CHECK_THROW(share_out(SIZE_MAX, fail_once, {.threads = 3}), std::domain_error);
}

BOOST_AUTO_TEST_CASE(answers_are_those_of_one_solver_at_any_thread_count) {
  const sudoku::Puzzles puzzles = mixed_puzzles(1100);
  for (const auto engine : {sudoku::Engine::simd, sudoku::Engine::dlx}) {
    for (const int threads : {1, 3}) {
      const std::uint64_t limit = threads == 1 ? 1 : 2;
      sudoku::Answers expected;
      sudoku::Solver(sudoku::Rules(), {engine}).solve(puzzles, expected, limit);
      sudoku::Grid in_place = joined(puzzles.givens);
      std::vector<Status> statuses(puzzles.givens.size());
      parallel::solve(
          in_place, in_place, statuses,
          {.solver = {engine}, .limit = limit, .threads = threads, .exclusions = puzzles.exclusions});
      BOOST_CHECK(in_place == joined(expected.solutions));
      BOOST_CHECK(std::ranges::equal(statuses, expected.outcomes, {}, {}, &sudoku::Outcome::status));
    }
  }
}

BOOST_AUTO_TEST_CASE(ratings_and_steps_are_those_of_one_rater) {
  sudoku::Puzzles puzzles = mixed_puzzles(200);
  sudoku::Puzzles made;
  sudoku::Answers answers;
  sudoku::Generator().generate(0, 60, made, answers);
  for (std::size_t index = 0; index < 60; ++index) puzzles.givens.push_back(made.givens[index]);
  std::vector<sudoku::Explanation> expected;
  sudoku::Rater().explain(puzzles, expected);

  std::vector<sudoku::Difficulty> difficulties(expected.size());
  std::vector<sudoku::Explanation> explanations(expected.size());
  const parallel::RateOptions options{.threads = 3, .exclusions = puzzles.exclusions};
  parallel::rate(joined(puzzles.givens), difficulties, options);
  parallel::explain(joined(puzzles.givens), explanations, options);
  const auto are_alike = [](const sudoku::Difficulty& a, const sudoku::Difficulty& b) {
    return a.status == b.status && a.rating == b.rating && a.technique == b.technique;
  };
  const auto have_same_steps = [](const sudoku::Explanation& a, const sudoku::Explanation& b) {
    return std::ranges::equal(a.steps, b.steps, {}, &sudoku::Step::text, &sudoku::Step::text);
  };
  BOOST_CHECK(std::ranges::equal(difficulties, expected, are_alike));
  BOOST_CHECK(std::ranges::equal(explanations, expected, are_alike));
  BOOST_CHECK(std::ranges::equal(explanations, expected, have_same_steps));
}

BOOST_AUTO_TEST_CASE(puzzles_are_those_of_one_generator) {
  const sudoku::GeneratorOptions hard{.seed = 4, .rating = ratings_of(sudoku::Grade::hard)};
  for (const auto& [rules, wanted] : {std::pair(sudoku::Rules(), hard), {sudoku::Rules(6), {}}}) {
    sudoku::Puzzles expected;
    sudoku::Answers answers;
    sudoku::Generator(rules, wanted).generate(7, 90, expected, answers);
    sudoku::Grid made(90 * rules.cells());
    sudoku::Grid solved(made.size());
    std::vector<Status> statuses(90);
    parallel::generate(made, solved, statuses,
                       {.rules = rules, .generator = wanted, .first = 7, .threads = 3});
    BOOST_CHECK(made == joined(expected.givens) && solved == joined(answers.solutions));
    BOOST_TEST(std::ranges::count(statuses, Status::unique) == 90);
  }
}

BOOST_AUTO_TEST_CASE(other_rules_are_followed) {
  const sudoku::Rules rules(4);
  const sudoku::Grid givens = sudoku::parse_grid("..23..411..4...2", rules);
  sudoku::Grid solved(givens.size());
  std::vector<Status> statuses(1);
  parallel::solve(givens, solved, statuses, {rules});
  BOOST_CHECK(statuses[0] == Status::unique && solved == sudoku::parse_grid("4123234112343412", rules));
}

BOOST_AUTO_TEST_CASE(a_stop_leaves_timeouts_and_blanks) {
  std::stop_source stop;
  stop.request_stop();
  sudoku::Grid in_place = joined(mixed_puzzles(600).givens);
  std::vector<Status> statuses(600);
  parallel::solve(in_place, in_place, statuses, {.solver = {.stop = stop.get_token()}});
  BOOST_TEST(std::ranges::count(statuses, Status::timeout) == 600);
  BOOST_TEST(std::ranges::count(in_place, sudoku::blank) == 600 * 81);

  std::vector<sudoku::Difficulty> difficulties(600);
  parallel::rate(in_place, difficulties, {.solver = {.stop = stop.get_token()}});
  BOOST_TEST(std::ranges::count(difficulties, Status::timeout, &sudoku::Difficulty::status) == 600);

  sudoku::Grid solved(in_place.size());
  std::ranges::fill(statuses, Status::unique);
  parallel::generate(in_place, solved, statuses, {.generator = {.solver = {.stop = stop.get_token()}}});
  BOOST_TEST(std::ranges::count(statuses, Status::timeout) == 600);
}

BOOST_AUTO_TEST_CASE(misuse_is_refused) {
  sudoku::Grid givens = joined(mixed_puzzles(600).givens);
  sudoku::Grid solved(givens.size());
  std::vector<Status> statuses(600);
  BOOST_CHECK_NO_THROW(parallel::solve({}, {}, {}));
  BOOST_CHECK_THROW(parallel::solve(givens, solved, std::span(statuses).first(599)), std::invalid_argument);
  BOOST_CHECK_THROW(parallel::solve(givens, std::span(solved).first(81), statuses), std::invalid_argument);
  BOOST_CHECK_THROW(parallel::generate(givens, std::span(solved).first(81), statuses), std::invalid_argument);
  std::vector<sudoku::Difficulty> too_few(599);
  BOOST_CHECK_THROW(parallel::rate(givens, too_few), std::invalid_argument);
  using Exclusions = std::vector<sudoku::Exclusion>;
  for (const Exclusions& marks :
       {Exclusions{{600, 0, 1}}, Exclusions{{500, 0, 1}, {4, 0, 1}}, Exclusions{{5, 81, 1}}}) {
    BOOST_CHECK_THROW(parallel::solve(givens, solved, statuses, {.exclusions = marks}),
                      std::invalid_argument);
  }
  givens.back() = 10;
  BOOST_CHECK_THROW(parallel::solve(givens, solved, statuses, {.threads = 2}), std::invalid_argument);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace dlx::test
